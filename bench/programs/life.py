"""Conway's Life in lists of lists, a few rows a frame, with a history to step back through."""

import picogame as pg
import picogame_clock
import picogame_game
import picogame_shapes

COLS, ROWS = 53, 40

scene, _, _ = picogame_game.setup()
cell = picogame_shapes.tileset_colors(6, 6, [pg.rgb565(120, 240, 140)])
tiles = scene.add(pg.Tilemap(cell, COLS, ROWS))
grid = [[int((x * x + y * 7 + x * y) % 5 < 2) for x in range(COLS)] for y in range(ROWS)]
ages = [[0] * COLS for _ in range(ROWS)]
history = [[row[:] for row in grid] for _ in range(2)]
population = []
for _ in range(600):
    population.append(0)


def next_row(old, y):
    above, row, below = old[y - 1], old[y], old[(y + 1) % ROWS]
    sums = [above[x] + row[x] + below[x] for x in range(COLS)]
    near = [sums[x - 1] + sums[x] + sums[(x + 1) % COLS] for x in range(COLS)]
    return [int(near[x] == 3 or (near[x] == 4 and row[x])) for x in range(COLS)]


clock = picogame_clock.Clock(30)
y = 0
while True:
    grid[y] = next_row(history[-1], y)
    for x, alive in enumerate(grid[y]):
        ages[y][x] = ages[y][x] + 1 if alive else 0
        tiles.set_tile(x, y, alive)
    y = (y + 1) % ROWS
    if y == 0:
        history = [history[-1], [row[:] for row in grid]]
        population.pop(0)
        population.append(sum(map(sum, grid)))
    scene.refresh()
    clock.tick()
