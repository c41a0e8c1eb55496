"""Isometric coordinates, and the triangles of blocks."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    Point = tuple[int, int]
    Face = tuple[Point, Point, Point, Point]


class IsoView:
    """gx runs down to the right and gy down to the left, in cells; h runs up, in pixels.

    ox, oy is the top corner of cell 0, 0. tw and th are half a tile's width and height.
    """

    def __init__(self, ox: int, oy: int, tw: float, th: float) -> None:
        self.ox, self.oy, self.tw, self.th = ox, oy, tw, th

    def to_screen(self, gx: float, gy: float, h: int = 0) -> "Point":
        return self.ox + int((gx - gy) * self.tw), self.oy + int((gx + gy) * self.th) - h

    def screen_to_grid(self, sx: float, sy: float) -> "tuple[float, float]":
        """The place on the ground under a pixel."""
        across, down = (sx - self.ox) / self.tw, (sy - self.oy) / self.th
        return (down + across) / 2, (down - across) / 2

    def depth(self, gx: float, gy: float, h: int = 0) -> float:
        """Greater for what is in front."""
        return 256 * (gx + gy) + h

    def cube_faces(self, gx: float, gy: float, h: int) -> "tuple[Face, Face, Face]":
        """The corners of a block's top, right and left face."""
        left, mid, right, back, side, front = self._diamond(gx, gy)
        b, c, d, foot = (right, side - h), (mid, front - h), (left, side - h), (mid, front)
        return ((mid, back - h), b, c, d), (b, c, foot, (right, side)), (d, c, foot, (left, side))

    def emit_blocks(
        self, cells: "Iterable[tuple[float, float, int, Sequence[int]]]", tv: "Any", tc: "Any"
    ) -> int:
        """Write six triangles for each (gx, gy, h, (left, right, top colour)). Returns how many."""
        count = 0
        for gx, gy, h, colors in cells:
            left, mid, right, back, side, front = self._diamond(gx, gy)
            h = int(h)
            edge, peak = side - h, front - h
            for color, x1, y1, x2, y2, y3, x4, y4 in (  # each face's third corner is at `mid`
                (colors[0], left, edge, mid, peak, front, left, side),
                (colors[1], right, edge, mid, peak, front, right, side),
                (colors[2], mid, back - h, right, edge, peak, left, edge),
            ):
                at = 6 * count
                tv[at] = tv[at + 6] = x1
                tv[at + 1] = tv[at + 7] = y1
                tv[at + 2], tv[at + 3] = x2, y2
                tv[at + 4] = tv[at + 8] = mid
                tv[at + 5] = tv[at + 9] = y3
                tv[at + 10], tv[at + 11] = x4, y4
                tc[count] = tc[count + 1] = color
                count += 2
        return count

    def _diamond(self, gx: float, gy: float) -> "tuple[int, int, int, int, int, int]":
        """The three columns of a cell's corners on the ground, and their three rows."""
        ox, oy, tw, th = self.ox, self.oy, self.tw, self.th
        across, down = gx - gy, gx + gy
        return (
            ox + int((across - 1) * tw),
            ox + int(across * tw),
            ox + int((across + 1) * tw),
            oy + int(down * th),
            oy + int((down + 1) * th),
            oy + int((down + 2) * th),
        )
