"""The chasers. Each is a tile in a map, whose properties give its health, speed and range."""

import picogame as pg
import story
from hero import Hero
from picogame_things import Thing
from stage import GOLD, sounds, sparks, view
from walker import DOWN, LEFT, RIGHT, UP, Walker

FACINGS = {pg.HIT_TOP: UP, pg.HIT_RIGHT: RIGHT, pg.HIT_BOTTOM: DOWN, pg.HIT_LEFT: LEFT}


class Foe(Walker):
    def __init__(self, thing: Thing) -> None:
        super().__init__(thing.sprite.bitmap, thing.data["health"])
        self.data = thing.data
        self.sprite.move(thing.x + thing.w // 2, thing.y + thing.h - 2)
        view.remove(thing)  # the walker takes its place

    def fight(self, hero: Hero, field: pg.Field) -> None:
        sprite = self.sprite
        if self.dazed:
            self.recover()
        if self.sliding:
            return
        if not self.health:
            sprite.visible = False
            sparks.emit(sprite.x, sprite.y - 8, 12, 2, 12, GOLD)
            sounds.boom()
            story.reach(self.data.get("gives"))
        elif hero.swing and not self.dazed and sprite.overlaps(hero.sword, 3):
            self.hurt(hero.facing, 16)
            sounds.pew()
        elif not hero.dazed and sprite.overlaps(hero.sprite, 6):
            hero.hurt(self.facing, 40)
            sounds.hurt()
        elif self.steps or (field.distance(sprite) or 0) <= self.data["range"]:  # it wakes up
            heading = field.chase(sprite, self.data["speed"])
            self.facing = FACINGS.get(heading or 0, self.facing)
            self.pose(walking=True)
