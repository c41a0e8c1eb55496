"""A 640x480 world with a camera that follows you. The D-pad walks."""

import random

import land_png
import picogame as pg
import picogame_clock
import picogame_fx
import picogame_game
import picogame_input
import picogame_ui
import slime_png

WORLD_W, WORLD_H, TILE = 640, 480, 16
GRASS, FLOWERS, TREE, MOUNTAIN = 3, 4, 5, 6  # frames of land.png
SOLID = bytes([tile >= TREE for tile in range(land_png.FRAMES)])
MEADOW = (GRASS,) * 20 + (FLOWERS, FLOWERS, TREE)  # plain tiles cost nothing to scroll

scene, _, _ = picogame_game.setup()
width, height = picogame_game.screen()
land = scene.add(pg.Tilemap(land_png.bitmap(pg), WORLD_W // TILE, WORLD_H // TILE))
land.fill(MOUNTAIN)
for row in range(1, land.rows - 1):
    for col in range(1, land.cols - 1):
        land.set_tile(col, row, random.choice(MEADOW))

body = [WORLD_W // 2, WORLD_H // 2, 14, 10]  # x, y, width and height of what bumps into trees
land.set_tile(body[0] // TILE, body[1] // TILE, GRASS)
slime = scene.add(pg.Sprite(slime_png.bitmap(pg)))
# A label is fixed to the screen, while the other layers move with the view.
label = picogame_ui.SceneLabel(
    scene, pg, pg.FONT, 4, 4, pg.rgb565(248, 248, 240), pg.rgb565(24, 80, 80)
)
camera = picogame_fx.Camera(scene, width, height, world_w=WORLD_W, world_h=WORLD_H)
camera.follow(body[0], body[1], snap=True)

buttons = picogame_input.Buttons()
clock = picogame_clock.Clock(30)
while True:
    buttons.poll()
    across = buttons.is_pressed(buttons.RIGHT) - buttons.is_pressed(buttons.LEFT)
    down = buttons.is_pressed(buttons.DOWN) - buttons.is_pressed(buttons.UP)
    land.move_box(body, 3 * across, 3 * down, SOLID)
    slime.move(body[0] - 3, body[1] - 8)
    slime.frame = (slime.x + slime.y) // 8
    if across:
        slime.flip_x = across < 0
    camera.follow(body[0], body[1]).apply()
    label.set(f" {body[0]}, {body[1]} ")
    scene.refresh()
    clock.tick()
