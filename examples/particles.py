"""Particles: a fountain, and fireworks that burst by themselves or when you press A."""

import random

import picogame as pg
import picogame_clock
import picogame_game
import picogame_input

WATER = pg.rgb565(104, 204, 224)
STONE = pg.rgb565(128, 136, 168)
SHADE = pg.rgb565(80, 88, 128)
FIRE = pg.rgb565(248, 204, 64), pg.rgb565(248, 144, 160), pg.rgb565(176, 228, 96)

scene, _, _ = picogame_game.setup()
width, height = picogame_game.screen()
sparks = scene.add(pg.Particles(200, size=3, gravity=0.05, fade=True))
drops = scene.add(pg.Particles(200, size=2, gravity=0.12))
basin = scene.add(pg.Canvas(160, 72, transparent=0))
for y, half in (48, 78), (22, 30), (2, 12):  # three bowls, each on a pillar
    basin.fill_rect(76, y, 9, 28, SHADE)
    basin.fill_ellipse(80, y + 4, half, half // 5 + 2, STONE)
    basin.fill_ellipse(80, y + 1, half - 3, half // 8 + 1, WATER)
basin.move(width // 2 - 80, height - 72)

buttons = picogame_input.Buttons()
clock = picogame_clock.Clock(30)
frame = 0
while True:
    buttons.poll()
    drops.emit(width // 2, height - 74, 5, speed=2, life=32, color=WATER)  # a few every frame
    if buttons.just_pressed(buttons.A) or frame % 16 == 0:  # many at once
        x, y = random.randrange(width), random.randrange(height // 2)
        sparks.emit(x, y, 60, speed=2, life=40, color=random.choice(FIRE))
    frame += 1
    drops.tick()
    sparks.tick()
    scene.refresh()
    clock.tick()
