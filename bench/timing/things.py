"""What the statements of operations.py work on. It runs on the board and in the simulator."""

import gc
import math  # noqa: F401 (the statements use these four)
import random
import sys  # noqa: F401
import time  # noqa: F401
from array import array

import audiocore
import audiomixer
import audiopwmio
import board
import digitalio
import picogame as pg
import picogame_game
import supervisor  # noqa: F401
import synthio
import terminalio

RUNS = []
GLOBAL = 1
i, j, f, g, huge = 1234, 17, 3.25, 1.5, 1 << 40
pair, few, many, word = (1, 2), [3, 1, 2], [k * 37 % 64 for k in range(64)], "sixteen letters."
table, data = {"x": 1, "y": 2, "hp": 3}, bytearray(1024)
words, shorts, members = ["ab"] * 3, array("h", range(64)), {1, 2}


class Thing:
    A = B = C = D = 1

    def __init__(self):
        self.x = 1


class Guarded:
    @property
    def twice(self):
        return 2


class Empty:
    pass


def nothing(a=0, b=0):
    pass


def endless():
    while True:
        yield 1


thing, full, guarded, stream = Thing(), Thing(), Guarded(), endless()
half, kept, places = bytes(512), None, {(k // 10, k % 10) for k in range(100)}
random.seed(1)
for k in range(22):
    setattr(full, "member%d" % k, k)

scene, _, _ = picogame_game.setup()
palette = array("H", range(0, 64000, 4000))
pixels = bytearray(k % 7 for k in range(1024))
bitmap = pg.Bitmap(pixels, 32, 32, format=pg.PAL8, palette=palette, transparent=0)
sprite, other = pg.Sprite(bitmap, 10, 10), pg.Sprite(bitmap, 20, 20)
dot = scene.add(pg.Sprite(pg.Bitmap(pixels, 4, 4, format=pg.PAL8, palette=palette), 8, 8))
canvas, tiles, sparks = pg.Canvas(128, 64), pg.Tilemap(bitmap, 20, 15), pg.Particles(512)
alive = pg.Particles(40)
alive.emit(100, 100, 40, 1, 30000)
lone, field = pg.Crowd([other]), pg.Field(tiles, 32, 32)
field.aim(dot)
swarm = pg.Crowd([pg.Sprite(dot.bitmap, k * 37 % 300, k * 7) for k in range(32)])
walled = pg.Crowd(swarm.sprites, (0, 0, 320, 240), tilemap=tiles)
for member in walled.sprites:
    walled.steer(member, 2, 2)
walls = bytes(k < 8 or k > 55 or k % 8 in (0, 7) for k in range(64))
columns, depths = [array("H", [0] * 64) for _ in range(3)], array("i", [1 << 16] * 192)
edges, verts = array("H", [4] * 64), array("h", [0, -9, 5, -9, 5, -4] * 16)
far = array("i", [1 << 22] * 64)
lens = array("i", [v << 16 for v in (0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 200, 160, 120, 0)])
cloud = array("i", [(k * 37 % 11 + 4 * (k % 3 == 2)) << 16 for k in range(96)])
faces, mesh = array("H", [k * k // 7 % 32 for k in range(192)]), array("h", range(384))
font = terminalio.FONT
scene.refresh()

output = audiopwmio.PWMAudioOut(board.AUDIO)
mixer = audiomixer.Mixer(voice_count=2, channel_count=1, sample_rate=22050, buffer_size=2048)
sample = audiocore.RawSample(array("h", range(1000)), sample_rate=22050)
synth = synthio.Synthesizer(sample_rate=22050)
wave, fade = array("h", range(256)), synthio.Envelope(sustain_level=0.5)
notes = [synthio.Note(440 + k, waveform=wave, envelope=fade) for k in range(3)]
muffled = synthio.Note(220, filter=synthio.Biquad(synthio.FilterMode.LOW_PASS, 900))
marker = digitalio.DigitalInOut(board.GP22)
marker.switch_to_output(False)


def measure():
    """The last two runs of each start with a flash cache that holds nothing of use."""
    import memorymap

    flash = memorymap.AddressRange(start=0x100F0000, length=16384)
    for number, (prepare, run) in enumerate(RUNS):
        prepare()
        gc.collect()
        for name, turns in ("first", 1), ("many", 8), ("none", 0), ("one", 1):
            if name in ("none", "one"):
                for at in range(0, 16384, 4096):
                    flash[at : at + 4096]
            run(turns)
            print("@ %d.%s 1" % (number, name))
