"""Shows over the game what the last frame repainted, and what it would cost on the board."""

from collections import deque
from collections.abc import Iterable

import pygame

from picogame.sim.game import Game
from picogame.sim.meter import Drawing
from picogame.sim.timing.frames import Frame, frame_rate
from picogame.sim.timing.stopwatch import Stopwatch

_TINT = (255, 0, 200)
_TEXT = (255, 255, 255)
_RECENT = 60  # frames over which the rate and the worst are taken


def _joined(strips: Iterable[tuple[int, int, int, int]]) -> list[pygame.Rect]:
    """The areas that were cut into these strips."""
    areas: list[pygame.Rect] = []
    for x0, y0, x1, y1 in strips:
        if areas and (*areas[-1].bottomleft, areas[-1].right) == (x0, y0, x1):
            areas[-1].height += y1 - y0
        else:
            areas.append(pygame.Rect(x0, y0, x1 - x0, y1 - y0))
    return areas


class Overlay:
    """It slows the game's Python until close(). Open and close it while the game is paused."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._font = pygame.font.Font(None, 20)
        self._frame: list[Drawing] = []  # a refresh and the immediate drawing after it
        self._recent: deque[Frame] = deque(maxlen=_RECENT)
        game.frame_listeners.append(self._follow)
        self._stopwatch = Stopwatch(game, takes_time=False)
        self._stopwatch.listeners.append(lambda lap: self._recent.append(lap.frame))
        game.heap.count()

    def close(self) -> None:
        self._stopwatch.stop()
        self._game.frame_listeners.remove(self._follow)

    def _follow(self, drawing: Drawing) -> None:
        if drawing.refreshed or len(self._frame) > _RECENT:
            self._frame = []
        self._frame.append(drawing)

    def draw(self, screen: pygame.Surface, scale: int) -> None:
        layer = pygame.Surface(screen.get_size(), pygame.SRCALPHA)
        frame = list(self._frame)
        for area in _joined(area for drawing in frame for area in drawing.areas()):
            scaled = [scale * each for each in area]
            layer.fill((*_TINT, 60), scaled)
            pygame.draw.rect(layer, (*_TINT, 200), scaled, 1)
        text = self._font.render(self.caption(), True, _TEXT, wraplength=layer.width - 8)
        top = layer.height - text.height - 8
        layer.fill((0, 0, 0, 200), (0, top, layer.width, text.height + 8))
        layer.blit(text, (4, top + 4))
        screen.blit(layer)

    def caption(self) -> str:
        board, heap = self._game.board, self._game.heap
        parts = [
            f"{sum(each.sent for each in list(self._frame)):,} bytes",
            f"RAM {heap.used / 1024:.0f}"
            + (f" of {heap.limit / 1024:.0f} KB" if heap.limit else " KB"),
        ]
        recent = list(self._recent)[1:]  # the first may be the start, or only a part
        if board.cpu_hz and recent:
            last, worst = recent[-1], max(each.ms for each in recent)
            parts[:0] = (
                f"{board.name}: {frame_rate(recent):.0f} frames a second",
                f"{last.ms:.1f} ms (Python {last.python_ms + last.callback_ms:.1f}), "
                f"worst {worst:.1f}",
            )
        return "   |   ".join(parts)
