"""Catch the gems. LEFT and RIGHT walk; a missed gem starts the count again."""

# mypy: disable-error-code=import-not-found
import random

import gem  # art/gem.png
import hero  # art/hero.png
import picogame as pg
import picogame_clock
import picogame_game
import picogame_input
import picogame_ui
import terminalio

scene, _, _ = picogame_game.setup(background=pg.rgb565(32, 36, 72))
width, height = picogame_game.screen()
buttons = picogame_input.Buttons()
clock = picogame_clock.Clock(30)

# Pixels a frame. A small screen takes as long to cross as a large one.
WALK_SPEED = width / 64
FALL_SPEED = height / 120

player = scene.add(pg.Sprite(hero.bitmap(pg), width // 2, height - hero.HEIGHT))
prize = scene.add(pg.Sprite(gem.bitmap(pg), width // 2, 0))
label = picogame_ui.SceneLabel(scene, pg, terminalio.FONT, 4, 4, pg.rgb565(255, 255, 255))
label.set("Catch gems!")
score = 0
frame = 0

while True:
    buttons.poll()
    frame += 1

    direction = buttons.is_pressed(buttons.RIGHT) - buttons.is_pressed(buttons.LEFT)
    if direction:
        player.fx = min(max(player.fx + direction * WALK_SPEED, 0), width - hero.WIDTH)
        player.flip_x = direction < 0
        player.frame = frame // 4 % hero.FRAMES

    prize.fy += FALL_SPEED * (1 + score / 10)
    prize.frame = frame // 4 % gem.FRAMES
    caught = player.overlaps(prize)
    if caught or prize.y > height:
        score = score + 1 if caught else 0
        label.set(f"Gems: {score}")
        prize.move(random.randrange(width - gem.WIDTH), -gem.HEIGHT)

    scene.refresh()
    clock.tick()
