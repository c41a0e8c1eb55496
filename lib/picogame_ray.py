"""First-person walls on a grid, for a StripDraw of your own."""

import math
from array import array

from picogame3d import raycast
from picogame_mode7 import rays

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence
    from typing import Any

    from picogame import Canvas, StripDraw


class Raycaster:
    """`world` is strings of digits, where 0 is open. One cell is one unit; angles are radians.

    `wall_colors` has two colours for each type. `fov` is the tangent of half the view.
    """

    def __init__(
        self,
        world: "Iterable[str]",
        wall_colors: "Mapping[int, Sequence[int]]",
        sky: int,
        floor: int,
        fov: float = 0.66,
        stride: int = 2,
    ) -> None:
        if not wall_colors:
            raise ValueError("walls need at least one colour")
        self.map = list(world)
        self.mw, self.mh = max(map(len, self.map)), len(self.map)
        self.wall, self.sky, self.floor = wall_colors, sky, floor
        self.fov, self.stride = fov, stride
        self._cells = bytearray(self.mw * self.mh)
        for y, row in enumerate(self.map):
            for x, char in enumerate(row):
                self._cells[y * self.mw + x] = int(char) if char.isdigit() else char == "#"
        usual = wall_colors.get(1) or wall_colors[min(wall_colors)]
        pairs = [wall_colors.get(kind, usual) for kind in range(max(1, *wall_colors) + 1)]
        self._colors = array("H", [pair[side] for pair in pairs for side in (0, 1)])
        self._pose: object = None
        self._look: "Any" = None  # the part of the pose that a change repaints whole
        self._layer: "StripDraw | None" = None
        self._shown: "Any" = None
        self.top = self.bot = self.col = self.zbuf = array("H")

    def solid(self, x: float, y: float) -> bool:
        """Whether a point is in a wall, or outside the map."""
        return self.cell(x, y) != 0

    def cell(self, x: float, y: float) -> int:
        """The wall type at a point: 0 is open, and outside the map is 1."""
        if 0 <= x < self.mw and 0 <= y < self.mh:
            return self._cells[int(y) * self.mw + int(x)]
        return 1

    def set_cell(self, x: int, y: int, v: int) -> None:
        """Build or remove a wall, such as a door. It shows after the next cast()."""
        if 0 <= x < self.mw and 0 <= y < self.mh:
            x, y, v = int(x), int(y), int(v)
            self._cells[y * self.mw + x] = v
            row = self.map[y] + "0" * (x - len(self.map[y]))
            self.map[y] = row[:x] + chr(48 + v) + row[x + 1 :]
            self._pose = None

    def attach(self, stripdraw: "StripDraw") -> None:
        """From now on, cast() invalidates the columns of this layer that changed."""
        self._layer = stripdraw
        self._pose = self._shown = None

    def cast(self, px: float, py: float, ang: float, sw: int, sh: int) -> None:
        """Find the walls that are seen from there on a screen of sw by sh."""
        stride = self.stride
        pose = px, py, ang, self.fov, sw, sh, stride, self.sky, self.floor
        if pose == self._pose:
            return
        if pose[4:] != self._look:
            self._resize((sw + stride - 1) // stride)
            self._look = pose[4:]
        cos = self.cos = math.cos(ang)
        sin = self.sin = math.sin(ang)
        left_x, left_y, step_x, step_y = rays(cos, sin, self.fov, sw / stride)
        self._run_count = raycast(
            self._cells,
            self.mw,
            self.mh,
            int(px * 65536),
            int(py * 65536),
            left_x,
            left_y,
            step_x,
            step_y,
            sh,
            stride,
            len(self.top),
            self._colors,
            self.top,
            self.bot,
            self.col,
            self.zbuf,
            self._runs,
        )
        self._pose, self._x, self._y = pose, px, py
        if self._layer is not None:
            self._invalidate(self._layer, stride)

    def draw(self, view: "Canvas", vx: int, vy: int, vw: int, vh: int) -> None:
        """A StripDraw's callback: sky, floor and walls."""
        if self._look:
            half = self._look[1] // 2 - vy
            if half > 0:
                view.fill_rect(0, 0, vw, half, self.sky)
            if half < vh:
                view.fill_rect(0, half, vw, vh - half, self.floor)
            self.draw_walls(view, vx, vy, vw, vh)

    def draw_walls(self, view: "Canvas", vx: int, vy: int, vw: int, vh: int) -> None:
        """The same without sky and floor, once there has been a cast."""
        lefts, rights, tops, bottoms, colors = self._planes
        view.vspans(lefts, rights, tops, bottoms, colors, self._run_count or 0, -vx, -vy)

    def project_sprite(
        self, sx: float, sy: float, margin: float = 0.2
    ) -> "tuple[int, int, float] | None":
        """The screen x of a point, a wall's height there, and its depth. None if it is hidden."""
        if not self._look:
            return None
        dx, dy = sx - self._x, sy - self._y
        depth = dx * self.cos + dy * self.sin
        if depth <= 0.02:
            return None
        sw, sh, stride, _, _ = self._look
        x = int(sw // 2 * (1 + (dy * self.cos - dx * self.sin) / (self.fov * depth)))
        if depth > self.zbuf[max(0, min(x, sw - 1)) // stride] / 65536 + margin:
            return None
        return x, int(sh / depth), depth

    def _resize(self, count: int) -> None:
        self._shown = None
        if count != len(self.top) or not self._look:
            self.top, self.bot, self.col = [array("H", range(count)) for _ in range(3)]
            self.zbuf = array("i", range(count))
            self._runs = array("H", range(5 * count))
            self._planes = [memoryview(self._runs)[i * count : (i + 1) * count] for i in range(5)]

    def _invalidate(self, layer: "StripDraw", stride: int) -> None:
        """From the first column that changed to the last."""
        top, bot, col = self.top, self.bot, self.col
        if not self._shown:
            self._shown = top[:], bot[:], col[:]
            layer.invalidate()
            return
        old_top, old_bot, old_col = self._shown
        ends = []
        for columns in range(len(top)), range(len(top) - 1, -1, -1):
            for i in columns:
                if top[i] != old_top[i] or col[i] != old_col[i] or bot[i] != old_bot[i]:
                    ends.append(i * stride)
                    break
            else:
                return
        old_top[:], old_bot[:], old_col[:] = top, bot, col
        layer.invalidate(ends[0] - layer.x, 0, ends[1] - ends[0] + stride, layer.height)
