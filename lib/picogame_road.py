"""A winding road that runs to the horizon, as in an arcade racer."""

import math
from array import array

from picogame3d import road, road_edges

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from picogame import Canvas

_COLORS = "sky", "road_a", "road_b", "rumble_a", "rumble_b", "dash"


class Road:
    """Call tick() once a frame, and draw() from a StripDraw. Row 0 is at the horizon."""

    def __init__(
        self,
        pg: object,
        width: int,
        height: int,
        horizon: int,
        colors: "Mapping[str, int]",
        *,
        half_width: float = 0.47,
        hw_min: float = 6.0,
        depth: float = 600.0,
        curves: "Sequence[tuple[float, float]]" = ((16384, 90.0), (4096, 30.0)),
        world_step: int = 6,
        curve_step: int = 2,
        hill_amp: int = 0,
        edge_frac: float = 0.12,
        dash_frac: float = 0.07,
        dash_min_hw: float = 7.0,
        band: float = 20.0,
        dash_band: float = 14.0,
    ) -> None:
        level_rows = self._level_rows = height - horizon
        if level_rows < 1:
            raise ValueError("the horizon must be above the bottom")
        if len(curves) > 2:
            raise ValueError("a road has at most two curves")
        rows = self.rows = level_rows + hill_amp
        self._horizon = self.horizon_now = horizon
        self._center, self._hill_amp, self._step = width // 2, hill_amp, world_step
        self._band, self._dash_band = band, dash_band
        self._phase = self._dash_phase = 0
        self._colors = array("H", [colors[name] for name in _COLORS])
        self._left, self._right = array("h", bytes(2 * rows)), array("h", bytes(2 * rows))
        self._halves = array("i", range(rows))
        table = self._table = array("h", bytes(10 * rows))
        for row in range(rows):
            t = (row + 1) / level_rows
            half = hw_min + (half_width * width - hw_min) * t * t
            self._halves[row] = int(half * 65536)
            ahead = 256 * (1 - t) * depth
            at = 5 * row
            table[at] = max(1, int(half * edge_frac))
            table[at + 1] = max(1, int(half * dash_frac))
            table[at + 2] = int(ahead / band) & 511
            table[at + 3] = int(ahead / dash_band) & 511
            table[at + 4] = half > dash_min_hw
        self._shape = array("i", (0, 0, 0, 0, int(world_step), curve_step, level_rows - 1))
        self._curves = []
        self._period = 1
        for i, (wanted, swing) in enumerate(curves):
            period = 1
            while 3 * period <= 2 * wanted:  # to the nearest power of two
                period *= 2
            self._curves.append((period, swing))
            self._period = max(self._period, period)
            self._shape[i] = (360 << 20) // period
            self._shape[i + 2] = int(131072 * swing / (level_rows * (level_rows + 1)))

    def tick(self, dist: float, lateral_px: float = 0) -> None:
        """Go to `dist` along the road, and `lateral_px` to the right of its middle."""
        center = int((self._center - lateral_px) * 65536)
        along = int(dist % self._period)
        road_edges(self._left, self._right, self._halves, self.rows, center, along, self._shape)
        self._phase = int(256 * dist / self._band) & 511
        self._dash_phase = int(256 * dist / self._dash_band) & 511

    def draw(self, view: "Canvas", vy: int) -> None:
        """Paint sky and road on a view whose top is screen row `vy`. The verges stay."""
        road(
            view,
            vy - self.horizon_now,
            self._table,
            self._left,
            self._right,
            self._phase,
            self._dash_phase,
            self._colors,
        )

    def set_grade(self, grade: float) -> None:
        """From -1 to 1. It lifts the horizon by that share of `hill_amp`."""
        self.horizon_now = self._horizon - int(grade * self._hill_amp)

    def curve_at(self, dist: float) -> float:
        """How the road bends there, from -1 (left) to 1."""
        bend = weight = 0.0
        for period, swing in self._curves:
            bend += swing * math.sin(2 * math.pi * (dist % period) / period)
            weight += swing
        return bend / weight if weight else 0.0

    def row_of(self, z: float) -> "int | None":
        """The row of a thing that is `z` ahead, if there is one."""
        row = self._level_rows - 1 - int(z // self._step)
        return row if 0 <= row < self.rows else None

    def half_of(self, row: int) -> int:
        return self._halves[row] >> 16

    def edges_of(self, row: int) -> "tuple[int, int]":
        return self._left[row], self._right[row]
