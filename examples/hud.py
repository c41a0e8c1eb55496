"""Text on the screen: labels and a message box. A scores, and B opens and shuts the box."""

import coin_png
import picogame as pg
import picogame_clock
import picogame_font
import picogame_game
import picogame_input
import picogame_ui

FONT = picogame_font.default_font()
WHITE = pg.rgb565(248, 248, 240)
GOLD = pg.rgb565(248, 204, 64)
NAVY = pg.rgb565(24, 28, 64)
MESSAGE = "A scores and B shuts this box. The font has accents too: café, señor, Grüße, kůň."

scene, _, _ = picogame_game.setup(background=pg.rgb565(32, 112, 168))
width, height = picogame_game.screen()
coin = scene.add(pg.Sprite(coin_png.bitmap(pg), 8, 12))
score_label = picogame_ui.SceneLabel(scene, pg, FONT, 30, 8, GOLD, scale=2)
time_label = picogame_ui.SceneLabel(scene, pg, FONT, width - 8, 14, WHITE, NAVY)
time_label.sprite.anchor = 1, 0  # its right edge stays put as the text grows
box = picogame_ui.SceneBox(
    scene, pg, FONT, 16, height - 66, width - 32, 50, WHITE, NAVY, border=(WHITE, WHITE)
)
lines = picogame_ui.wrap(MESSAGE, (width - 48) // 6)
box.show(lines)
box_is_open = True

buttons = picogame_input.Buttons()
clock = picogame_clock.Clock(30)
score = 0
seconds = 0.0
while True:
    buttons.poll()
    if buttons.repeat(buttons.A):
        score += 10
    if buttons.just_pressed(buttons.B):
        box_is_open = not box_is_open
        if box_is_open:
            box.show(lines)
        else:
            box.hide()

    score_label.set(f"{score:05}")  # the same text again redraws nothing
    time_label.set(f" {int(seconds)} s ")
    coin.frame = int(seconds * 8)
    scene.refresh()
    seconds += clock.tick()
