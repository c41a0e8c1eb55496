"""An isometric landscape of shaded blocks."""

from array import array

import picogame as pg
from picogame_palette import blend

TYPE_CHECKING = False
if TYPE_CHECKING:
    from picogame_iso import IsoView

_NOWHERE = -16384  # the corners of an absent block


class Blocks:
    """A layer with one block on each cell, in screen coordinates. It takes 84 bytes a cell."""

    def __init__(self, scene: pg.Scene, view: "IsoView", cols: int, rows: int) -> None:
        self.view = view
        self.cols, self.rows = cols, rows
        corners = array("h", bytes(array("h", (_NOWHERE,))) * (36 * cols * rows))
        colors = array("H", bytes(12 * cols * rows))
        self._corners, self._colors = memoryview(corners), memoryview(colors)
        self.layer = scene.add(pg.Triangles(corners, colors), fixed=True)

    def set(self, x: int, y: int, height: int, color: "int | None") -> None:
        """Raise a cell `height` pixels, with darker sides. A colour of None removes the block."""
        if not (0 <= x < self.cols and 0 <= y < self.rows):
            raise IndexError("cell %d, %d is outside the blocks" % (x, y))
        first = 6 * (y * self.cols + x)  # row by row is also back to front
        corners = self._corners[6 * first :]
        if color is None:
            for i in range(36):
                corners[i] = _NOWHERE
        else:
            shades = blend(color, 0, 0.25), blend(color, 0, 0.5), color
            self.view.emit_blocks(((x, y, height, shades),), corners, self._colors[first:])
        self.layer.count = len(self._colors)

    def place(self, sprite: pg.Sprite, x: float, y: float, height: int = 0) -> None:
        """Move a sprite's anchor to the middle of a cell, `height` pixels up."""
        view = self.view
        sprite.move(view.ox + (x - y) * view.tw, view.oy + (x + y + 1) * view.th - height)

    def to_cell(self, px: int, py: int) -> "tuple[int, int]":
        """The cell on the ground under a pixel."""
        x, y = self.view.screen_to_grid(px, py)
        return int(x // 1), int(y // 1)
