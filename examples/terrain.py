"""Endless terrain from noise. The D-pad travels and A makes another world."""

import land_png
import picogame as pg
import picogame_clock
import picogame_game
import picogame_input

TILE = 16
BY_HEIGHT = (0,) * 7 + (1, 1, 2, 3, 3, 4, 5, 5) + (6,) * 6  # frames of land.png, from sea to peaks

scene, _, _ = picogame_game.setup()
width, height = picogame_game.screen()
land = scene.add(pg.Tilemap(land_png.bitmap(pg), width // TILE, height // TILE))


def show(left: int, top: int, seed: int) -> None:
    """The same place and seed always give the same height, so no map needs to be stored."""
    for row in range(land.rows):
        for col in range(land.cols):
            level = pg.fbm2d((left + col) / 7, (top + row) / 7, octaves=3, seed=seed)  # 0 to 1
            land.set_tile(col, row, BY_HEIGHT[int(level * 20)])


buttons = picogame_input.Buttons()
clock = picogame_clock.Clock(15)
left = top = seed = 0
show(left, top, seed)
while True:
    if buttons.poll():
        left += buttons.is_pressed(buttons.RIGHT) - buttons.is_pressed(buttons.LEFT)
        top += buttons.is_pressed(buttons.DOWN) - buttons.is_pressed(buttons.UP)
        seed += buttons.just_pressed(buttons.A)
        show(left, top, seed)
    scene.refresh()
    clock.tick()
