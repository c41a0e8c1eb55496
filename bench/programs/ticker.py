"""Strings and a HUD: labels that change in every frame, and a bar that is drawn at once."""

import picogame as pg
import picogame_clock
import picogame_font
import picogame_game
import picogame_input
import picogame_ui

FONT = picogame_font.default_font()
WHITE, NAVY = pg.rgb565(255, 255, 255), pg.rgb565(16, 24, 64)
NEWS = "wheat is up, wool is down, and the ferry leaves at nine. "

scene, strip, _ = picogame_game.setup(background=pg.rgb565(0, 64, 48), top=16)
bar = picogame_ui.HudBar(pg, scene.display, strip, 0, 0, 320, 16, NAVY)
money = bar.label(FONT, 4, 2, WHITE)
prices = {"wheat": 12.5, "wool": 40.0, "salt": 3.25, "iron": 88.0}
rows = [picogame_ui.SceneLabel(scene, pg, FONT, 20, 40 + 20 * i, WHITE) for i in range(4)]
news = picogame_ui.SceneLabel(scene, pg, FONT, 20, 200, WHITE, NAVY)
buttons = picogame_input.Buttons()
clock = picogame_clock.Clock(30)
frame = 0
while True:
    buttons.poll()
    frame += 1
    for i, name in enumerate(sorted(prices)):
        if (frame + i) % 3 == 0:
            prices[name] *= 1.01 if frame // 20 % 2 else 0.99
        rows[i].set(f"{name.upper():8} {prices[name]:7.2f}")
    start = frame // 2 % len(NEWS)
    news.set((NEWS[start:] + NEWS[:start])[:30])
    if frame % 5 == 0:
        money.set("GOLD " + str(frame * 7) + "  DAY %02d" % (frame // 30))
        bar.draw()
    scene.refresh()
    clock.tick()
