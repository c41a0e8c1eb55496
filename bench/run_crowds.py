"""Times crowds, their hits and a distance field on a PicoPad, beside the same work in Python.

Copy it to the drive as code.py. Each interval of GPIO22 is one frame's work outside `refresh`,
which runs between them, so that the flash cache is as cold as in a game.
"""

import random

import board
import digitalio
import picogame as pg

FRAMES = 8
WIDTH, HEIGHT = 320, 240
SCREEN = 0, 0, WIDTH, HEIGHT

marker = digitalio.DigitalInOut(board.GP22)
marker.switch_to_output(False)
board.DISPLAY.auto_refresh = False
board.DISPLAY.root_group = None
scene = pg.Scene(pg.Display(board.DISPLAY), bytearray(5120), bytearray(5120))
random.seed(1)


def square(side):
    return pg.Bitmap(b"\xff" * (2 * side * side), side, side)


def measure(name, work):
    print("@", name, FRAMES)
    for _ in range(FRAMES):
        scene.refresh()
        marker.value = True
        work()
        marker.value = False


def scatter(crowd, x_range, y_range, speed):
    for sprite in crowd.sprites:
        sprite.visible = False
    for _ in crowd.sprites:
        vx, vy = random.choice((-speed, speed)), random.choice((-speed, speed))
        crowd.spawn(random.randrange(x_range), random.randrange(y_range), vx, vy).data = [vx, vy]


def on_hit(bullet, ball):
    pass


def native():
    balls.tick()
    bullets.tick()
    bullets.hits(balls, on_hit)


def plain():
    for sprite in everyone:
        speed = sprite.data
        x, y = sprite.x + speed[0], sprite.y + speed[1]
        if not 0 <= x <= WIDTH - 8:
            speed[0] = -speed[0]
        if not 0 <= y <= HEIGHT - 8:
            speed[1] = -speed[1]
        sprite.move(x, y)
    targets = balls.sprites
    for bullet in bullets.sprites:
        for ball in targets:
            if bullet.overlaps(ball):
                on_hit(bullet, ball)


def chase():
    for sprite in bullets.sprites:
        field.chase(sprite, 1.5)


def look():
    for sprite in bullets.sprites:
        field.sees(sprite, (164, 124))


large, small = square(8), square(2)
balls = pg.Crowd([scene.add(pg.Sprite(large)) for _ in range(200)], SCREEN)
bullets = pg.Crowd([scene.add(pg.Sprite(small)) for _ in range(32)], SCREEN)
everyone = balls.sprites + bullets.sprites
scatter(balls, WIDTH - 8, HEIGHT - 8, 2)
scatter(bullets, WIDTH - 8, HEIGHT - 8, 4)
measure("nothing", lambda: None)
measure("crowds", native)
measure("plain_python", plain)
measure("tick_200", balls.tick)
measure("hits_32_200", lambda: bullets.hits(balls))
measure("hits_1_200", lambda: balls.hits(everyone[-1]))
measure("hits_within_200", lambda: balls.hits(balls))
measure("pixels_8x8", lambda: pg.collide_pixels(everyone[0], everyone[0]))

world = pg.Tilemap(large, 40, 30)
world.load(bytes(random.randrange(8) == 0 for _ in range(40 * 30)))
world.set_tile(20, 15, 0)
field = pg.Field(world, 8, 8, b"\0\1")
measure("field_40x30", lambda: field.aim((164, 124)))
measure("chase_32", chase)
measure("sees_32", look)
walled = pg.Crowd(balls.sprites, SCREEN, tilemap=world)
scatter(walled, WIDTH - 8, HEIGHT - 8, 2)
measure("tick_200_walls", walled.tick)
world.fill(0)
measure("field_40x30_open", lambda: field.aim((164, 124)))
scatter(balls, 1, 20000, 0)
scatter(bullets, 1, 20000, 0)
measure("hits_in_a_column", lambda: bullets.hits(balls))
