"""Sprites of any size, and where a frame's time goes. A adds a sprite and B takes one away."""

import random

import car_png
import coin_png
import picogame as pg
import picogame_font
import picogame_game
import picogame_input
import picogame_ui
import slime_png
from picogame_clock import Clock, ticks_diff, ticks_ms

MOST = 100
PICTURES = coin_png.bitmap(pg), slime_png.bitmap(pg), car_png.bitmap(pg)

scene, _, _ = picogame_game.setup(background=pg.rgb565(24, 48, 96))
width, height = picogame_game.screen()
font = picogame_font.default_font()
label = picogame_ui.SceneLabel(scene, pg, font, 6, 4, pg.rgb565(248, 240, 152))
sprites: "list[pg.Sprite]" = []


def add_sprite() -> None:
    picture = PICTURES[len(sprites) % len(PICTURES)]
    sprite = pg.Sprite(picture, random.randrange(width - 56), random.randrange(20, height - 32))
    sprite.data = [random.choice((-2, -1, 1, 2)), random.choice((-2, -1, 1, 2))]  # its velocity
    sprites.append(scene.add(sprite))


for _ in range(12):
    add_sprite()
buttons = picogame_input.Buttons()
clock = Clock(30)
frame = moving_ms = drawing_ms = 0
while True:
    buttons.poll()
    if buttons.repeat(buttons.A) and len(sprites) < MOST:
        add_sprite()
    if buttons.repeat(buttons.B) and sprites:
        scene.remove(sprites.pop())

    started = ticks_ms()
    for sprite in sprites:
        velocity = sprite.data
        sprite.move(sprite.x + velocity[0], sprite.y + velocity[1])
        sprite.frame = frame // 4
        if not 0 <= sprite.x <= width - sprite.bitmap.width:
            velocity[0] *= -1
        if not 20 <= sprite.y <= height - sprite.bitmap.height:
            velocity[1] *= -1
    moved = ticks_ms()
    scene.refresh()
    moving_ms += ticks_diff(moved, started)
    drawing_ms += ticks_diff(ticks_ms(), moved)

    frame += 1
    if frame % 10 == 0:
        label.set(f"{len(sprites)} sprites: move {moving_ms / 10} ms, draw {drawing_ms / 10} ms")
        moving_ms = drawing_ms = 0
    clock.tick()
