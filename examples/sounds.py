"""Sounds that overlap: hold any buttons together to play a chord over the music."""

import picogame as pg
import picogame_clock
import picogame_font
import picogame_game
import picogame_input
import picogame_synth
import picogame_ui
import slime_png

FONT = picogame_font.default_font()
KEYS = ("LEFT", 60), ("DOWN", 64), ("UP", 67), ("RIGHT", 69), ("B", 72), ("A", 76)  # MIDI notes

scene, _, _ = picogame_game.setup(background=pg.rgb565(64, 36, 96))
width, height = picogame_game.screen()
synth = picogame_synth.Synth()  # silent, and harmless, on a board without a speaker
synth.music(picogame_synth.melody("C4 . G3 . A3 . G3 E4", 200, picogame_synth.TRIANGLE))

slime = slime_png.bitmap(pg)
choir = []
for i, (name, pitch) in enumerate(KEYS):
    x = width * (2 * i + 1) // (2 * len(KEYS))
    singer = scene.add(pg.Sprite(slime, x, height // 2))
    singer.anchor, singer.scale = (0.5, 1), 2
    left = x - picogame_ui.text_width(FONT, name) // 2
    picogame_ui.SceneLabel(scene, pg, FONT, left, height // 2, pg.rgb565(248, 240, 152)).set(name)
    note = picogame_synth.note(pitch, picogame_synth.SINE, sustain=0.7, release=0.4, amplitude=0.3)
    choir.append((picogame_input.NAMES[name], singer, note))

buttons = picogame_input.Buttons()
clock = picogame_clock.Clock(30)
while True:
    buttons.poll()
    for button, singer, note in choir:
        if buttons.just_pressed(button):
            synth.press(note)
        if buttons.just_released(button):
            synth.release(note)
        singer.frame = 1 if buttons.is_pressed(button) else 3
    scene.refresh()
    clock.tick()
