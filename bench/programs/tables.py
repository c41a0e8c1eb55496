"""A shooter's attack waves, driven by tables: tuples, arrays, floats and named records."""

import array
import math
from collections import namedtuple

import picogame as pg
import picogame_clock
import picogame_game
import picogame_shapes

Kind = namedtuple("Kind", ("size", "color", "score", "sway"))
KINDS = {
    "drone": Kind(10, pg.rgb565(200, 200, 220), 10, 0.5),
    "diver": Kind(12, pg.rgb565(240, 120, 60), 25, 1.5),
    "bomber": Kind(18, pg.rgb565(120, 200, 90), 50, 0.25),
    "mine": Kind(8, pg.rgb565(240, 60, 90), 5, 0.0),
}
# When, what, where, how fast
WAVES = (
    (0, "diver", 278, 0.9),
    (20, "bomber", 242, 2.5),
    (40, "drone", 6, 2.0),
    (60, "bomber", 282, 1.2),
    (80, "diver", 240, 2.2),
    (100, "mine", 203, 2.5),
    (120, "diver", 118, 2.5),
    (140, "diver", 267, 1.7),
    (160, "drone", 32, 1.0),
    (180, "drone", 154, 2.9),
    (200, "drone", 137, 2.0),
    (220, "mine", 218, 1.7),
    (240, "mine", 68, 1.6),
    (260, "drone", 18, 0.9),
    (280, "mine", 111, 1.3),
    (300, "mine", 154, 1.8),
    (320, "mine", 293, 1.6),
    (340, "mine", 299, 1.2),
    (360, "bomber", 14, 1.3),
    (380, "diver", 167, 2.2),
    (400, "drone", 108, 2.5),
    (420, "bomber", 145, 0.8),
    (440, "drone", 246, 2.5),
    (460, "mine", 45, 1.6),
    (480, "drone", 210, 0.9),
    (500, "drone", 150, 1.8),
    (520, "mine", 60, 0.6),
    (540, "drone", 193, 2.7),
    (560, "bomber", 282, 1.3),
    (580, "diver", 18, 1.4),
    (600, "drone", 39, 0.8),
    (620, "drone", 101, 1.8),
    (640, "bomber", 134, 0.9),
    (660, "drone", 173, 1.5),
    (680, "bomber", 70, 1.7),
    (700, "mine", 235, 2.1),
    (720, "mine", 286, 0.8),
    (740, "bomber", 220, 2.5),
    (760, "diver", 154, 1.8),
    (780, "bomber", 266, 1.4),
)
SINE = [math.sin(i * math.pi / 180) for i in range(360)]
EASE = tuple(t * t * (3 - 2 * t) for t in (i / 255 for i in range(256)))
DISTANCE = array.array("H", (int(math.sqrt(x * x + y * y)) for y in range(48) for x in range(48)))
PATHS = [[(t * 4, int(40 * SINE[t * turns % 360])) for t in range(60)] for turns in range(3, 9)]
COLORS = [pg.rgb565(i, 255 - i, 128) for i in range(256)]
LEVEL = bytearray(200 * 30)
SEEDS = [0x9E3779B9 * i & 0xFFFFFFFF for i in range(1, 65)]

scene, _, _ = picogame_game.setup(background=pg.rgb565(8, 8, 32))
pictures = {name: picogame_shapes.circle(kind.size, kind.color) for name, kind in KINDS.items()}
ships = [scene.add(pg.Sprite(pictures[name], x, -20)) for _, name, x, _ in WAVES]
clock = picogame_clock.Clock(30)
frame = 0
while True:
    frame += 1
    for ship, (start, name, x, speed) in zip(ships, WAVES):
        age = (frame + start) % 400
        if age < 130:
            sway = KINDS[name].sway * PATHS[start % 6][age % 60][1]
            ship.move(int(x + sway), int(age * speed * EASE[age + 125]) - 20)
    scene.refresh()
    clock.tick()
