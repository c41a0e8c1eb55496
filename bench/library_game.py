"""For library_time.py: makes each per-frame library call as a game would, between refreshes."""

import picogame as pg
import picogame_anim
import picogame_clock
import picogame_font
import picogame_fx
import picogame_game
import picogame_input
import picogame_math
import picogame_pool
import picogame_rand
import picogame_sfx
import picogame_shapes
import picogame_synth
import picogame_tiles
import picogame_ui

scene, buffer, _ = picogame_game.setup(top=16)
font = picogame_font.default_font()
art = picogame_shapes.color_frames(12, 12, (0xFFFF, 0xF8))
pool = picogame_pool.Pool(scene, art, 24)
hero = picogame_anim.AnimatedSprite(scene.add(pg.Sprite(art)), {"walk": ((0, 1), 8, True)})
ground, flags = pg.Tilemap(art, 20, 20), picogame_tiles.TileFlags({1: 1}, 12)
score = picogame_ui.SceneLabel(scene, pg, font, 0, 20, 0xFFFF)
bar = picogame_ui.HudBar(pg, scene.display, buffer, 0, 0, 320, 16, 0)
lives = bar.label(font, 2, 2, 0xFFFF)
bar.label(font, 200, 2, 0xFFFF, "LEVEL 1")
plain = picogame_font.Label(pg, font, 100, 2, 0xFFFF, 0)
box = picogame_ui.SceneBox(scene, pg, font, 10, 180, 300, 50, 0xFFFF, 0)
menu = picogame_ui.SceneMenu(scene, pg, font, 0, 40, ("Play", "Quit"), 0xFFFF, 0)
menu.show()
cursor = picogame_ui.GridCursor(8, 8)
camera, shake = picogame_fx.Camera(scene, 320, 240, 0.2, 640, 480), picogame_fx.Shake(scene)
fade, tween = picogame_fx.Fade(scene, 320, 240), picogame_fx.Tween()
flash, negative = picogame_fx.Flash(hero.sprite), picogame_fx.InvertFlash(scene.display)
rng, coyote = picogame_rand.Rand(1), picogame_input.Timer(5)
kit = picogame_sfx.Kit(picogame_synth.Synth())
buttons, clock = picogame_input.Buttons(), picogame_clock.Clock()

frame, dt = 0, 0.0
while True:
    frame += 1
    buttons.poll()
    across = buttons.is_pressed(buttons.RIGHT) - buttons.is_pressed(buttons.LEFT)
    coyote.feed(buttons.just_pressed(buttons.A) or flags.at_px(ground, frame, 30, 0))
    hero.sprite.x = picogame_math.wrap(picogame_math.clamp(frame + across, 0, 999), 0, 300)
    hero.play("walk")
    hero.tick(dt)
    if frame % 3 == 0 and (shot := pool.spawn()):
        shot.move(rng.below(300), rng.randint(20, 200))
    if rng.chance(0.5) and pool.count() > 12:
        pool.free(rng.choice(pool.items))
    if frame % 60 == 0:
        shake.add(0.5)
        flash.hit(0xFFFF)
        tween.to(frame)
        kit.coin()
    elif frame % 20 == 0:
        kit.hit()
    score.set("SCORE %d" % (frame // 10))
    lives.set("LIVES %d" % (frame // 20))
    plain.set(frame // 20)
    if frame % 20 == 0:
        bar.draw()
        plain.draw(scene.display, buffer)
    box.show(("The keeper lifts his lantern.", "Page %d" % (frame // 30)))
    menu.tick(buttons)
    cursor.tick(buttons)
    camera.follow(hero.sprite.x, 100).apply(shake)
    fade.tick()
    tween.tick()
    flash.tick()
    negative.tick()
    kit.tick()
    scene.refresh()
    dt = clock.tick()
