"""The scenery, the panel of numbers at the side, and the messages."""

import ball_png
import game_over_png
import panel_png
import picogame as pg
import pipe_png
import planet_png
import roof_png
import stars_png
import title_png
from court import MAX_LIVES, Court
from wall import LEFT, RIGHT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MIDDLE = (LEFT + RIGHT) // 2
PANEL = RIGHT + pipe_png.WIDTH
BOX_HEIGHT = panel_png.ROWS * panel_png.HEIGHT
WHITE = pg.rgb565(248, 248, 240)
PINK = pg.rgb565(248, 144, 160)
YELLOW = pg.rgb565(248, 240, 152)


def add_scenery(scene: pg.Scene) -> None:
    def backdrop(art: "Any", x: int, y: int = 0, repeat: bool = False) -> None:
        tiles = scene.add(pg.Tilemap(art.bitmap(pg), art.COLS, art.ROWS, repeat_y=repeat))
        tiles.load(art.CELLS)
        tiles.move(x, y)

    for x in LEFT, MIDDLE:
        backdrop(stars_png, x, repeat=True)
    for x in 0, RIGHT:
        scene.add(pg.Tilemap(pipe_png.bitmap(pg), 1, 1, repeat_y=True)).move(x, 0)
    backdrop(panel_png, PANEL, repeat=True)
    backdrop(roof_png, 0)
    backdrop(planet_png, LEFT, 240 - planet_png.ROWS * planet_png.HEIGHT)


class Hud:
    def __init__(self, scene: pg.Scene, best: int) -> None:
        def centred(x: int, y: int, color: int, text: str = "") -> pg.Text:
            label = pg.Text(pg.FONT, text, x - 64, y, color, width=128, align=pg.CENTER)
            return scene.add(label)

        def box(row: int, name: str) -> pg.Text:
            centred(PANEL + 32, row * BOX_HEIGHT + 6, PINK, name)
            return centred(PANEL + 32, row * BOX_HEIGHT + 24, WHITE)

        self.boxes = box(0, "SCORE"), box(1, "BEST"), box(2, "LEVEL"), box(3, "BRICKS")
        box(4, "BALLS")
        self.lives = scene.add(pg.Tilemap(ball_png.bitmap(pg), MAX_LIVES, 1))
        self.lives.move(PANEL + 7, 217)
        self.banner = scene.add(pg.Sprite(title_png.bitmap(pg), MIDDLE, 119))
        self.banner.anchor = 0.5, 0.5
        self.prompt = centred(MIDDLE, 143, YELLOW, "PRESS A TO START")
        self.best = best
        self.shown: tuple[int, ...] = ()

    def show(self, court: Court) -> None:
        self.best = max(self.best, court.score)
        numbers = court.score, self.best, court.level, court.wall.remaining
        if numbers != self.shown:
            self.shown = numbers
            for box, number in zip(self.boxes, numbers):
                box.text = str(number)
        for i in range(MAX_LIVES):
            self.lives.set_tile(i, 0, i >= court.lives)  # there is no frame 1, so that is blank
        if court.lives:
            self.prompt.text = "A SERVES" if court.serving else ""

    def show_game_over(self) -> None:
        self.banner.bitmap = game_over_png.bitmap(pg)
        self.banner.visible = True
        self.prompt.text = "PRESS A TO PLAY AGAIN"

    def hide_banner(self) -> None:
        self.banner.visible = False
