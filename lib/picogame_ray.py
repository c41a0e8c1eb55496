"""First-person walls on a grid."""

from array import array

import picogame as pg
from picogame_eye import Eye
from picogame_palette import blend

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_CLEARANCE = 0.25  # how near a wall move() lets the eye come


class Raycaster(Eye):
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
        if not colors:
            raise ValueError("walls need at least one colour")
        super().__init__(scene, fov)
        self.x = self.y = 1.5
        self.cols, self.rows = max(len(row) for row in rows), len(rows)
        self._cells = bytearray(self.cols * self.rows)
        for y, row in enumerate(rows):
            for x, char in enumerate(row):
                self.set_cell(x, y, int(char) if char.isdigit() else int(char == "#"))
        self._colors = array("H", (0, 0))
        for color in colors:  # walls that face north and south are darker
            self._colors.extend(array("H", (color, blend(color, 0, 0.25))))
        self._stride = stride
        count = self._count = (self._screen_w + stride - 1) // stride
        self._tops, self._bottoms, self._shades = [array("H", range(count)) for _ in range(3)]
        self._depths = array("i", range(count))
        self._runs = array("H", range(5 * count))
        self._planes = [memoryview(self._runs)[i * count : (i + 1) * count] for i in range(5)]
        w, h = self._screen_w, self._screen_h
        self.layer = pg.StripDraw(self._paint, 0, 0, w, h, always_dirty=False)
        scene.add(self.layer, fixed=True)
        self.update()

    def cell(self, x: float, y: float) -> int:
        """The wall type at a point: 0 is open, and outside the map is 1."""
        if 0 <= x < self.cols and 0 <= y < self.rows:
            return self._cells[int(y) * self.cols + int(x)]
        return 1

    def set_cell(self, x: int, y: int, wall: int) -> None:
        """Build or remove a wall, such as a door. It shows after the next update()."""
        if not (0 <= x < self.cols and 0 <= y < self.rows):
            raise IndexError("cell %d, %d is outside the map" % (x, y))
        self._cells[y * self.cols + x] = wall
        self._cast_angle: "float | None" = None

    def update(self) -> None:
        """Cast the rays, if anything has changed."""
        if self.angle == self._cast_angle and self.x == self._cast_x and self.y == self._cast_y:
            return
        self._cast_x: float = self.x
        self._cast_y: float = self.y
        self._cast_angle = self.angle
        self._turn()
        cos, sin = self._cos * 65536, self._sin * 65536
        step = self._stride / self._focal
        runs = pg.raycast(
            self._cells,
            self.cols,
            self.rows,
            int(self.x * 65536),
            int(self.y * 65536),
            int(cos + sin * self._spread),
            int(sin - cos * self._spread),
            round(-sin * step),
            round(cos * step),
            self._screen_h,
            self._stride,
            self._count,
            self._colors,
            self._tops,
            self._bottoms,
            self._shades,
            self._depths,
            self._runs,
        )
        self._run_count = runs or 0
        if hasattr(pg, "draw_text8"):  # the original engine would leave what the layer uncovers
            top = self.layer.y = min(self._tops)  # rows with no wall need not be sent
            self.layer.height = max(self._bottoms) - top
        self.layer.invalidate()

    def place(self, sprite: pg.Sprite, x: float, y: float, size: float = 0.5) -> bool:
        """Stand a sprite, `size` walls tall, on the floor; its anchor should be (0.5, 1).

        Call it after update(). Returns whether its centre is in sight, and hides it if not.
        """
        depth = self._depth(x, y)
        seen = False
        if depth > _CLEARANCE:
            column = self._column(x, y, depth)
            ray = int(column // self._stride)
            seen = 0 <= ray < self._count and depth * 65536 < self._depths[ray]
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

    def _paint(self, view: pg.Canvas, vx: int, vy: int, vw: int, vh: int) -> None:
        lefts, rights, tops, bottoms, shades = self._planes
        view.vspans(lefts, rights, tops, bottoms, shades, self._run_count, -vx, -vy)
