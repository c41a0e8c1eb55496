"""Fly over islands: a floor in perspective. LEFT and RIGHT steer, UP and DOWN climb and dive."""

from array import array

import picogame as pg
import picogame_clock
import picogame_floor
import picogame_fx
import picogame_game
import picogame_input

SIZE = 128  # of the map, a power of two
HORIZON = 60
LAND = (  # from the deep sea to the peaks
    (28, 72, 152),
    (36, 96, 176),
    (64, 148, 204),
    (232, 212, 152),
    (112, 184, 80),
    (64, 148, 72),
    (40, 108, 68),
    (128, 116, 108),
    (240, 244, 248),
)


def make_map() -> pg.Bitmap:
    """Noise for height, sinking into the sea at the edges so that the copies join."""
    heights = bytearray(SIZE * SIZE)
    edge = [(2 * i / SIZE - 1) ** 2 for i in range(SIZE)]
    for y in range(SIZE):
        for x in range(SIZE):
            height = pg.fbm2d(x / 22, y / 22, seed=5) - 0.42 * (edge[x] + edge[y])
            heights[y * SIZE + x] = max(0, min(int(height * 16 - 2.5), len(LAND) - 1))
    palette = array("H", [pg.rgb565(*rgb) for rgb in LAND])
    return pg.Bitmap(heights, SIZE, SIZE, format=pg.PAL8, palette=palette)


def make_glider() -> pg.Bitmap:
    pixels = bytearray(64 * 20 * 2)
    canvas = pg.Canvas(64, 20, buffer=pixels)
    canvas.fill_triangle(0, 15, 32, 0, 32, 11, pg.rgb565(248, 96, 64))
    canvas.fill_triangle(63, 15, 32, 0, 32, 11, pg.rgb565(200, 56, 56))
    canvas.fill_triangle(25, 12, 32, 0, 39, 12, pg.rgb565(252, 236, 200))
    canvas.fill_circle(32, 15, 3, pg.rgb565(48, 40, 72))
    return pg.Bitmap(pixels, 64, 20, transparent=0)


scene, _, _ = picogame_game.setup()
width, height = picogame_game.screen()
camera = picogame_floor.Floor(scene, make_map(), horizon=HORIZON, height=30)
camera.x, camera.y, camera.angle = -8, 16, 30
# The sky overlaps the farthest rows, where the islands would only flicker.
picogame_fx.Sky(scene, 0, 0, width, HORIZON + 18, pg.rgb565(72, 120, 216), pg.rgb565(248, 216, 184))
glider = scene.add(pg.Sprite(make_glider(), width // 2, height * 2 // 3))
glider.anchor = 0.5, 0.5

buttons = picogame_input.Buttons()
clock = picogame_clock.Clock(30)
bank = picogame_fx.Tween(speed=0.15)
while True:
    buttons.poll()
    bank.to(buttons.is_pressed(buttons.RIGHT) - buttons.is_pressed(buttons.LEFT)).tick()
    climb = buttons.is_pressed(buttons.UP) - buttons.is_pressed(buttons.DOWN)
    camera.height = max(10, min(camera.height + climb, 60))
    camera.angle += 2 * bank.value
    camera.move(0.6)
    camera.update()
    glider.angle = 25 * bank.value
    scene.refresh()
    clock.tick()
