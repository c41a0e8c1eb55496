"""The bricks are the cells of one Tilemap, so a hundred cost no more than one."""

import bricks_png
import picogame as pg

LEFT, TOP, RIGHT = 8, 8, 248  # the inside of the frame
COLS, ROWS = 10, 10
TILES = ".roygbpcS"  # none, six colours, cracked steel and steel, as in bricks.png
CRACKED, STEEL = 7, 8
LEVELS = (
    "rrrrrrrrrr oooooooooo yyyyyyyyyy gggggggggg bbbbbbbbbb",
    "....SS.... ...pppp... ..bbbbbb.. .gggggggg. yyyyyyyyyy SS..SS..SS",
    "..g....g.. ...g..g... ..gggggg.. .ggSggSgg. gggggggggg g.gggggg.g g.g....g.g",
    ".rrr..rrr. rpprrrrrrr rprrrrrrrr .rrrrrrrr. ..rrrrrr.. ...rrrr... SS..rr..SS",
    "SyS.SS.SyS yyy.oo.yyy SyS.oo.SyS .......... bpbpbbpbpb pbpbppbpbp SSS.SS.SSS",
)


class Wall:
    def __init__(self, scene: pg.Scene) -> None:
        self.bricks = scene.add(pg.Tilemap(bricks_png.bitmap(pg), COLS, ROWS))
        self.bricks.move(LEFT, TOP + 2 * bricks_png.HEIGHT)
        self.build(1)

    def build(self, level: int) -> None:
        plan = LEVELS[(level - 1) % len(LEVELS)].replace(" ", "")
        cells = bytes([TILES.index(letter) for letter in plan])
        self.bricks.load(cells + bytes(COLS * ROWS - len(cells)))
        self.remaining = len(plan) - plan.count(".")

    def strike(self, x: int, y: int) -> int:
        """Damage the brick at this pixel. Returns what it was, or 0 if there is none."""
        col = (x - self.bricks.x) // bricks_png.WIDTH
        row = (y - self.bricks.y) // bricks_png.HEIGHT
        brick = self.bricks.get_tile(col, row)
        if brick == STEEL:
            self.bricks.set_tile(col, row, CRACKED)
        elif brick:
            self.bricks.set_tile(col, row, 0)
            self.remaining -= 1
        return brick
