"""Isometric coordinates, and a landscape of shaded blocks."""

from array import array

import picogame as pg
from picogame_palette import blend

_NOWHERE = -16384  # the corners of an absent block


class IsoView:
    """x runs down to the right, y down to the left, both in cells; z runs up, in pixels.

    A cell is a diamond of tile_w by tile_h pixels. The origin is the top corner of cell 0, 0.
    """

    def __init__(
        self, tile_w: int = 32, tile_h: int = 16, origin_x: int = 160, origin_y: int = 0
    ) -> None:
        self.tile_w, self.tile_h = tile_w, tile_h
        self.origin_x, self.origin_y = origin_x, origin_y

    def to_screen(self, x: float, y: float, z: float = 0) -> "tuple[int, int]":
        return self._across(x, y), self._down(x, y, z)

    def to_cell(self, px: int, py: int) -> "tuple[int, int]":
        """The cell on the ground under a pixel."""
        across, down = (px - self.origin_x) * self.tile_h, (py - self.origin_y) * self.tile_w
        area = self.tile_w * self.tile_h
        return (down + across) // area, (down - across) // area

    def place(self, sprite: pg.Sprite, x: float, y: float, z: float = 0) -> None:
        """Move a sprite's anchor to the middle of a cell."""
        sprite.move(self._across(x, y), self._down(x + 1, y, z))

    def _across(self, x: float, y: float) -> int:
        return self.origin_x + int((x - y) * self.tile_w // 2)

    def _down(self, x: float, y: float, z: float) -> int:
        return self.origin_y + int(((x + y) * self.tile_h - 2 * z) // 2)


class Blocks:
    """A layer with one block on each cell, in screen coordinates. It takes 84 bytes a cell."""

    def __init__(self, scene: pg.Scene, view: IsoView, cols: int, rows: int) -> None:
        self.view = view
        self.cols, self.rows = cols, rows
        self._corners = array("h", bytes(array("h", (_NOWHERE,))) * (36 * cols * rows))
        self._colors = array("H", bytes(12 * cols * rows))
        self.layer = scene.add(pg.Triangles(self._corners, self._colors), fixed=True)

    def set(self, x: int, y: int, height: int, color: "int | None") -> None:
        """Raise a cell `height` pixels, with darker sides. A colour of None removes the block."""
        if not (0 <= x < self.cols and 0 <= y < self.rows):
            raise IndexError("cell %d, %d is outside the blocks" % (x, y))
        face = 3 * (y * self.cols + x)  # row by row is also back to front
        if color is None:
            for i in range(12 * face, 12 * face + 36):
                self._corners[i] = _NOWHERE
        else:
            mid, top = self.view.to_screen(x, y, height)
            half_w, half_h = self.view.tile_w // 2, self.view.tile_h // 2
            side, front = top + half_h, top + 2 * half_h
            self._face(face, blend(color, 0, 0.25), mid, front, -half_w, -half_h, 0, height)
            self._face(face + 1, blend(color, 0, 0.5), mid, front, half_w, -half_h, 0, height)
            self._face(face + 2, color, mid - half_w, side, half_w, -half_h, half_w, half_h)
        self.layer.count = len(self._colors)

    def _face(
        self, face: int, color: int, x: int, y: int, ax: int, ay: int, bx: int, by: int
    ) -> None:
        """The parallelogram with a corner at x, y and sides a and b, as two triangles."""
        corners = self._corners
        for triangle in range(2 * face, 2 * face + 2):
            at = 6 * triangle
            corners[at], corners[at + 1] = x + ax, y + ay
            corners[at + 2], corners[at + 3] = x + bx, y + by
            corners[at + 4], corners[at + 5] = x, y
            self._colors[triangle] = color
            x, y = x + ax + bx, y + ay + by
            ax, ay, bx, by = -ax, -ay, -bx, -by
