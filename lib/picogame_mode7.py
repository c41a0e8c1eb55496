"""A textured floor in perspective, on any canvas."""

import math

from picogame3d import mode7

TYPE_CHECKING = False
if TYPE_CHECKING:
    from picogame import Bitmap, Canvas

    Rays = tuple[int, int, int, int]


def rays(cos: float, sin: float, fov: float, columns: float, aspect: float = 1.0) -> "Rays":
    """In Q16, the left edge's ray and its step for each column. `aspect` stretches y."""
    cos, sin = cos * 65536, sin * 65536
    step = 2 * fov / columns
    return (
        int(cos + sin * fov),
        int((sin - cos * fov) * aspect),
        int(-sin * step),
        int(cos * step * aspect),
    )


class Camera:
    """`fov` is the tangent of half the view. One unit is a whole texture; angles are radians."""

    def __init__(self, fov: float = 0.66) -> None:
        self.fov = fov
        self._pose: object = None

    def draw(
        self,
        canvas: "Canvas",
        texture: "Bitmap",
        x: float,
        y: float,
        angle: float,
        horizon: int,
        height: float,
        y_off: int = 0,
    ) -> None:
        """Paint the floor below screen row `horizon`. The canvas's top is screen row `y_off`."""
        pose = x, y, angle, height, canvas.width, self.fov
        if pose != self._pose:  # all the strips of a frame share one
            fan = rays(math.cos(angle), math.sin(angle), self.fov, canvas.width)
            self._q16 = (
                (int(height * 65536),) + fan + (int(x * 65536) & 65535, int(y * 65536) & 65535)
            )
            self._pose = pose
        z, left_u, left_v, du, dv, u, v = self._q16
        mode7(canvas, texture, int(horizon), y_off, z, left_u, left_v, du, dv, u, v)
