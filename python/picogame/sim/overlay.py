"""Shows over the game what the last frame repainted, and what it would cost on the board."""

from collections import deque
from collections.abc import Iterable

import pygame

from picogame.sim.device import Device
from picogame.sim.meter import Drawing

_TINT = (255, 0, 200)
_TEXT = (255, 255, 255)
_RECENT = 60  # frames over which the worst is taken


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
    def __init__(self, device: Device) -> None:
        self._device = device
        self._font = pygame.font.Font(None, 20)
        self._frame: list[Drawing] = []  # a refresh and the immediate drawing after it
        self._recent: deque[float] = deque(maxlen=_RECENT)
        device.frame_listeners.append(self._follow)

    def _follow(self, drawing: Drawing) -> None:
        if drawing.refreshed or len(self._frame) > _RECENT:
            self._frame = []
        self._frame.append(drawing)
        self._recent.append(sum(each.ms for each in self._frame))

    def draw(self, screen: pygame.Surface, scale: int) -> None:
        layer = pygame.Surface(screen.get_size(), pygame.SRCALPHA)
        frame = list(self._frame)
        for area in _joined(area for drawing in frame for area in drawing.areas()):
            scaled = [scale * each for each in area]
            layer.fill((*_TINT, 60), scaled)
            pygame.draw.rect(layer, (*_TINT, 200), scaled, 1)
        text = self._font.render(self._caption(frame), True, _TEXT, wraplength=layer.width - 8)
        top = layer.height - text.height - 8
        layer.fill((0, 0, 0, 200), (0, top, layer.width, text.height + 8))
        layer.blit(text, (4, top + 4))
        screen.blit(layer)

    def _caption(self, frame: list[Drawing]) -> str:
        board, heap = self._device.board, self._device.heap
        parts = [
            f"{sum(each.sent for each in frame):,} bytes",
            f"RAM {heap.used / 1024:.0f}"
            + (f" of {board.heap / 1024:.0f} KB" if board.heap else " KB"),
        ]
        if board.cpu_hz:
            ms, worst = sum(each.ms for each in frame), max(list(self._recent), default=0)
            parts.insert(0, f"{board.name}: {ms:.1f} ms (worst {worst:.1f}) without Python's time")
        return "   |   ".join(parts)
