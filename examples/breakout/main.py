"""Breakout: clear the wall, catch the gifts, and keep the ball in play.

LEFT and RIGHT move the paddle and A serves. court.py has the rules, wall.py the bricks,
and hud.py all that surrounds them.
"""

import picogame_clock
import picogame_game
import picogame_input
import picogame_save
import picogame_sfx
import picogame_synth
from court import Court
from hud import Hud, add_scenery

TUNE = """
    A3 . A4 E4 . A3 C5 B4   F3 . F4 C4 . F3 A4 G4
    C4 . C5 G4 . C4 E5 D5   G3 . G4 D4 . B4 G4 E4
"""

scene, _, _ = picogame_game.setup(strip_h=4)  # half the usual strips, which saves 5 KB
add_scenery(scene)
synth = picogame_synth.Synth(music_level=0.2)
synth.music(picogame_synth.melody(TUNE, 280, picogame_synth.TRIANGLE))
court = Court(scene, picogame_sfx.Kit(synth))
records = picogame_save.Save("breakout", {"best": ("I", 0)})
hud = Hud(scene, records.load()["best"])
buttons = picogame_input.Buttons()
clock = picogame_clock.Clock(30)

while True:
    buttons.poll()
    if court.lives:
        court.play(buttons)
        if not court.lives:
            hud.show_game_over()
            if hud.best > records.load()["best"]:
                records.save({"best": hud.best})
    elif buttons.just_pressed(buttons.A):
        hud.hide_banner()
        court.start()
    court.sparks.tick()
    hud.show(court)
    synth.tick()
    scene.refresh()
    clock.tick()
