"""Panel, on buses and pins that record what they get."""

import picogame as pg
from kit import RED, WHITE, move_away, raises, same, shrink, square

CASET, RASET, RAMWR = 0x2A, 0x2B, 0x2C


class Pin:
    """Like machine.Pin."""

    def __init__(self):
        self.levels = []

    def value(self, level):
        self.levels = self.levels[-1:] + [bool(level)]


class Spi:
    """Keeps each command with its data."""

    def __init__(self):
        self.dc, self.cs, self.sent, self.on_write = Pin(), Pin(), [], None

    def write(self, data):
        if self.on_write:
            self.on_write()
        assert not self.cs.levels[-1], "the panel is not selected"
        if self.dc.levels[-1]:
            self.sent[-1][1].extend(data)
        else:
            self.sent.append((data[0], bytearray()))


class I2c:
    def __init__(self):
        self.sent = []

    def writeto(self, address, data):
        self.sent.append((address, data))


def small_panel(spi, **options):
    panel = pg.Panel("st7735", spi, width=16, height=20, dc=spi.dc, cs=spi.cs, **options)
    spi.sent.clear()
    return panel


def test_a_sprite_goes_out_as_a_window_of_pixels():
    spi, reset = Spi(), Pin()
    panel = small_panel(spi, reset=reset, x_offset=2, y_offset=3)
    same((panel.width, panel.height, reset.levels), (16, 20, [False, True]))
    pg.render(panel, [pg.Sprite(square(RED, 1), 5, 6)], bytearray(4), 5, 6, 7, 7)
    same([command for command, _ in spi.sent], [CASET, RASET, RAMWR])
    same((spi.sent[0][1], spi.sent[1][1][:2]), (b"\0\x07\0\x08", b"\0\x09"))
    same((spi.sent[2][1], spi.cs.levels), (b"\xf8\0\0\0", [False, True]))


def test_it_is_accepted_wherever_a_display_is():
    spi = Spi()
    panel, row = small_panel(spi), bytearray(32)
    pg.invert(panel, True)
    same(spi.sent, [(0x21, b"")])
    for strips in ((row,), (row, row), (bytearray(99), row)):
        same(pg.Scene(pg.Display(panel), *strips, background=WHITE).refresh(), [0, 0, 16, 20])
        same(spi.sent[-1], (RAMWR, b"\xff" * 640))
    raises(TypeError, pg.Scene, panel)
    raises(TypeError, pg.Scene, panel, bytes(32))
    raises(ValueError, pg.Scene, panel, bytearray(30))
    raises(ValueError, pg.Scene, panel, memoryview(bytearray(40))[1:])


def test_an_oled_sends_only_what_changed():
    i2c = I2c()
    panel = pg.Panel("ssd1306", i2c, address=0x3D)
    scene = pg.Scene(panel, bytearray(128 * 8 * 2))
    scene.refresh()
    i2c.sent.clear()
    scene.add(pg.Sprite(square(WHITE, 2), 10, 9))
    scene.refresh()
    same((panel.width, panel.height, i2c.sent[-1]), (128, 64, (0x3D, b"\x40\x06\x06")))
    assert sum(len(data) for _, data in i2c.sent) < 10


def test_wrong_descriptions():
    spi = Spi()
    assert "st7798" in str(raises(ValueError, pg.Panel, "st7798", spi, dc=spi.dc))
    raises(TypeError, pg.Panel, None, spi, dc=spi.dc)
    raises(TypeError, pg.Panel, "st7789", spi)
    raises(TypeError, pg.Panel, "ssd1306", spi)
    raises(ValueError, pg.Panel, "st7789", spi, dc=spi.dc, rotation=45)
    raises(ValueError, pg.Panel, "st7735", spi, dc=spi.dc, width=320)
    raises(NotImplementedError, pg.Panel, "ili9341", spi, dc=spi.dc, rgb444=True)
    same(spi.sent, [])


def test_modes_change_without_a_restart():
    spi = Spi()
    panel = pg.Panel("st7789", spi, width=320, height=2, dc=spi.dc, cs=spi.cs)
    scene = pg.Scene(panel, bytearray(1280))
    scene.add(pg.Tilemap(square(WHITE), 1, 1, repeat_x=True))
    scene.refresh()
    panel.set_modes(rgb444=True, scroll=True)
    scene.refresh()
    same(spi.sent[-2], (RAMWR, b"\xff" * 960))
    scene.set_view(-4, 0)
    scene.refresh()
    spi.sent.clear()
    panel.set_modes()
    same(spi.sent, [(0x3A, b"\x55"), (0x37, b"\0\0")])
    scene.refresh()
    same(spi.sent[-1], (RAMWR, b"\xff" * 1280))

    other = pg.Panel("ili9341", spi, width=2, height=2, dc=spi.dc, cs=spi.cs)
    raises(NotImplementedError, other.set_modes, rgb444=True)
    i2c = I2c()
    oled = pg.Panel("ssd1306", i2c)
    i2c.sent.clear()
    oled.set_modes(rgb444=True)
    same(i2c.sent, [])


def test_an_error_of_the_bus_comes_out_and_frees_the_panel():
    spi = Spi()
    scene = pg.Scene(small_panel(spi), bytearray(64))
    for kind, action in ((ZeroDivisionError, lambda: 1 // 0), (RuntimeError, scene.refresh)):
        spi.on_write = action
        raises(kind, scene.refresh)
        same(spi.cs.levels, [False, True])
    spi.on_write = None
    same(scene.refresh(), [0, 0, 16, 20])


def test_a_strip_that_moves_ends_the_frame():
    spi, strip = Spi(), bytearray(64)

    def callback(view, *box):
        move_away(strip)
        raises(ValueError, view.clear, RED)

    scene = pg.Scene(small_panel(spi), strip)
    layer = scene.add(pg.StripDraw(callback, 0, 0, 16, 20))
    raises(ValueError, scene.refresh)
    scene.remove(layer)
    same(scene.refresh(), [0, 0, 16, 20])


def test_a_sprite_that_moves_during_a_write_is_repainted():
    spi = Spi()
    scene = pg.Scene(small_panel(spi), bytearray(64))
    sprite = scene.add(pg.Sprite(square(RED, 4), 2, 10))
    spi.on_write = lambda: sprite.move(3, 10)
    scene.refresh()
    spi.on_write = None
    sprite.move(2, 10)
    same(scene.refresh(), [2, 10, 6, 14])


def test_a_bitmap_may_move_during_any_write():
    for moment in range(12):
        spi, data, soil = Spi(), bytearray(b"\xf8\0" * 64), [None] * moment
        panel = small_panel(spi, rgb444=True)

        def count_down(data=data, soil=soil):
            if not soil:
                soil.append(move_away(data))
            elif soil[-1] is None:
                soil.pop()

        spi.on_write = count_down
        pg.render(panel, [pg.Sprite(pg.Bitmap(data, 8, 8))], bytearray(32), 0, 0, 8, 8)
        assert (RAMWR, b"\xf0\x0f\x00" * 32) in spi.sent


def test_a_strip_may_move_while_a_scrolled_row_is_on_its_way():
    class Bus:
        strip, left, soil = None, -1, None

        def write(self, data):
            self.left -= 1
            if self.left == 0:
                self.soil = move_away(self.strip)[1]
                shrink(self.strip, 0)

        value = write  # it is the DC pin too

    bus = Bus()
    panel = pg.Panel("st7789", bus, width=320, height=3, dc=bus, rgb444=True, scroll=True)
    for moment in range(1, 30):
        bus.strip = bytearray(320 * 3 * 2)
        scene = pg.Scene(panel, bus.strip)
        scene.add(pg.Tilemap(square(), 1, 1, repeat_x=True))
        scene.refresh()
        scene.set_view(-5, 0)
        scene.refresh()
        scene.add(pg.StripDraw(lambda *_: None, 0, 0, 320, 3))
        bus.left = moment
        raises(ValueError, scene.refresh)
        same(bus.soil, [b"\xaa" * (320 * 3 * 2)] * 3)


def test_circuitpython_buses_are_locked_and_their_pins_assigned():
    class Output:
        direction, value = "OUTPUT", None

    class LockedSpi:
        locked, written = False, 0

        def try_lock(self):
            was, self.locked = self.locked, True
            return not was

        def unlock(self):
            self.locked = False

        def write(self, data):
            assert self.locked and not cs.value
            self.written += len(data) * dc.value

    spi, dc, cs = LockedSpi(), Output(), Output()
    panel = pg.Panel("st7789", spi, width=8, height=8, dc=dc, cs=cs)
    assert spi.written > 128 and cs.value and not spi.locked
    spi.try_lock()
    raises(RuntimeError, pg.invert, panel, True)
    assert spi.locked
