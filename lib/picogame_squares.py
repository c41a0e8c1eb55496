"""For picogame_fx.Fade, where no repeating Tilemap can do it: the squares as a strip callback."""

from array import array

import picogame as pg


class Squares:
    """Paints those squares of the screen's grid whose rank in a 4x4 pattern is below `level`."""

    def __init__(self, x: int, width: int, cell: int, ranks: bytes, palette: "array[int]") -> None:
        self.level = 0
        self._cell = cell
        self._ranks = ranks
        self._palette = palette
        # Cut to the rectangle here, as the original engine gives a callback a wider view.
        left, right = self._left, self._right = max(x, 0), max(x + width, 0)
        self._phases = []
        for phase in range(4):
            starts = [at for at in range(phase * cell, right, 4 * cell) if at + cell > left]
            lefts = array("H", [max(at, left) for at in starts])
            self._phases.append((lefts, array("H", [min(at + cell, right) for at in starts])))
        most = width // (4 * cell) + 2
        self._tops, self._bottoms = array("H", [0] * most), array("H", [cell] * most)
        self._colors = array("H", [palette[0]] * most)

    def paint(self, view: pg.Canvas, vx: int, vy: int, vw: int, vh: int) -> None:
        cell, level, color, colors = self._cell, self.level, self._palette[0], self._colors
        if level == 16:
            view.fill_rect(self._left - vx, 0, self._right - self._left, vh, color)
            return
        if color != colors[0]:
            colors = self._colors = array("H", [color] * len(colors))
        vspans = getattr(view, "vspans", None)  # a build may leave it out
        for row in range(vy // cell, (vy + vh - 1) // cell + 1):
            place, y = (row & 3) << 2, row * cell - vy
            for lefts, rights in self._phases:
                if self._ranks[place] < level:
                    if vspans:
                        vspans(lefts, rights, self._tops, self._bottoms, colors, len(lefts), -vx, y)
                    else:
                        for left, right in zip(lefts, rights):
                            view.fill_rect(left - vx, y, right - left, cell, color)
                place += 1
