"""What the portable tests share. They need only `picogame`, and run on any interpreter or board."""

import gc

import picogame as pg

RED, GREEN, BLUE, WHITE = 0x00F8, 0xE007, 0x1F00, 0xFFFF
NAN, INFINITY = float("nan"), float("inf")


def same(got, wanted):
    assert got == wanted, "%r is not %r" % (got, wanted)


def raises(kind, function, *arguments, **keywords):
    """Returns the exception."""
    try:
        function(*arguments, **keywords)
    except kind as error:
        return error
    raise AssertionError("no %s for %r %r" % (kind.__name__, arguments, keywords))


def square(color=RED, size=8):
    return pg.Bitmap(bytes((color & 255, color >> 8)) * (size * size), size, size)


def counting(width=8, height=8):
    """RGB565 data whose pixels are 1, 2, 3 and so on."""
    data = bytearray(2 * width * height)
    for i in range(width * height):
        data[2 * i] = (i + 1) & 255
        data[2 * i + 1] = (i + 1) >> 8
    return data


def shrink(buffer, size):
    buffer[size:] = b""


def move_away(buffer):
    """Grows a bytearray until it has to move, and soils the memory that it left."""
    size = len(buffer)
    neighbour = bytearray(size)
    buffer.extend(bytes(2 * size + 600))
    gc.collect()
    return neighbour, [bytearray(b"\xaa" * size) for _ in range(3)]


class Screen:
    """A scene on a Framebuffer."""

    def __init__(self, *layers, width=64, height=48, **options):
        self.width, self.height = width, height
        self.buffer = bytearray(2 * width * height)
        self.target = pg.Framebuffer(self.buffer, width, height)
        self.scene = pg.Scene(self.target, **options)
        self.scene.add_all(layers)

    def show(self):
        self.scene.refresh()
        return self

    def pixel(self, x, y):
        at = 2 * (y * self.width + x)
        return self.buffer[at] | self.buffer[at + 1] << 8

    def pixels(self):
        for y in range(self.height):
            for x in range(self.width):
                yield self.pixel(x, y)

    def count(self, color):
        return sum(1 for pixel in self.pixels() if pixel == color)

    def check_fresh(self):
        """Refreshes, and checks that repainting everything changes nothing."""
        kept = bytes(self.show().buffer)
        self.scene.invalidate()
        assert bytes(self.show().buffer) == kept, "stale pixels"


def run(tests):
    """Runs each function of the dict whose name starts with `test_`. Returns how many failed."""
    failed = 0
    for name in sorted(tests):
        if name.startswith("test_"):
            gc.collect()
            try:
                tests[name]()
            except Exception as error:
                failed += 1
                print("FAIL", name, repr(error))
    return failed
