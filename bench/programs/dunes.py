"""Strip callbacks: a sky of bands and rolling dunes, painted by Python for each strip."""

import math

import picogame as pg
import picogame_clock
import picogame_game
import picogame_shapes

SAND = pg.rgb565(224, 176, 96)
scene, _, _ = picogame_game.setup()
heights = [0] * 16


def sky(view: pg.Canvas, vx: int, vy: int, vw: int, vh: int) -> None:
    for row in range(0, vh, 2):
        y = vy + row
        view.fill_rect(0, row, vw, 2, pg.rgb565(40 + y, 60 + y // 2, 200 - y // 2))


def ground(view: pg.Canvas, vx: int, vy: int, vw: int, vh: int) -> None:
    for i, top in enumerate(heights):
        if top < vy + vh:
            view.fill_rect(i * 20 - vx, top - vy, 20, 240, SAND)


scene.add(pg.StripDraw(sky, 0, 0, 320, 200))
scene.add(pg.StripDraw(ground, 0, 120, 320, 120))
buggy = scene.add(pg.Sprite(picogame_shapes.circle(16, pg.rgb565(200, 32, 32)), 80, 0))
clock = picogame_clock.Clock(30)
distance = 0.0
while True:
    distance += 0.08
    for i in range(16):
        heights[i] = int(165 + 30 * math.sin(distance + i * 0.4))
    buggy.y = heights[4] - 16
    scene.refresh()
    clock.tick()
