"""A layer of first-person walls, with walking and sprites."""

import math

import picogame as pg
from picogame_eye import Eye
from picogame_palette import blend
from picogame_ray import Raycaster

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_CLEARANCE = 0.25  # how near a wall move() lets the eye come


class Walls(Eye):
    """Adds a layer of walls; what lies below it shows as floor and ceiling. One cell is one unit.

    `rows` are strings: a digit n is a wall in colors[n - 1], # is 1, and the rest is open.
    Set x, y and angle, or call move(); then update() before the refresh.
    """

    def __init__(
        self,
        scene: pg.Scene,
        rows: "Sequence[str]",
        colors: "Sequence[int]",
        fov: float = 67,
        stride: int = 2,
    ) -> None:
        super().__init__(scene, fov)
        self.x = self.y = 1.5
        # Walls that face north and south are darker.
        pairs = {i + 1: (color, blend(color, 0, 0.25)) for i, color in enumerate(colors)}
        caster = self._caster = Raycaster(rows, pairs, 0, 0, self._spread, stride)
        self.cols, self.rows, self.cell = caster.mw, caster.mh, caster.cell
        self._cast_angle: "float | None" = None
        w, h = self._screen_w, self._screen_h
        self.layer = pg.StripDraw(caster.draw_walls, 0, 0, w, h, always_dirty=False)
        self.update()
        scene.add(self.layer, fixed=True)

    def set_cell(self, x: int, y: int, wall: int) -> None:
        """Build or remove a wall, such as a door. It shows after the next update()."""
        if not (0 <= x < self.cols and 0 <= y < self.rows):
            raise IndexError("cell %d, %d is outside the map" % (x, y))
        self._caster.set_cell(x, y, wall)
        self._cast_angle = None

    def update(self) -> None:
        """Cast the rays, if anything has changed."""
        if self.angle == self._cast_angle and self.x == self._cast_x and self.y == self._cast_y:
            return
        self._cast_x: float = self.x
        self._cast_y: float = self.y
        self._cast_angle = self.angle
        caster, rows = self._caster, self._screen_h
        caster.cast(self.x, self.y, math.radians(self.angle), self._screen_w, rows)
        self._cos, self._sin = caster.cos, caster.sin
        if hasattr(pg, "draw_text8"):  # the original engine would leave what the layer uncovers
            tallest = self.layer.height = min((rows << 16) // min(caster.zbuf), rows)
            self.layer.y = rows // 2 - tallest // 2  # rows with no wall need not be sent
        self.layer.invalidate()

    def place(self, sprite: pg.Sprite, x: float, y: float, size: float = 0.5) -> bool:
        """Stand a sprite from add(), `size` walls tall, on the floor.

        Call it after update(). Returns whether its centre is in sight, and hides it if not.
        """
        depth = self._depth(x, y)
        seen = False
        if depth > _CLEARANCE:
            column, caster = self._column(x, y, depth), self._caster
            seen = (
                0 <= column < self._screen_w
                and depth * 65536 < caster.zbuf[int(column) // caster.stride]
            )
            if seen:
                wall_h = self._screen_h / depth
                sprite.move(column, (self._screen_h + wall_h) / 2)
                sprite.scale = size * wall_h / sprite.bitmap.height
        sprite.visible = seen
        return seen

    def _shift(self, dx: float, dy: float) -> None:
        """Slide along walls, in steps too short to cross one."""
        steps = int(max(abs(dx), abs(dy)) / _CLEARANCE) + 1
        dx, dy = dx / steps, dy / steps
        for _ in range(steps):
            if not self.cell(self.x + dx + (_CLEARANCE if dx > 0 else -_CLEARANCE), self.y):
                self.x += dx
            if not self.cell(self.x, self.y + dy + (_CLEARANCE if dy > 0 else -_CLEARANCE)):
                self.y += dy
