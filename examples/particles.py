"""Particles: a fountain, and fireworks that burst by themselves or when you press A."""

import random

import picogame as pg
import picogame_clock
import picogame_game
import picogame_input

WATER = pg.rgb565(104, 204, 224)
STONE = pg.rgb565(128, 136, 168)
FIRE = pg.rgb565(248, 204, 64), pg.rgb565(248, 144, 160), pg.rgb565(176, 228, 96)

scene, _, _ = picogame_game.setup(background=pg.rgb565(16, 16, 40))
width, height = picogame_game.screen()
sparks = scene.add(pg.Particles(200, size=2, gravity=0.05, fade=True))
drops = scene.add(pg.Particles(160, size=2, gravity=0.2))
basin = scene.add(pg.Canvas(120, 56, transparent=0))
basin.fill_ellipse(60, 2, 12, 6, STONE)
basin.fill_rect(57, 4, 7, 44, STONE)
basin.fill_round_rect(0, 40, 120, 24, 6, STONE)
basin.fill_rect(6, 40, 108, 3, WATER)
basin.move(width // 2 - 60, height - 56)

buttons = picogame_input.Buttons()
clock = picogame_clock.Clock(30)
frame = 0
while True:
    buttons.poll()
    drops.emit(width // 2, height - 62, 5, speed=2, life=28, color=WATER)  # a few every frame
    if buttons.just_pressed(buttons.A) or frame % 24 == 0:  # many at once
        x, y = random.randrange(width), random.randrange(height // 2)
        sparks.emit(x, y, 60, speed=2, life=32, color=random.choice(FIRE))
    frame += 1
    drops.tick()
    sparks.tick()
    scene.refresh()
    clock.tick()
