"""Music, a kit of effects and a keyboard of notes, with a bar that jumps for each."""

import picogame as pg
import picogame_clock
import picogame_game
import picogame_sfx
import picogame_shapes
import picogame_synth

TUNES = ("C4 E4 G4 E4 A4 G4 E4 . D4 F4 A4 F4 G4 . C4 .", "A3 . C4 D4 E4 . D4 C4 B3 . G3 . A3 . . .")

scene, _, _ = picogame_game.setup(background=pg.rgb565(30, 10, 40))
synth = picogame_synth.Synth()
kit = picogame_sfx.Kit(synth)
tracks = [picogame_synth.melody(tune, 180, picogame_synth.TRIANGLE) for tune in TUNES]
keys = [picogame_synth.note(48 + i, picogame_synth.SINE, amplitude=0.3) for i in range(24)]
effects = [kit.coin, kit.jump, kit.zap, kit.boom]
bar = picogame_shapes.rect(10, 40, pg.rgb565(250, 180, 60))
bars = [scene.add(pg.Sprite(bar, 16 + 12 * i, 180)) for i in range(len(keys))]

clock = picogame_clock.Clock(30)
frame = key = 0
while True:
    if frame % 240 == 0:
        synth.music(tracks[frame // 240 % 2])
    if frame % 20 == 10:
        effects[frame // 20 % 4]()
    if frame % 6 == 0:
        synth.release(keys[key])
        key = (key + 7) % len(keys)
        synth.press(keys[key])
        bars[key].y = 100
    for each in bars:
        if each.y < 180:
            each.y += 4
    kit.tick()
    frame += 1
    scene.refresh()
    clock.tick()
