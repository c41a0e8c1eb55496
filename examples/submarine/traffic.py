"""Everything that crosses the sea. Each sprite keeps its own course in `sprite.data`."""

import math

import picogame as pg
import picogame_pool
from sea import WIDTH

MARGIN = 24  # out of sight beyond each side of the screen


class Kind:
    def __init__(self, bitmap: pg.Bitmap, speed: float, bob: int = 0, points: int = 0) -> None:
        self.bitmap = bitmap
        self.speed = speed  # pixels a frame
        self.bob = bob  # pixels up and down
        self.points = points


class Course:
    def __init__(self, kind: Kind, dx: float, depth: int) -> None:
        self.kind = kind
        self.dx = dx
        self.depth = depth
        self.age = 0


class Traffic:
    """A fixed number of sprites, used again and again. `active` lists those on their way."""

    def __init__(self, scene: pg.Scene, kind: Kind, capacity: int) -> None:
        self.pool = picogame_pool.Pool(scene, kind.bitmap, capacity, anchor=(0.5, 0.5))
        self.active: list[pg.Sprite] = []

    def launch(self, kind: Kind, x: int, y: int, pace: float) -> None:
        """Send one off at `pace` times its usual speed; a negative pace goes left."""
        sprite = self.pool.spawn()
        if sprite:
            sprite.bitmap = kind.bitmap
            sprite.data = Course(kind, kind.speed * pace, y)
            sprite.flip_x = pace < 0
            sprite.move(x, y)
            self.active.append(sprite)

    def move(self) -> None:
        for sprite in reversed(self.active):  # backwards, so that removing one skips no other
            course = sprite.data
            course.age += 1
            x = sprite.fx + course.dx
            sprite.move(x, course.depth + course.kind.bob * math.sin(course.age / 12))
            sprite.frame = course.age // 5
            if not -MARGIN <= x <= WIDTH + MARGIN:
                self.remove(sprite)

    def take_hit(self, other: pg.Sprite, inset: int = 0) -> "pg.Sprite | None":
        """Remove and return the first one that touches `other`, if any does."""
        for sprite in self.active:
            if other.overlaps(sprite, inset):
                self.remove(sprite)
                return sprite
        return None

    def remove(self, sprite: pg.Sprite) -> None:
        self.active.remove(sprite)
        self.pool.free(sprite)

    def clear(self) -> None:
        self.active.clear()
        self.pool.free_all()
