"""Collect the orbs in a first-person maze. UP and DOWN walk, LEFT and RIGHT turn."""

import picogame as pg
import picogame_clock
import picogame_font
import picogame_fx
import picogame_game
import picogame_input
import picogame_ui
import picogame_walls

MAZE = (
    "121212121212",
    "2..1.......1",
    "1..........2",
    "2..3...3.4.1",
    "1........4.4",
    "2..3...3...1",
    "1.........42",
    "2..1.......1",
    "1......2...2",
    "2..1.......1",
)
WALLS = ((196, 104, 72), (172, 84, 64), (232, 212, 168), (72, 140, 132))
ORBS = ((10.5, 8.5), (1.5, 8.5), (10.5, 1.5), (5.7, 4.2))


def make_orb() -> pg.Bitmap:
    pixels = bytearray(33 * 44 * 2)
    canvas = pg.Canvas(33, 44, buffer=pixels)
    canvas.fill_ellipse(16, 40, 11, 3, pg.rgb565(40, 36, 44))
    canvas.fill_circle(16, 16, 16, pg.rgb565(216, 136, 32))
    canvas.fill_circle(14, 14, 13, pg.rgb565(252, 200, 56))
    canvas.fill_circle(10, 9, 4, pg.rgb565(255, 248, 216))
    return pg.Bitmap(pixels, 33, 44, transparent=0)


scene, _, _ = picogame_game.setup()
width, height = picogame_game.screen()
half = height // 2
picogame_fx.Sky(scene, 0, 0, width, half, pg.rgb565(32, 40, 104), pg.rgb565(240, 168, 136))
picogame_fx.Sky(scene, 0, half, width, half, pg.rgb565(48, 44, 56), pg.rgb565(128, 116, 112))
player = picogame_walls.Walls(scene, MAZE, [pg.rgb565(*rgb) for rgb in WALLS])
player.x, player.y, player.angle = 6.5, 1.9, 108

orb_art = make_orb()
orbs = [player.add(pg.Sprite(orb_art)) for _ in ORBS]
for orb, place in zip(orbs, ORBS):
    orb.data = place
label = picogame_ui.SceneLabel(scene, pg, picogame_font.default_font(), 6, 4, 0xFFFF)
label.set("%d orbs to find" % len(orbs))

buttons = picogame_input.Buttons()
clock = picogame_clock.Clock(30)
while True:
    buttons.poll()
    player.angle += 4 * (buttons.is_pressed(buttons.RIGHT) - buttons.is_pressed(buttons.LEFT))
    player.move(0.1 * (buttons.is_pressed(buttons.UP) - buttons.is_pressed(buttons.DOWN)))
    player.update()
    for orb in orbs:
        x, y = orb.data
        player.place(orb, x, y)
        if abs(x - player.x) < 0.6 and abs(y - player.y) < 0.6:
            scene.remove(orb)
            orbs.remove(orb)
            label.set("%d left" % len(orbs) if orbs else "All found!")
    scene.refresh()
    clock.tick()
