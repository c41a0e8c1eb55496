"""A maze on a 128x64 OLED, for MicroPython: walk to the flag.

The stick walks, A moves the flag, B moves the hero and SELECT quits.

Wiring, for an ESP32:
    SSD1306   SCL to GPIO22, SDA to GPIO21; I2C address 0x3C
    stick     X to GPIO39 (3.3 V when pushed left), Y to GPIO36 (0 V when pushed up)
    A, B      from GPIO32 and GPIO33 to 3.3 V
    SELECT    from GPIO34 to ground, with 10 kOhm to 3.3 V: that pin has no pull-up of its own
    speaker   GPIO25, which is a DAC, through an amplifier
"""

import random

import flag_png
import hero_png
import machine
import picogame as pg
import picogame_beep
import picogame_clock
import picogame_game
import picogame_stick
import tiles_png
from picogame_input import DOWN, LEFT, RIGHT, SELECT, UP, A, B, Buttons

COLS, ROWS, CELL = 16, 8, 8
MAZE = (  # one bit a cell; 1 is a wall
    0b0000100000100001,
    0b0110101110101100,
    0b0100001000000110,
    0b0101111011110010,
    0b0001000010000000,
    0b1101011010111011,
    0b0000010000100000,
    0b0111010111101110,
)
STEPS = (UP, 0, -1), (DOWN, 0, 1), (LEFT, -1, 0), (RIGHT, 1, 0)  # in the order of hero.png


def is_free(col: int, row: int) -> bool:
    return 0 <= col < COLS and 0 <= row < ROWS and not MAZE[row] >> (COLS - 1 - col) & 1


def place_at_random(sprite: pg.Sprite) -> None:
    """Move to a free cell that has neither the hero nor the flag in it."""
    while True:
        col, row = random.randrange(COLS), random.randrange(ROWS)
        place = col * CELL, row * CELL
        if is_free(col, row) and place not in ((hero.x, hero.y), (flag.x, flag.y)):
            sprite.move(*place)
            return


def walk(across: int, down: int) -> None:
    if not is_free(hero.x // CELL + across, hero.y // CELL + down):
        speaker.beep(330, 20)
        return
    hero.move(hero.x + across * CELL, hero.y + down * CELL)
    if (hero.x, hero.y) == (flag.x, flag.y):
        speaker.beep(1320, 60)
        place_at_random(flag)


i2c = machine.I2C(0, scl=machine.Pin(22), sda=machine.Pin(21), freq=400_000)
scene, _, _ = picogame_game.setup(pg.Panel("ssd1306", i2c))
stick = picogame_stick.Stick(39, 36, invert_x=True)
buttons = Buttons(((32, A, "down"), (33, B, "down"), (34, SELECT, "up")), sources=[stick])
speaker = picogame_beep.Beeper(25, dac=True)
clock = picogame_clock.Clock(30)

walls = scene.add(pg.Tilemap(tiles_png.bitmap(pg), COLS, ROWS))
walls.load(bytes([not is_free(col, row) for row in range(ROWS) for col in range(COLS)]))
flag = scene.add(pg.Sprite(flag_png.bitmap(pg)))
hero = scene.add(pg.Sprite(hero_png.bitmap(pg), frame=1))
place_at_random(flag)
place_at_random(hero)

while not buttons.poll() & SELECT:
    if buttons.just_pressed(A):
        place_at_random(flag)
    if buttons.just_pressed(B):
        place_at_random(hero)
    for facing, (button, across, down) in enumerate(STEPS):
        if buttons.repeat(button, delay=3, interval=3):
            hero.frame = facing
            walk(across, down)
    scene.refresh()
    clock.tick()

for layer in walls, flag, hero:  # a picture left on an OLED burns in
    scene.remove(layer)
scene.refresh()
