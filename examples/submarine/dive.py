"""The rules of the game."""

import random

import blast_png
import diver_png
import jelly_png
import picogame as pg
import picogame_input
import picogame_sfx
import raider_png
import shark_png
import sub_png
import torpedo_png
import venom_png
from picogame_math import clamp
from sea import FLOOR, SURFACE, WIDTH
from traffic import MARGIN, Kind, Traffic

DIVER = Kind(diver_png.bitmap(pg), speed=0.9, bob=3, points=100)
JELLY = Kind(jelly_png.bitmap(pg), speed=0.7, bob=12, points=20)
SHARK = Kind(shark_png.bitmap(pg), speed=1.5, bob=2, points=30)
RAIDER = Kind(raider_png.bitmap(pg), speed=1.1, points=50)
TORPEDO = Kind(torpedo_png.bitmap(pg), speed=9)
VENOM = Kind(venom_png.bitmap(pg), speed=3)  # what raiders fire
BLAST = Kind(blast_png.bitmap(pg), speed=0)
FOES = (SHARK, JELLY, SHARK, RAIDER, JELLY, RAIDER)  # each level draws from one more of these

FULL_TANK = 900  # frames of oxygen
LOW_TANK = 240
SEATS = 5
FULL_BOAT_BONUS = 500
POINTS_A_LEVEL = 1000
FOAM = pg.rgb565(184, 240, 240)
GOLD = pg.rgb565(248, 204, 64)


class Dive:
    def __init__(self, scene: pg.Scene, sounds: picogame_sfx.Kit) -> None:
        self.sounds = sounds
        self.bubbles = scene.add(pg.Particles(48, size=2, gravity=-0.04))
        self.divers = Traffic(scene, DIVER, 3)
        self.foes = Traffic(scene, SHARK, 9)
        self.venom = Traffic(scene, VENOM, 4)
        self.torpedoes = Traffic(scene, TORPEDO, 4)
        self.sub = scene.add(pg.Sprite(sub_png.bitmap(pg), visible=False))
        self.sub.anchor = 0.5, 0.6
        self.blasts = Traffic(scene, BLAST, 4)
        self.all_traffic = self.divers, self.foes, self.venom, self.torpedoes, self.blasts
        self.time = self.score = self.lives = self.aboard = 0
        self.level = 1
        self.oxygen = FULL_TANK
        self.reloaded_at = self.returns_at = self.level_began_at = 0  # times, in frames

    def start(self) -> None:
        self.score, self.lives = 0, 3
        self.divers.clear()
        self.launch_sub()
        self.begin_level(1)

    def begin_level(self, level: int) -> None:
        self.level, self.level_began_at = level, self.time
        self.sounds.powerup()

    def launch_sub(self) -> None:
        self.foes.clear()
        self.venom.clear()
        self.oxygen, self.aboard = FULL_TANK, 0
        self.sub.move(WIDTH // 2, SURFACE + 50)
        self.sub.visible = True

    def move_everything(self) -> None:
        """What goes on with or without a player."""
        self.time += 1
        if self.time % max(44 - 4 * self.level, 12) == 0:
            self.send_in(self.foes, random.choice(FOES[: self.level + 2]))
        if self.time % 100 == 1:
            self.send_in(self.divers, DIVER)
        for traffic in self.all_traffic:
            traffic.move()
        for blast in self.blasts.active:
            blast.frame = blast.data.age // 2
            if blast.frame >= blast_png.FRAMES:
                self.blasts.remove(blast)
        self.bubbles.tick()

    def send_in(self, traffic: Traffic, kind: Kind) -> None:
        depth = random.randrange(SURFACE + 32, FLOOR - 12, 20)
        pace = 0.85 + 0.15 * self.level
        if random.randrange(2):
            traffic.launch(kind, -MARGIN, depth, pace)
        else:
            traffic.launch(kind, WIDTH + MARGIN, depth, -pace)

    def play(self, buttons: picogame_input.Buttons) -> None:
        """The player's part of one frame."""
        if not self.sub.visible:
            if self.time >= self.returns_at:
                self.launch_sub()
            return
        self.steer(buttons)
        reloaded = self.time >= self.reloaded_at  # holding A fires steadily; tapping is faster
        if buttons.just_pressed(buttons.A) or (buttons.is_pressed(buttons.A) and reloaded):
            self.fire()
        if self.sub.y == SURFACE:
            self.stay_surfaced()
        else:
            self.stay_under()
        self.fight()

    def steer(self, buttons: picogame_input.Buttons) -> None:
        sub = self.sub
        across = buttons.is_pressed(buttons.RIGHT) - buttons.is_pressed(buttons.LEFT)
        down = buttons.is_pressed(buttons.DOWN) - buttons.is_pressed(buttons.UP)
        sub.x = clamp(sub.x + 3 * across, 20, WIDTH - 20)
        sub.y = clamp(sub.y + 3 * down, SURFACE, FLOOR - 12)
        sub.frame = self.time // 2
        if across:
            sub.flip_x = across < 0
            if self.time % 3 == 0 and sub.y > SURFACE + 12:
                self.bubbles.emit(sub.x - 18 * across, sub.y, 1, speed=0, life=18, color=FOAM)

    def fire(self) -> None:
        heading = -1 if self.sub.flip_x else 1
        self.torpedoes.launch(TORPEDO, self.sub.x + 16 * heading, self.sub.y + 2, heading)
        self.reloaded_at = self.time + 12
        self.sounds.pew()

    def stay_surfaced(self) -> None:
        self.oxygen = min(self.oxygen + 20, FULL_TANK)
        if self.aboard and self.time % 6 == 0:
            self.earn(DIVER.points + (FULL_BOAT_BONUS if self.aboard == SEATS else 0))
            self.aboard -= 1
            self.bubbles.emit(self.sub.x, SURFACE - 10, 6, speed=1, life=10, color=GOLD)
            self.sounds.coin()

    def stay_under(self) -> None:
        self.oxygen -= 1
        if self.oxygen < LOW_TANK and self.oxygen % 20 == 0:
            self.sounds.blip()
        if self.aboard < SEATS and self.divers.take_hit(self.sub):
            self.aboard += 1
            self.bubbles.emit(self.sub.x, self.sub.y, 8, speed=2, life=10, color=GOLD)
            self.sounds.jump()

    def fight(self) -> None:
        for foe in self.foes.active:
            if foe.data.kind is RAIDER and foe.data.age % 90 == 40:
                self.venom.launch(VENOM, foe.x, foe.y + 2, foe.data.dx)
        for torpedo in self.torpedoes.active:
            victim = self.foes.take_hit(torpedo)
            if victim:
                self.torpedoes.remove(torpedo)
                self.explode(victim)
                self.sounds.boom()
                self.earn(victim.data.kind.points)
        # The inset forgives a graze: the corners of a sprite's box are empty water.
        if not self.oxygen or self.foes.take_hit(self.sub, 8) or self.venom.take_hit(self.sub, 5):
            self.sink()

    def earn(self, points: int) -> None:
        self.score += points
        if self.score >= self.level * POINTS_A_LEVEL:
            self.begin_level(self.level + 1)

    def sink(self) -> None:
        self.explode(self.sub)
        self.sounds.explosion()
        self.sub.visible = False
        self.lives -= 1
        self.returns_at = self.time + 45

    def explode(self, sprite: pg.Sprite) -> None:
        self.blasts.launch(BLAST, sprite.x, sprite.y, 0)
        self.bubbles.emit(sprite.x, sprite.y, 10, speed=2, life=14, color=FOAM)
