"""The scenery. Little of it moves, because only pixels that change cost time."""

import kelp_png
import picogame as pg
import reef_png
import sky_png
import water_png
import waves_png

WIDTH = 320
SKY, SURFACE, REEF, FLOOR = 16, 52, 132, 222  # rows of the screen


class Sea:
    def __init__(self, scene: pg.Scene) -> None:
        for art, top in (sky_png, SKY), (reef_png, REEF), (water_png, SURFACE):
            tiles = scene.add(pg.Tilemap(art.bitmap(pg), art.COLS, art.ROWS, repeat_x=True))
            tiles.load(art.CELLS)
            tiles.move(0, top)
        self.waves = scene.add(pg.Tilemap(waves_png.bitmap(pg), 1, 1, repeat_x=True))
        kelp = kelp_png.bitmap(pg)
        self.kelp = [scene.add(pg.Sprite(kelp, x, FLOOR - kelp.height)) for x in (14, 84, 226, 282)]
        self.time = 0

    def tick(self) -> None:
        self.time += 1
        self.waves.move(self.time // 4, SURFACE - 6)
        if self.time % 2:  # the plants take turns to sway
            self.kelp[self.time // 2 % len(self.kelp)].frame += 1
