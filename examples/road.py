"""A road drawn strip by strip by a StripDraw, which keeps no pixels. LEFT and RIGHT steer."""

import math

import car_png
import picogame as pg
import picogame_clock
import picogame_fx
import picogame_game
import picogame_input
from picogame_math import clamp

HORIZON = 128
GRASS = pg.rgb565(88, 184, 80), pg.rgb565(40, 128, 88)
KERB = pg.rgb565(248, 248, 240), pg.rgb565(232, 64, 72)
TARMAC = pg.rgb565(80, 88, 128)


def draw_road(view: pg.Canvas, left: int, top: int, w: int, h: int) -> None:
    """Paint one strip. `view` is a canvas of w by h pixels, at left, top on the screen."""
    for y in range(top - top % 2, top + h, 2):
        near = (y - HORIZON + 4) / (height - HORIZON)  # 0 at the horizon and 1 at the car
        stripe = int(5 / near + distance) % 2
        half = int(near * 130)
        middle = int(width / 2 + bend * (1 - near) * (1 - near) - side * near) - left
        kerb = half // 8 + 1
        view.fill_rect(0, y - top, w, 2, GRASS[stripe])
        view.fill_rect(middle - half - kerb, y - top, 2 * (half + kerb), 2, KERB[stripe])
        view.fill_rect(middle - half, y - top, 2 * half, 2, TARMAC)
        if stripe:
            view.fill_rect(middle - kerb // 4, y - top, kerb // 2, 2, KERB[0])


scene, _, _ = picogame_game.setup()
width, height = picogame_game.screen()
picogame_fx.Sky(scene, 0, 0, width, HORIZON, pg.rgb565(120, 56, 144), pg.rgb565(248, 208, 160))
sun = scene.add(pg.Canvas(65, 40, transparent=0))
sun.fill_circle(32, 32, 32, pg.rgb565(248, 240, 152))
sun.move(width // 2 + 30, HORIZON - 40)
scene.add(pg.StripDraw(draw_road, 0, HORIZON, width, height - HORIZON))
car = scene.add(pg.Sprite(car_png.bitmap(pg), width // 2, height - 8))
car.anchor = 0.5, 1

buttons = picogame_input.Buttons()
clock = picogame_clock.Clock(30)
distance = side = 0.0
while True:
    buttons.poll()
    steer = buttons.is_pressed(buttons.RIGHT) - buttons.is_pressed(buttons.LEFT)
    distance += 0.3
    bend = 120 * math.sin(distance / 12)
    side = clamp(side + 5 * steer - bend / 60, -140, 140)  # a bend pushes the car outwards
    car.angle = 4 * steer
    scene.refresh()
    clock.tick()
