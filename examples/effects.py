"""One picture eight ways: flipped, turned, scaled, flashed, tinted, dithered and as a shadow."""

import math

import car_png
import picogame as pg
import picogame_clock
import picogame_font
import picogame_game
import picogame_ui

FONT = picogame_font.default_font()
NAMES = "plain", "flip_y", "angle", "scale", "flash", "tint", "dither", "shadow"
WHITE = pg.rgb565(248, 248, 240)
TINTS = pg.rgb565(255, 255, 0), pg.rgb565(96, 160, 255), pg.rgb565(144, 255, 144)

scene, _, _ = picogame_game.setup(background=pg.rgb565(48, 156, 200))
width, height = picogame_game.screen()
bitmap = car_png.bitmap(pg)
cars = {}
for i, name in enumerate(NAMES):
    x, y = width * (i % 4 * 2 + 1) // 8, height * (i // 4 * 2 + 1) // 4
    cars[name] = scene.add(pg.Sprite(bitmap, x, y - 10))
    cars[name].anchor = 0.5, 0.5  # it turns and grows about this point
    label = picogame_ui.SceneLabel(scene, pg, FONT, x - 3 * len(name), y + 28, WHITE)
    label.set(name)
cars["shadow"].shadow = True

clock = picogame_clock.Clock(30)
frame = 0
while True:
    frame += 1
    wave = math.sin(frame / 6)
    cars["flip_y"].flip_y = wave > 0
    cars["angle"].angle = frame * 3
    cars["scale"].scale = 1 + 0.4 * wave
    cars["flash"].flash = WHITE if wave > 0.7 else 0
    cars["tint"].tint = TINTS[frame // 20 % len(TINTS)]
    cars["dither"].dither = int(8 + 6 * wave)
    scene.refresh()
    clock.tick()
