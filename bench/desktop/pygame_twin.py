"""Just enough of `picogame` on pygame-ce to draw the plain benchmark scenes, in whole frames.

A scene that needs more (effects, rotation, particles) raises AttributeError or TypeError.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

import pygame
from picogame import PAL8, rgb565

__all__ = ["PAL8", "Bitmap", "Canvas", "Scene", "Sprite", "Tilemap", "rgb565"]

_Blit = tuple[pygame.Surface, tuple[int, int]]
_Layer = TypeVar("_Layer", "Sprite", "Tilemap", "Canvas")
_KEY = 0xF81F


def _surface(width: int, height: int) -> pygame.Surface:
    return pygame.Surface((width, height), 0, 16, (0xF800, 0x07E0, 0x001F, 0))


def _native(color: int) -> int:
    return (color << 8 | color >> 8) & 0xFFFF


class Bitmap:
    def __init__(
        self,
        data: bytes,
        width: int,
        height: int,
        *,
        format: int,
        palette: Iterable[int],
        frames: int = 1,
        transparent: int | None = None,
    ) -> None:
        self.width, self.height, self.frames = width, height, frames
        colors = [_KEY if i == transparent else _native(c) for i, c in enumerate(palette)]
        self.surfaces = [_surface(width, height) for _ in range(frames)]
        for at, index in enumerate(data):
            y, column = divmod(at, width * frames)
            self.surfaces[column // width].set_at((column % width, y), colors[index])
        if transparent is not None:
            for surface in self.surfaces:
                surface.set_colorkey(_KEY, pygame.RLEACCEL)


class _Placed:
    __slots__ = ()
    x = y = 0

    def move(self: Any, x: int, y: int) -> None:
        self.x, self.y = x, y


@dataclass(slots=True)
class Sprite(_Placed):
    bitmap: Bitmap
    x: int = 0
    y: int = 0
    frame: int = 0

    def blits(self, x: int, y: int, screen: pygame.Rect) -> Iterator[_Blit]:
        yield self.bitmap.surfaces[self.frame], (x, y)


class Tilemap(_Placed):
    def __init__(self, tileset: Bitmap, cols: int, rows: int) -> None:
        self._tileset = tileset
        self._cells = [[0] * cols for _ in range(rows)]

    def tile(self, x: int, y: int, value: int) -> None:
        self._cells[y][x] = value

    def blits(self, x: int, y: int, screen: pygame.Rect) -> Iterator[_Blit]:
        tiles, width, height = self._tileset.surfaces, self._tileset.width, self._tileset.height
        cols = range(max(-x // width, 0), min(-((x - screen.width) // width), len(self._cells[0])))
        for row in range(
            max(-y // height, 0), min(-((y - screen.height) // height), len(self._cells))
        ):
            cells, top = self._cells[row], y + row * height
            yield from [(tiles[cells[col]], (x + col * width, top)) for col in cols]


class Canvas(_Placed):
    def __init__(self, width: int, height: int) -> None:
        self._surface = _surface(width, height)

    def clear(self, color: int) -> None:
        self._surface.fill(_native(color))

    def fill_rect(self, x: int, y: int, w: int, h: int, color: int) -> None:
        self._surface.fill(_native(color), (x, y, w, h))

    def frame3d(self, x: int, y: int, w: int, h: int, light: int, dark: int) -> None:
        self.fill_rect(x, y, w, 1, light)
        self.fill_rect(x, y, 1, h, light)
        self.fill_rect(x, y + h - 1, w, 1, dark)
        self.fill_rect(x + w - 1, y, 1, h, dark)

    def blits(self, x: int, y: int, screen: pygame.Rect) -> Iterator[_Blit]:
        yield self._surface, (x, y)


class Scene:
    def __init__(self, width: int, height: int, background: int) -> None:
        self.screen = _surface(width, height)
        self._background = _native(background)
        self._layers: list[tuple[Sprite | Tilemap | Canvas, bool]] = []
        self._view = 0, 0

    def add(self, layer: _Layer, fixed: bool = False) -> _Layer:
        self._layers.append((layer, fixed))
        return layer

    def set_view(self, x: int, y: int) -> None:
        self._view = x, y

    def refresh(self) -> None:
        blits: list[_Blit] = []
        area = self.screen.get_rect()
        for layer, fixed in self._layers:
            x, y = (0, 0) if fixed else self._view
            blits += layer.blits(layer.x + x, layer.y + y, area)
        self.screen.fill(self._background)
        self.screen.fblits(blits)
