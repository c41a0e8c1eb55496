"""A platformer with parallax: far things move slowly. LEFT and RIGHT run, A or UP jumps."""

import clouds_png
import coin_png
import fox_png
import hills_png
import picogame as pg
import picogame_clock
import picogame_game
import picogame_input
import picogame_sfx
import picogame_synth
import picogame_ui
import tiles_png

SPEED = 4  # all in pixels, for steps of 1/60 s
GRAVITY = 1
JUMP = -15
JUMP_CUT = -4  # letting go of the button ends the climb early
MAX_FALL = 12
JUMP_BUTTONS = picogame_input.A | picogame_input.UP

TILE = 24
TILES = ".=:;#*,"  # air, grass, earth, stony earth, block, bush and flowers, as in tiles.png
SOLID = bytes((0, 1, 1, 1, 1, 0, 0))
LEVEL = (  # P is the player and o is a coin
    "#..............................................#",
    "#.................o.o.................o........#",
    "#...........o....#####.......o.......###.......#",
    "#..........###..............###..............o.#",
    "#......o.................................o..,*.#",
    "#.....###..............o.........o......====.==#",
    "#...............*,....###.......,*......:;::.:;#",
    "#.P..,...*.....=====.....o..,..====..*.....o.::#",
    "===============:;::;===========::;:==========::=",
    "::;::::;:::;:::::;::::;::::;::::;:::::;::::;::;:",
)
LEVEL_WIDTH = len(LEVEL[0]) * TILE
STANDING, RUNNING, JUMPING = 0, 1, 5  # frames of fox.png; running takes four

scene, _, _ = picogame_game.setup(background=pg.rgb565(136, 200, 240))
width, _ = picogame_game.screen()
clouds = scene.add(pg.Tilemap(clouds_png.bitmap(pg), 1, 1, repeat_x=True), parallax=1 / 3)
clouds.move(0, 76)
hills = scene.add(pg.Tilemap(hills_png.bitmap(pg), 1, 1, repeat_x=True), parallax=1 / 2)
hills.move(0, 108)
ground = scene.add(pg.Tilemap(tiles_png.bitmap(pg), len(LEVEL[0]), len(LEVEL)))

coin_bitmap = coin_png.bitmap(pg)
coins: "list[pg.Sprite]" = []
for row, line in enumerate(LEVEL):
    for col, letter in enumerate(line):
        if letter == "P":
            body = [col * TILE + 4, row * TILE + 4, 16, 20]  # x, y, width, height
        elif letter == "o":
            coins.append(scene.add(pg.Sprite(coin_bitmap, col * TILE + 4, row * TILE + 4)))
        else:
            ground.set_tile(col, row, TILES.index(letter))

fox = scene.add(pg.Sprite(fox_png.bitmap(pg)))
fox.anchor = 0.5, 1
label = picogame_ui.SceneLabel(scene, pg, pg.FONT, 30, 6, pg.rgb565(24, 48, 96))
label.set(f"{len(coins)} coins to find")
buttons = picogame_input.Buttons()
sounds = picogame_sfx.Kit(picogame_synth.Synth())
clock = picogame_clock.Clock(60)
fall_speed = time = 0
on_ground = False
steps, steps_due = 1, 0.0

while True:
    buttons.poll()
    if buttons.just_pressed(JUMP_BUTTONS) and on_ground:
        fall_speed = JUMP
        sounds.jump()
    if buttons.just_released(JUMP_BUTTONS):
        fall_speed = max(fall_speed, JUMP_CUT)
    run = buttons.is_pressed(buttons.RIGHT) - buttons.is_pressed(buttons.LEFT)

    for _ in range(steps):
        time += 1
        fall_speed = min(fall_speed + GRAVITY, MAX_FALL)
        hits = ground.move_box(body, run * SPEED, fall_speed, SOLID)
        on_ground = bool(hits & pg.HIT_BOTTOM)
        if hits & (pg.HIT_TOP | pg.HIT_BOTTOM):
            fall_speed = 0

    fox.move(body[0] + body[2] // 2, body[1] + body[3])
    fox.frame = JUMPING if not on_ground else RUNNING + time // 4 % 4 if run else STANDING
    if run:
        fox.flip_x = run < 0

    for coin in reversed(coins):
        coin.frame = time // 8
        if fox.overlaps(coin, inset=2):
            coin.visible = False
            coins.remove(coin)
            label.set(f"{len(coins)} to go" if coins else "You found them all!")
            sounds.coin()

    camera_x = max(0, min(fox.x - width // 2, LEVEL_WIDTH - width))
    scene.set_view(-camera_x, 0)
    sounds.tick()
    scene.refresh()

    # One step a frame, or more where the panel cannot show 60 frames a second.
    steps_due += clock.tick() * 60
    steps = max(1, round(steps_due))
    steps_due -= steps
