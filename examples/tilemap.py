"""A tilemap: a whole island in one byte a cell. The D-pad picks a cell and A changes it."""

import land_png
import picogame as pg
import picogame_clock
import picogame_game
import picogame_input
import picogame_menu

TILE = 16
TILES = "~-:.*T^"  # sea, shallows, sand, grass, flowers, tree and mountain, as in land.png
ISLAND = (
    "~~~~~~~~~~~~~~~~~~~~",
    "~~~~~------~~~~~---~",
    "~~~---::::----~~-:-~",
    "~~--:::..::::--~---~",
    "~--::..TT..*::--~~~~",
    "~-::.*TT^^T..::---~~",
    "~-:...T^^^^T..:::--~",
    "~-::..TT^^T..*..::-~",
    "~--::...TT.....T.:-~",
    "~~--::*....::.TT::-~",
    "~~~--::..*:::::::--~",
    "~~~~--:::::-------~~",
    "~~~~~-------~~~~~~~~",
    "~~~~~~~~~~~~~~~~~~~~",
    "~~~~~~~~~~~~~~~~~~~~",
)

scene, _, _ = picogame_game.setup()
land = scene.add(pg.Tilemap(land_png.bitmap(pg), len(ISLAND[0]), len(ISLAND)))
land.load(bytes([TILES.index(letter) for letter in "".join(ISLAND)]))
marker = scene.add(pg.Canvas(TILE, TILE, transparent=0))
marker.rect(0, 0, TILE, TILE, pg.rgb565(248, 248, 240))
cursor = picogame_menu.GridCursor(land.cols, land.rows, 12, 8)

buttons = picogame_input.Buttons()
clock = picogame_clock.Clock(30)
while True:
    buttons.poll()
    cursor.tick(buttons)
    col, row = cursor.tx, cursor.ty
    marker.move(col * TILE, row * TILE)
    if buttons.just_pressed(buttons.A):
        land.set_tile(col, row, (land.get_tile(col, row) + 1) % len(TILES))
    scene.refresh()
    clock.tick()
