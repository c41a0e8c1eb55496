"""One flat script with sound: a gun that fires by itself, pools, particles and samples."""

import gc
import random

import picogame as pg
import picogame_audio
import picogame_clock
import picogame_game
import picogame_input
import picogame_pool
import picogame_shapes

scene, _, _ = picogame_game.setup(background=pg.rgb565(0, 0, 24))
gun = scene.add(pg.Sprite(picogame_shapes.rect(16, 8, pg.rgb565(0, 255, 0)), 152, 225))
shots = picogame_pool.Pool(scene, picogame_shapes.rect(2, 6, pg.rgb565(255, 255, 0)), 6)
rocks = picogame_pool.Pool(scene, picogame_shapes.circle(18, pg.rgb565(160, 120, 90)), 10)
sparks = scene.add(pg.Particles(96, size=2, gravity=0.1))
audio = picogame_audio.Audio()
audio.music(picogame_audio.tone(110, 100))
pew = picogame_audio.tone(880, 150)
buttons = picogame_input.Buttons()
clock = picogame_clock.Clock(40)
frame = score = 0
while True:
    buttons.poll()
    frame += 1
    if buttons.is_pressed(buttons.LEFT) or frame // 50 % 2:
        gun.x -= 3
    else:
        gun.x += 3
    if frame % 6 == 0:
        shot = shots.spawn()
        if shot:
            shot.move(gun.x + 7, 220)
            audio.sfx(pew)
    rock = rocks.spawn()
    if rock:
        rock.move(150 + frame * 61 % 150, frame * 17 % 60)
    for rock in rocks.items:
        if not rock.visible:
            continue
        rock.fy += 1.5
        rock.fx += random.uniform(-0.5, 0.5)
        if rock.y > 240:
            rocks.free(rock)
    for shot in shots.items:
        if shot.visible:
            shot.y -= 7
            for rock in rocks.items:
                if rock.visible and shot.overlaps(rock):
                    sparks.emit(rock.x + 9, rock.y + 9, 16, 3, 20, pg.rgb565(255, 160, 0))
                    rocks.free(rock)
                    shots.free(shot)
                    score += 10
            if shot.y < 0:
                shots.free(shot)
    if frame % 30 == 0:
        gc.collect()
    sparks.tick()
    scene.refresh()
    clock.tick()
