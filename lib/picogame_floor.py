"""A layer with a textured floor in perspective, as in a kart racer."""

import picogame as pg
from picogame3d import mode7
from picogame_eye import Eye
from picogame_mode7 import rays


class Floor(Eye):
    """Adds a floor from `horizon` down. The texture repeats; one of its pixels is one unit.

    Set x, y, angle and height, or call move(); then update() before the refresh.
    """

    def __init__(
        self,
        scene: pg.Scene,
        texture: pg.Bitmap,
        horizon: int = 80,
        height: float = 8,
        fov: float = 70,
    ) -> None:
        if texture.width & (texture.width - 1) or texture.height & (texture.height - 1):
            raise ValueError("the texture's width and height must be powers of two")
        super().__init__(scene, fov)
        self.height = height
        self._texture = texture
        self._horizon = horizon - 1  # the engine starts one row below the vanishing line
        self.update()
        rows = self._screen_h - horizon
        self.layer = pg.StripDraw(self._paint, 0, horizon, self._screen_w, rows)
        scene.add(self.layer, fixed=True)

    def update(self) -> None:
        """Aim the floor. The engine counts in 1/65536 of the texture's width and height."""
        self._turn()
        w, h = self._texture.width, self._texture.height
        self._rays = rays(self._cos, self._sin, self._spread, self._screen_w, w / h)
        self._z = int(self.height * self._focal * 65536 / w)
        self._u = int(self.x % w * 65536 / w)
        self._v = int(self.y % h * 65536 / h)

    def place(self, sprite: pg.Sprite, x: float, y: float, size: float = 1.0) -> bool:
        """Stand a sprite from add(), `size` units tall, on the floor.

        Call it after update(). Returns whether the sprite is ahead, and hides it if not.
        """
        depth = self._depth(x, y)
        ahead = sprite.visible = depth > 1
        if ahead:
            zoom = self._focal / depth
            sprite.move(self._column(x, y, depth), self._horizon + self.height * zoom)
            sprite.scale = size * zoom / sprite.bitmap.height
        return ahead

    def _paint(self, view: pg.Canvas, vx: int, vy: int, vw: int, vh: int) -> None:
        u, v, du, dv = self._rays
        u, v = u + vx * du, v + vx * dv
        mode7(view, self._texture, self._horizon, vy, self._z, u, v, du, dv, self._u, self._v)
