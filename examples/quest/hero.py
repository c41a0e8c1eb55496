"""Pip, who walks, talks and swings a sword."""

import picogame as pg
import pip_png
import slash_png
import story
from stage import buttons, sounds, view
from walker import DOWN, LEFT, RIGHT, UP, WAYS, Walker

HEARTS = 5


class Hero(Walker):
    def __init__(self) -> None:
        super().__init__(pip_png.bitmap(pg), HEARTS, keep=True)
        self.sword: pg.Sprite = view.add(pg.Sprite(slash_png.bitmap(pg), visible=False), keep=True)
        self.sword.anchor = 0.5, 1
        self.swing = 0

    def play(self) -> None:
        if self.dazed:
            self.recover()
        if self.swing:
            self.swing -= 1
        elif buttons.just_pressed(buttons.A):
            self.act()
        else:
            self.walk()
        self.sword.visible = self.swing > 0
        self.sword.frame = (6 - self.swing) // 2
        self.sword.move(self.sprite.x, self.sprite.y - 8)

    def walk(self) -> None:
        dx = buttons.is_pressed(buttons.RIGHT) - buttons.is_pressed(buttons.LEFT)
        dy = buttons.is_pressed(buttons.DOWN) - buttons.is_pressed(buttons.UP)
        if dx or dy:
            self.facing = RIGHT if dx > 0 else LEFT if dx < 0 else DOWN if dy > 0 else UP
            self.move(2 * dx, 2 * dy)
        self.pose(walking=bool(dx or dy))

    def act(self) -> None:
        dx, dy = WAYS[self.facing]
        talked = story.talk(self.sprite.x + 16 * dx, self.sprite.y - 3 + 16 * dy)
        if not talked and "sword" in story.done:
            self.swing, self.sword.angle = 6, 90 * self.facing
            sounds.zap()
