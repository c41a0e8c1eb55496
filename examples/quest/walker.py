"""What the hero and the foes have in common."""

import picogame as pg
from stage import WHITE, view

UP, RIGHT, DOWN, LEFT = range(4)  # the rows of a walker's picture
WAYS = (0, -1), (1, 0), (0, 1), (-1, 0)
FEET_W, FEET_H = 10, 6  # only the feet meet walls, so a head can pass in front of one


class Walker:
    def __init__(self, bitmap: pg.Bitmap, health: int, keep: bool = False) -> None:
        self.sprite: pg.Sprite = view.add(pg.Sprite(bitmap), keep)
        self.sprite.anchor = 0.5, 1
        self.poses = bitmap.frames // 4
        self.health = health
        self.facing = self.pushed = DOWN
        self.steps = self.dazed = self.sliding = 0

    def move(self, dx: int, dy: int) -> None:
        feet = [self.sprite.x - FEET_W // 2, self.sprite.y - FEET_H, FEET_W, FEET_H]
        view.move_box(feet, dx, dy)
        self.sprite.move(feet[0] + FEET_W // 2, feet[1] + FEET_H)

    def pose(self, walking: bool) -> None:
        self.steps = self.steps + 1 if walking else 0
        self.sprite.frame = self.facing * self.poses + self.steps // 4 % self.poses

    def hurt(self, way: int, frames: int) -> None:
        """Lose a heart, and be safe from more harm for some frames."""
        self.health -= 1
        self.pushed, self.dazed, self.sliding = way, frames, 5

    def recover(self) -> None:
        self.dazed -= 1
        self.sprite.flash = WHITE if self.dazed & 2 else 0
        if self.sliding:
            self.sliding -= 1
            dx, dy = WAYS[self.pushed]
            self.move(4 * dx, 4 * dy)
