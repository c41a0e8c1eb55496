"""Submarine: rescue divers, torpedo sharks, and come up for air.

The D-pad steers and A fires. dive.py has the rules, sea.py the scenery and hud.py the gauges.
"""

import picogame as pg
import picogame_clock
import picogame_game
import picogame_input
import picogame_save
import picogame_sfx
import picogame_synth
from dive import Dive
from hud import Hud
from sea import Sea

TUNE = """
    D4 A4 D5 A4 F5 -  E5 D5   A#3 F4 A#4 F4 D5 -  C5 A#4
    F4 A4 C5 A4 G5 -  F5 E5   C4  G4 C5  G4 E5 -  -  .
    D4 A4 D5 A4 F5 -  G5 A5   A#3 F4 A#4 D5 G5 -  F5 D5
    G4 A#4 D5 G5 F5 - E5 D5   A3  E4 A4 C#5 E5 -  -  .
"""

scene, _, _ = picogame_game.setup(strip_h=4, background=pg.rgb565(16, 16, 40))
buttons = picogame_input.Buttons()
clock = picogame_clock.Clock(30)
synth = picogame_synth.Synth(music_level=0.25)
sounds = picogame_sfx.Kit(synth)
music = picogame_synth.melody(TUNE, 220, picogame_synth.TRIANGLE)
save = picogame_save.Save("submarine", {"best": ("I", 0)})
best = save.load()["best"]

sea = Sea(scene)  # each is drawn over the one before
dive = Dive(scene, sounds)
hud = Hud(scene)


def next_frame() -> None:
    sea.tick()
    dive.move_everything()
    hud.show(dive, best)
    sounds.tick()
    scene.refresh()
    clock.tick()
    buttons.poll()


def wait_for_a() -> None:
    while not buttons.just_pressed(buttons.A):
        next_frame()


hud.show_title()
synth.music(music)
wait_for_a()

while True:
    hud.hide_banner()
    dive.start()
    while dive.lives:
        dive.play(buttons)
        next_frame()

    synth.stop_music()
    hud.show_game_over(record=dive.score > best)
    if dive.score > best:
        best = dive.score
        save.save({"best": best})
    for _ in range(30):  # a thumb that is still firing must not start the next game
        next_frame()
    wait_for_a()
    synth.music(music)
