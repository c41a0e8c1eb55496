"""A retained scene: add things once, change them, and refresh() sends only what changed."""

import math
import random

import coin_png
import land_png
import picogame as pg
import picogame_clock
import picogame_game
import slime_png

FLOWERS, TREE = 4, 5  # frames of land.png

scene, _, _ = picogame_game.setup(background=pg.rgb565(88, 184, 80))
width, height = picogame_game.screen()

# Layers are drawn in the order they are added. These never change, so they are sent once.
land = land_png.bitmap(pg)
for y in range(0, height, 40):
    for x in range(0, width, 40):
        plant = pg.Sprite(land, x + random.randrange(24), y + random.randrange(24))
        scene.add(plant).frame = random.choice((FLOWERS, TREE))
slime = scene.add(pg.Sprite(slime_png.bitmap(pg)))
coin = scene.add(pg.Sprite(coin_png.bitmap(pg)))

clock = picogame_clock.Clock(30)
frame = 0
while True:
    frame += 1
    for sprite, angle in (slime, frame / 30), (coin, frame / 30 + 0.5):
        sprite.move(width / 2 + 90 * math.cos(angle), height / 2 + 70 * math.sin(angle))
        sprite.frame = frame // 4
    slime.flip_x = coin.x < slime.x
    scene.refresh()  # nothing needs erasing: the scene knows what lies under a sprite
    clock.tick()
