"""After any calls, a panel shows what a fresh render of the same layers gives."""

from array import array

import picogame as pg
from hypothesis import given, settings
from hypothesis import strategies as st
from picogame._engine import VirtualDisplay

BACKGROUND = 0x4A29


class Pin:
    level = False

    def value(self, level):
        self.level = level


class Spi:
    """A machine.SPI that is wired to a virtual panel."""

    def __init__(self, glass):
        self.glass, self.dc = glass, Pin()

    def write(self, data):
        self.glass.feed(self.dc.level, data)


def open_display(kind, glass):
    if kind == "panel":
        spi = Spi(glass)
        return pg.Panel("st7789", spi, width=glass.width, height=glass.height, dc=spi.dc)
    modes = {"fast": {}, "rgb444": {"rgb444": True}, "scroll": {"scroll": True, "madctl": 0x60}}
    return glass if kind == "bare" else pg.Display(glass, **modes[kind])


class World:
    """Layers of every kind, and one random change after another."""

    def __init__(self, random, width, height):
        self.random, self.width, self.height = random, width, height
        self.buffers = []
        self.bitmaps = [self.bitmap(kind) for kind in (pg.RGB565, pg.PAL8, pg.PAL4, pg.MONO)]
        self.ground = pg.Tilemap(self.bitmap(pg.RGB565, None), 5, 4, repeat_x=True, repeat_y=True)
        self.tiles = pg.Tilemap(self.bitmaps[1], 9, 7)
        self.sprites = [pg.Sprite(bitmap, *self.point()) for bitmap in self.bitmaps]
        self.canvas = pg.Canvas(30, 20, transparent=0, buffer=self.buffer(30 * 20 * 2))
        self.particles = pg.Particles(20, size=2, gravity=0.3, fade=True)
        self.strip = pg.StripDraw(self.paint, *self.point(), 25, 9, always_dirty=False)
        self.verts = self.buffer(12)
        self.triangles = pg.Triangles(self.verts, self.buffer(2))
        self.movable = [self.tiles, self.canvas, *self.sprites]
        self.layers = [*self.movable, self.particles, self.strip, self.triangles]
        self.entries = [(self.ground, {})] + [(layer, {}) for layer in self.layers]

    def buffer(self, size):
        self.buffers.append(bytearray(self.random.randbytes(size)))
        return self.buffers[-1]

    def bitmap(self, kind, transparent=0):
        width, height = self.random.randint(3, 14), self.random.randint(3, 14)
        data, palette = self.buffer(2 * 3 * width * height), self.buffer(400)
        options = {"format": kind, "palette": palette, "frames": 3, "transparent": transparent}
        return pg.Bitmap(data, width, height, **options)

    def point(self):
        return self.random.randint(-15, self.width), self.random.randint(-15, self.height)

    def paint(self, view, x, y, width, height):
        view.line(-x, -y, self.width - x, self.height - y, 0xFFFF)

    def change(self, scene):
        random, number = self.random, self.random.randint
        sprite, color = random.choice(self.sprites), number(1, 0xFFFF)
        values = {
            "fx": random.uniform(-9, self.width),
            "scale": random.uniform(0.3, 3),
            "angle": random.choice((0, 90, number(-400, 400))),
            "anchor": (random.random(), 0.5),
            "bitmap": random.choice(self.bitmaps),
            **dict.fromkeys(("frame", "dither"), number(-2, 9)),
            **dict.fromkeys(("flash", "tint"), color),
            **dict.fromkeys(("visible", "flip_x", "transpose", "shadow"), number(0, 2)),
        }
        corner = number(-5, 30), number(-5, 20)
        view = scene.view
        random.choice(
            [
                lambda: setattr(sprite, *random.choice(list(values.items()))),
                lambda: random.choice(self.movable).move(*self.point()),
                lambda: self.tiles.tile(number(0, 9), number(0, 7), number(0, 3), flip_y=color & 1),
                lambda: self.canvas.fill_circle(*corner, number(0, 9), color),
                lambda: self.canvas.text(*corner, "Žít", color, pg.FONT),
                lambda: self.particles.emit(*self.point(), 5, 2, 4, color),
                self.particles.tick,
                lambda: setattr(self.strip, random.choice(("x", "y", "width")), number(-5, 40)),
                self.reshape,
                lambda: scene.set_view(view[0] + number(-9, 9), view[1]),
                lambda: scene.set_view(*self.point()),
                lambda: random.choice(self.buffers).extend(bytes(2000)),
                lambda: self.reorder(scene),
            ]
        )()

    def reshape(self):
        self.verts[:12] = array("h", [*self.point(), *self.point(), *self.point()]).tobytes()
        self.triangles.count = 1

    def reorder(self, scene):
        layer = self.random.choice(self.layers)
        places = [i for i, entry in enumerate(self.entries) if entry[0] is layer]
        if places and self.random.random() < 0.5:
            scene.remove(layer)
            del self.entries[places[0]]
        else:
            options = self.random.choice(({}, {"fixed": True}, {"parallax": (1 / 3, 2)}))
            self.entries.append((scene.add(layer, **options), options))

    def scene(self, display, *strips):
        scene = pg.Scene(display, *strips, background=BACKGROUND)
        for layer, options in self.entries:
            scene.add(layer, **options)
        return scene

    def fresh_picture(self, view):
        pixels = array("H", bytes(2 * self.width * self.height))
        scene = self.scene(pg.Framebuffer(pixels, self.width, self.height, native_rgb565=True))
        scene.set_view(*view)
        scene.refresh()
        return pixels.tobytes()


def masked(picture, mask):
    return int.from_bytes(picture, "little") & int.from_bytes(mask * (len(picture) // 2), "little")


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    random=st.randoms(use_true_random=True),
    kind=st.sampled_from(["bare", "fast", "rgb444", "scroll", "panel"]),
    size=st.tuples(st.integers(41, 90), st.integers(9, 40)),
    rows=st.integers(1, 9),
    strips=st.integers(1, 2),
)
def test_the_panel_shows_a_fresh_render(random, kind, size, rows, strips):
    width, height = (320, size[1]) if kind == "scroll" else size
    glass = VirtualDisplay(width=width, height=height)
    world = World(random, width, height)
    buffers = [bytearray(2 * width * rows) for _ in range(strips)]
    scene = world.scene(open_display(kind, glass), *buffers)
    mask = b"\x9e\xf7" if kind == "rgb444" else b"\xff\xff"
    for _ in range(20):
        for _ in range(random.randint(0, 4)):
            world.change(scene)
        scene.refresh()
        right = masked(glass.picture(), mask) == masked(world.fresh_picture(scene.view), mask)
        assert right
    assert glass.fault is None
