"""Times whole frames of an example game on a PicoPad, Python's part included.

GPIO22 is high from the end of one wait for the clock to the start of the next, and a line
"@ NAME COUNT" names those intervals for the referee. Settings:

BENCH_GAME    the name of the pilot that plays `main`
BENCH_FRAMES  how many frames to time
BENCH_LEVEL   the lowest level to play at
"""

import gc
import os
import random
import sys

import board
import digitalio
import picogame_clock
import picogame_input
import pilots

NAME = os.getenv("BENCH_GAME", "submarine")
FRAMES = int(os.getenv("BENCH_FRAMES", 900))
LEVEL = int(os.getenv("BENCH_LEVEL", 1))
RULES = {"submarine": "dive", "breakout": "court"}  # the variable that has a game's level

marker = digitalio.DigitalInOut(board.GP22)
marker.switch_to_output(False)


class Finished(BaseException):
    pass


class TimedClock(picogame_clock.Clock):
    frame = started = held = 0

    def tick(self) -> float:
        marker.value = False
        if self.frame == FRAMES:
            print("@", NAME, FRAMES)
            elapsed = picogame_clock.ticks_diff(picogame_clock.ticks_ms(), self.started)
            gc.collect()
            free = gc.mem_free()  # type: ignore[attr-defined]
            print("%.1f frames a second, %d bytes free" % (FRAMES * 1000 / elapsed, free))
            raise Finished
        if not self.frame:  # the first frame, which paints the whole screen, is not timed
            self.started = picogame_clock.ticks_ms()
            self.game = sys.modules["main"].__dict__
        self.frame += 1
        rules = self.game[RULES[NAME]]
        rules.level = max(rules.level, LEVEL)
        TimedClock.held = getattr(pilots, NAME)(self.game, self.frame)
        seconds = super().tick()
        marker.value = True
        return seconds


class PilotedButtons(picogame_input.Buttons):
    def __init__(self) -> None:
        super().__init__(picogame_input.PICOPAD, sources=[self])

    def read(self) -> int:
        return TimedClock.held


picogame_clock.Clock = TimedClock  # type: ignore[misc]
picogame_input.Buttons = PilotedButtons  # type: ignore[misc, assignment]
random.seed(1)
try:
    __import__("main")
except Finished:
    pass
