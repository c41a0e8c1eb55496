"""Read the buttons: the D-pad walks while it is held, and each press of A drops a coin."""

import coin_png
import picogame as pg
import picogame_clock
import picogame_game
import picogame_input
import slime_png
from picogame_math import clamp

SPEED = 3

scene, _, _ = picogame_game.setup(background=pg.rgb565(40, 128, 88))
width, height = picogame_game.screen()
coin = scene.add(pg.Sprite(coin_png.bitmap(pg), visible=False))
slime = scene.add(pg.Sprite(slime_png.bitmap(pg), width // 2, height // 2))

buttons = picogame_input.Buttons()
clock = picogame_clock.Clock(30)
frame = 0
while True:
    buttons.poll()  # once a frame; the questions below all see this one reading
    across = buttons.is_pressed(buttons.RIGHT) - buttons.is_pressed(buttons.LEFT)
    down = buttons.is_pressed(buttons.DOWN) - buttons.is_pressed(buttons.UP)
    slime.x = clamp(slime.x + across * SPEED, 0, width - slime_png.WIDTH)
    slime.y = clamp(slime.y + down * SPEED, 0, height - slime_png.HEIGHT)
    if across:
        slime.flip_x = across < 0
    if buttons.just_pressed(buttons.A):
        coin.move(slime.x + 2, slime.y + 2)
        coin.visible = True

    frame += 1
    coin.frame = frame // 4
    slime.frame = frame // 3 if across or down else 0
    scene.refresh()
    clock.tick()
