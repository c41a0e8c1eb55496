"""Values that outlast the power. A earns a coin, B saves, and X starts again from nothing."""

import coin_png
import picogame as pg
import picogame_clock
import picogame_font
import picogame_game
import picogame_input
import picogame_save
import picogame_ui

FONT = picogame_font.default_font()

# Each value has a struct code and a default: "I" holds 0 to 4,294,967,295.
purse = picogame_save.Save("saving example", {"coins": ("I", 0)})
values = purse.load()

scene, _, _ = picogame_game.setup(background=pg.rgb565(24, 48, 96))
coin = scene.add(pg.Sprite(coin_png.bitmap(pg), 100, 80))
coin.scale = 3
count = picogame_ui.SceneLabel(scene, pg, FONT, 160, 80, pg.rgb565(248, 204, 64), scale=4)
status = picogame_ui.SceneLabel(scene, pg, FONT, 100, 144, pg.rgb565(248, 248, 240))
status.set("A earns a coin")

buttons = picogame_input.Buttons()
clock = picogame_clock.Clock(30)
while True:
    buttons.poll()
    if buttons.just_pressed(buttons.A):
        values["coins"] += 1
        coin.frame += 1
        status.set("Not saved yet: press B")
    if buttons.just_pressed(buttons.B):
        purse.save(values)  # flash memory wears out, so save now and then, not every frame
        status.set("Saved. X forgets it")
    if buttons.just_pressed(buttons.X):
        purse.reset()
        values = purse.load()
        status.set("Forgotten")
    count.set(values["coins"])
    scene.refresh()
    clock.tick()
