"""Times whole frames of a game on a PicoPad, Python's part included.

GPIO22 is high from the end of one wait for the clock to the start of the next, and a line
"@ NAME COUNT" names those intervals for the referee. The game raises `refreshing`, GPIO28, around
its refreshes; games.py writes that into it. Settings:

BENCH_GAME    the name of `main`, and of its pilot if it has one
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
import pilots
from supervisor import ticks_ms

NAME = os.getenv("BENCH_GAME", "submarine")
FRAMES = int(os.getenv("BENCH_FRAMES", 900))
LEVEL = int(os.getenv("BENCH_LEVEL", 1))
RULES = {"submarine": "dive", "breakout": "court"}  # the variable that has a game's level
GPIOS = 4, 5, 3, 2, 7  # of pilots.BUTTONS
PILOT = getattr(pilots, NAME, None)

marker = digitalio.DigitalInOut(board.GP22)
marker.switch_to_output(False)
refreshing = digitalio.DigitalInOut(board.GP28)
refreshing.switch_to_output(False)
tick = picogame_clock.Clock.tick
frame = started = held = 0


class Finished(BaseException):
    pass


def steer() -> None:
    global held
    game = sys.modules["main"].__dict__
    if NAME in RULES:
        rules = game[RULES[NAME]]
        rules.level = max(rules.level, LEVEL)
    before, held = held, PILOT(game, frame)  # type: ignore[misc]
    if held != before:
        print("@hold", *(gpio for bit, gpio in enumerate(GPIOS) if held >> bit & 1))


def timed_tick(clock: picogame_clock.Clock) -> float:
    global frame, started
    marker.value = False
    if frame == FRAMES:
        print("@", NAME, FRAMES)
        elapsed = (ticks_ms() - started) & 0x1FFFFFFF
        gc.collect()
        free = gc.mem_free()  # type: ignore[attr-defined]
        print("%.1f frames a second, %d bytes free" % (FRAMES * 1000 / elapsed, free))
        raise Finished
    if not frame:  # the first frame, which paints the whole screen, is not timed
        started = ticks_ms()
    frame += 1
    if PILOT:
        steer()
    seconds = tick(clock)
    marker.value = True
    return seconds


picogame_clock.Clock.tick = timed_tick  # type: ignore[method-assign, assignment]
random.seed(1)
try:
    __import__("main")
except Finished:
    pass
