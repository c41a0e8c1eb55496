"""A viewpoint on a flat world, shared by picogame_floor and picogame_walls."""

import math

import picogame_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from picogame import Scene, Sprite


class Eye:
    """Stands at x, y and looks along `angle`: degrees clockwise from the x axis, as on a map."""

    def __init__(self, scene: "Scene", fov: float) -> None:
        if not 0 < fov < 180:
            raise ValueError("fov must be between 0 and 180 degrees")
        self.x = self.y = self.angle = 0.0
        self._scene = scene
        self._screen_w, self._screen_h = picogame_game.size(scene.display)
        self._spread = math.tan(math.radians(fov) / 2)
        self._focal = self._screen_w / 2 / self._spread
        self._turn()

    def add(self, sprite: "Sprite") -> "Sprite":
        """Put a sprite in the scene, for place(). Nearer ones stand lower, and so are in front."""
        sprite.anchor = 0.5, 1
        if hasattr(self._scene, "set_z"):
            return self._scene.add(sprite, fixed=True, y_sort=True)
        return self._scene.add(sprite, fixed=True)  # the original engine cannot sort

    def move(self, forward: float, right: float = 0.0) -> None:
        """Walk, relative to the way that the eye looks."""
        self._turn()
        self._shift(
            forward * self._cos - right * self._sin, forward * self._sin + right * self._cos
        )

    def _shift(self, dx: float, dy: float) -> None:
        self.x += dx
        self.y += dy

    def _turn(self) -> None:
        radians = math.radians(self.angle)
        self._cos, self._sin = math.cos(radians), math.sin(radians)

    def _depth(self, x: float, y: float) -> float:
        """How far ahead a point is."""
        return (x - self.x) * self._cos + (y - self.y) * self._sin

    def _column(self, x: float, y: float, depth: float) -> float:
        """The screen x of a point at that depth."""
        right = (y - self.y) * self._cos - (x - self.x) * self._sin
        return self._screen_w / 2 + right * self._focal / depth
