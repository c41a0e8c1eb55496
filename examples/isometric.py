"""Shape an island of isometric blocks. The D-pad moves the marker, A raises and B lowers."""

import picogame as pg
import picogame_blocks
import picogame_clock
import picogame_game
import picogame_input
import picogame_iso
import picogame_shapes
import picogame_ui

SIZE = 10
STEP = 8  # pixels a level
LAND = (  # by level
    (56, 132, 208),
    (236, 216, 156),
    (124, 196, 88),
    (76, 160, 80),
    (52, 124, 76),
    (148, 140, 136),
    (244, 248, 252),
)
MARKER = (".#######.", "#########", "#########", ".#######.", "..#####..", "...###...", "....#....")


def build(x: int, y: int, level: int) -> None:
    level = levels[y][x] = max(0, min(level, len(LAND) - 1))
    red, green, blue = LAND[level]
    shade = 10 * ((x + y) % 2)  # a faint chequer shows the cells
    blocks.set(x, y, STEP * (level + 1), pg.rgb565(red - shade, green - shade, blue - shade))


scene, _, _ = picogame_game.setup(background=pg.rgb565(24, 28, 56))
view = picogame_iso.IsoView(picogame_game.screen()[0] // 2, 60, 14, 8)
blocks = picogame_blocks.Blocks(scene, view, SIZE, SIZE)
levels = [[0] * SIZE for _ in range(SIZE)]
for y in range(SIZE):
    for x in range(SIZE):
        from_peak = ((x - 3.6) ** 2 + (y - 3.8) ** 2) ** 0.5
        build(x, y, int(5.6 - 1.35 * from_peak + 2.6 * pg.value2d(x / 2, y / 2, seed=3)))
marker = scene.add(pg.Sprite(picogame_shapes.from_mask(MARKER, pg.rgb565(248, 72, 72))))
marker.anchor = 0.5, 1
marker.scale = 2

buttons = picogame_input.Buttons()
cursor = picogame_ui.GridCursor(SIZE, SIZE, 6, 5)
clock = picogame_clock.Clock(30)
while True:
    buttons.poll()
    cursor.tick(buttons)
    x, y = cursor.tx, cursor.ty
    change = buttons.just_pressed(buttons.A) - buttons.just_pressed(buttons.B)
    if change:
        build(x, y, levels[y][x] + change)
    blocks.place(marker, x, y, STEP * (levels[y][x] + 1))
    scene.refresh()
    clock.tick()
