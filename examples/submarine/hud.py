"""The score above the sea, the gauges below it, and the messages in between."""

import game_over_png
import gauge_png
import icons_png
import picogame as pg
import picogame_ui
import title_png
from dive import FULL_TANK, LOW_TANK, SEATS, Dive
from sea import WIDTH

WHITE = pg.rgb565(248, 248, 240)
GOLD = pg.rgb565(248, 204, 64)
AQUA = pg.rgb565(104, 204, 224)
LIFE, DIVER, SEAT = 1, 2, 3  # frames of icons.png
AIR, LAST_AIR = 1, 2  # frames of gauge.png
BOTTOM = 228


class Meter:
    """A row of tiles, of which the first few are lit."""

    def __init__(self, scene: pg.Scene, tiles: pg.Bitmap, x: int, y: int, length: int) -> None:
        self.row = scene.add(pg.Tilemap(tiles, length, 1))
        self.row.move(x, y)
        self.count = -1

    def show(self, count: int, lit: int, unlit: int = 0) -> None:
        if count != self.count:
            self.count = count
            self.row.load(bytes([lit]) * count + bytes([unlit]) * (self.row.cols - count))


class Hud:
    def __init__(self, scene: pg.Scene) -> None:
        def label(x: int, y: int, color: int) -> picogame_ui.SceneLabel:
            return picogame_ui.SceneLabel(scene, pg, pg.FONT, x, y, color)

        self.score = label(6, 2, WHITE)
        self.level = label(139, 2, AQUA)
        self.best = label(248, 2, GOLD)
        label(70, BOTTOM, AQUA).set("OXYGEN")
        self.lives = Meter(scene, icons_png.bitmap(pg), 6, BOTTOM, 3)
        self.oxygen = Meter(scene, gauge_png.bitmap(pg), 110, BOTTOM + 2, 60)
        self.seats = Meter(scene, icons_png.bitmap(pg), 250, BOTTOM, SEATS)
        self.banner = scene.add(pg.Sprite(title_png.bitmap(pg), WIDTH // 2, 92))
        self.headline = label(WIDTH // 2, 132, GOLD)
        self.hint = label(WIDTH // 2, 154, WHITE)
        self.headline.sprite.scale = 2
        for sprite in self.banner, self.headline.sprite, self.hint.sprite:
            sprite.anchor = 0.5, 0.5
        self.shown_score = -1

    def show(self, dive: Dive, best: int) -> None:
        if dive.score != self.shown_score:  # making text every frame would fill the memory
            self.shown_score = dive.score
            self.score.set(f"SCORE {dive.score:06}")
            self.level.set(f"LEVEL {dive.level}")
            self.best.set(f"BEST {max(best, dive.score):06}")
        air = dive.oxygen * self.oxygen.row.cols // FULL_TANK
        self.oxygen.show(air, LAST_AIR if dive.oxygen < LOW_TANK else AIR)
        self.lives.show(dive.lives, LIFE)
        self.seats.show(dive.aboard, DIVER, SEAT)
        if dive.lives:
            must_surface = dive.oxygen < LOW_TANK or dive.aboard == SEATS
            is_new_level = dive.time < dive.level_began_at + 45
            self.headline.set(self.level.text if is_new_level else "")
            self.hint.set("Go up to the surface!" if must_surface and dive.time & 16 else "")

    def show_title(self) -> None:
        self.headline.set("PRESS A")
        self.hint.set("Bring divers to the surface. A fires.")

    def show_game_over(self, record: bool) -> None:
        self.banner.bitmap = game_over_png.bitmap(pg)
        self.banner.visible = True
        self.headline.set("NEW BEST SCORE!" if record else "")
        self.hint.set("Press A to dive again")

    def hide_banner(self) -> None:
        self.banner.visible = False
