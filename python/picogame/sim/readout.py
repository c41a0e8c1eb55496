"""What the last frame repainted, and what it would cost on the board."""

from collections import deque
from typing import NamedTuple

from picogame.sim.game import Game
from picogame.sim.meter import Drawing
from picogame.sim.timing.frames import Frame, frame_rate
from picogame.sim.timing.stopwatch import Stopwatch

_RECENT = 60  # frames over which the rate and the worst are taken


class Figures(NamedTuple):
    """There are no times for a board without limits, or before the second frame."""

    bytes_sent: int
    ram_used: int
    ram_limit: int | None
    fps: float | None = None
    ms: float | None = None
    python_ms: float | None = None
    worst_ms: float | None = None


class Readout:
    """It slows the game's Python until close(). Open and close it while the game is paused."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._frame: list[Drawing] = []  # a refresh and the immediate drawing after it
        self._recent: deque[Frame] = deque(maxlen=_RECENT)
        game.frame_listeners.append(self._follow)
        self._stopwatch = Stopwatch(game, takes_time=False)
        self._stopwatch.listeners.append(lambda lap: self._recent.append(lap.frame))
        game.heap.count()

    def close(self) -> None:
        self._stopwatch.stop()
        self._game.frame_listeners.remove(self._follow)

    def areas(self) -> list[list[int]]:
        """Left, top, width and height, with the strips of each area joined again."""
        areas: list[list[int]] = []
        bottom_edge = None
        for x0, y0, x1, y1 in (strip for each in list(self._frame) for strip in each.areas()):
            if bottom_edge == (x0, x1, y0):
                areas[-1][3] += y1 - y0
            else:
                areas.append([x0, y0, x1 - x0, y1 - y0])
            bottom_edge = x0, x1, y1
        return areas

    def figures(self) -> Figures:
        heap = self._game.heap
        sizes = sum(each.sent for each in list(self._frame)), heap.used, heap.limit
        recent = list(self._recent)[1:]  # the first may be the start, or only a part
        if not (self._game.board.cpu_hz and recent):
            return Figures(*sizes)
        last, worst = recent[-1], max(each.ms for each in recent)
        python_ms = last.python_ms + last.callback_ms
        return Figures(*sizes, frame_rate(recent), last.ms, python_ms, worst)

    def _follow(self, drawing: Drawing) -> None:
        if drawing.refreshed or len(self._frame) > _RECENT:
            self._frame = []
        self._frame.append(drawing)
