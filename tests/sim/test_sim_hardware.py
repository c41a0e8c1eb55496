import os
import subprocess
import sys

import picogame as pg
import pytest
from picogame.sim import Device, Game
from picogame.sim.runtime import STANDINS

WHITE = pg.rgb565(255, 255, 255)


def test_the_picopad_rests_inverted(program):
    body = """
        for inverted in (False, True):
            pg.invert(board.DISPLAY, inverted)
            scene.refresh()
    """
    with Game(program(body)) as game:
        game.step()
        assert (game.pixel(0, 0), game.pixel(9, 0)) == (0, WHITE)
        game.step()
        assert (game.pixel(0, 0), game.pixel(9, 0)) == (WHITE, 0)


def test_twelve_bit_colour_loses_the_low_bits(program):
    body = """
        display = pg.Display(board.DISPLAY, rgb444=True)
        pg.Scene(display, *strips, background=pg.rgb565(8, 12, 255)).refresh()
    """
    with Game(program(body)) as game:
        game.step()
        assert game.pixel(0, 0) == pg.rgb565(0, 0, 255)


def test_an_edit_stays_unseen_until_it_is_touched(program):
    body = """
        pixels = bytearray(2)
        hero.bitmap = pg.Bitmap(pixels, 1, 1)
        scene.refresh()
        pixels[:] = b"\\xff\\xff"
        scene.refresh()
        hero.touch()
        scene.refresh()
    """
    with Game(program(body)) as game:
        game.step(2)
        assert game.pixel(0, 0) == 0
        game.step()
        assert game.pixel(0, 0) == WHITE


@pytest.mark.parametrize("bus", ["machine.I2C(0)", "machine.SPI(1), dc=machine.Pin(4, 3)"])
def test_a_panel_on_a_machine_bus_is_shown_and_counted(program, bus):
    body = f"""
        import machine
        scene = pg.Scene(pg.Panel("ssd1306", {bus}), *strips)
        scene.add(hero)
        while True:
            hero.x += 8
            scene.refresh()
    """
    with Game(program(body), "oled") as game:
        game.step(2)
        assert [game.pixel(x, 0) for x in (8, 16, 24)] == [0, WHITE, 0]


OPEN_A_BUS = """
        import busdisplay, busio, digitalio, displayio, fourwire
        displayio.release_displays()
        spi = busio.SPI(board.LCD_SCLK, board.LCD_MOSI)
        wire = fourwire.FourWire(spi, command=board.LCD_DC, baudrate=62_500_000)
        start = b"\\x01\\x80\\x96\\x11\\x80\\x96\\x36\\x01\\x60\\x3a\\x01\\x05\\x21\\x00\\x29\\x00"
        class Driver(busdisplay.BusDisplay):
            def __init__(self, bus):
                super().__init__(bus, start, width=320, height=240)
        dc = digitalio.DigitalInOut(board.LCD_DC)
        dc.switch_to_output()
"""


@pytest.mark.parametrize(
    "display",
    [
        "busdisplay.BusDisplay(wire, start, width=320, height=240, backlight_pin=board.LCD_BL)",
        "Driver(wire)",
        "pg.Panel('st7789', spi, dc=dc, rotation=90)",
    ],
)
def test_a_program_opens_the_panel_itself(program, display):
    body = f"""{OPEN_A_BUS}
        import picogame_game
        scene = picogame_game.setup({display})[0]
        scene.add(hero).x = 8
        scene.refresh()
    """
    with Game(program(body)) as game:
        game.step()
        assert [game.pixel(x, 0) for x in (0, 8)] == [0, WHITE]
        assert not game.notes


def test_a_display_that_is_not_this_boards_is_explained():
    with Device() as device:
        import board
        import busdisplay
        import busio
        import fourwire

        assert isinstance(board.DISPLAY, busdisplay.BusDisplay)
        wire = fourwire.FourWire(busio.SPI(board.GP10), command=board.GP1)
        assert "SCK on pin 18" in device.notes[0] and "20.83 MHz" in device.notes[1]
        with pytest.raises(ValueError, match="--board"):
            busdisplay.BusDisplay(wire, b"", width=240, height=240)


def test_a_bare_pico_is_wired_by_its_settings():
    settings = {
        "PICOGAME_DISPLAY": "ili9341",
        "PICOGAME_PINS": "SCK=GP2 MOSI=GP3 DC=GP4",
        "PICOGAME_SIZE": "240x320",
        "PICOGAME_INVERT": 1,
        "PICOGAME_BUTTONS": "A = GP12, START=GPIO13:down",
    }
    with Device("pico", settings=settings) as device:
        import picogame_game
        import picogame_input

        picogame_game.setup(background=WHITE)[0].refresh()
        assert (device.pixel(239, 319), device.board.bus_hz) == (WHITE, 20_833_333)
        buttons = picogame_input.Buttons()
        assert buttons.poll() == 0
        device.hold("A", "START")
        assert buttons.poll() == buttons.A | buttons.START and not device.notes
    assert "--board pico" in Device("picopad", settings=settings).notes[0]
    assert "PICOGAME_PINS" in Device("pico").notes[0]
    with pytest.raises(ValueError, match="settings.toml.*320x240"):
        Device("pico", settings=settings | {"PICOGAME_SIZE": "large"})


def test_a_board_of_the_users(tmp_path):
    path = tmp_path / "my.toml"
    path.write_text(
        'like = "picopad"\n[screen]\nheight = 170\nrotation = 270\n[heap]\nfree = 50000'
    )
    with Device(path) as device:
        assert (device.picture().size, device.heap.free) == ((320, 170), 50_000)


def test_the_oled_boards_stick_and_switches():
    with Device("oled") as device:
        from machine import ADC, Pin

        def read():
            return ADC(Pin(39)).read(), ADC(Pin(36)).read(), Pin(32).value(), Pin(34).value()

        assert read() == (2048, 2048, 0, 1)
        device.hold("LEFT", "UP", "A", "SELECT")
        assert read() == (4095, 0, 1, 0)


def test_keypad_queues_a_tap_between_two_polls():
    with Device() as device:
        import board
        import keypad

        keys = keypad.Keys([board.SW_A, board.GP6], value_when_pressed=False)
        device.press("B")
        events = [keys.events.get() for _ in range(3)]
        assert events == [keypad.Event(1, True), keypad.Event(1, False), None]


def test_a_pin_in_use_is_noted_until_it_is_freed():
    with Device() as device:
        import board
        import digitalio

        with digitalio.DigitalInOut(board.SW_A):
            pass
        first = digitalio.DigitalInOut(board.SW_A)
        assert not device.notes
        digitalio.DigitalInOut(board.SW_A)
        assert "still uses" in device.notes[0]
        first.deinit()


def test_the_save_memory_keeps_its_length():
    with Device(nvm=b"PG") as device:
        from microcontroller import nvm

        nvm[2:4] = b"\1\2"
        with pytest.raises(ValueError, match="lengths"):
            nvm[4090:] = bytes(10)
        assert (len(nvm), device.nvm[:5]) == (4096, b"PG\1\2\xff")


def test_ticks_wrap_after_a_minute_as_on_the_board():
    with Device() as device:
        import supervisor

        device.wait(66)
        assert supervisor.ticks_ms() == 66_000 - 65_536


def test_terminalio_needs_no_board():
    check = "import picogame, terminalio; assert terminalio.FONT is picogame.FONT"
    path = os.pathsep.join([str(STANDINS), *sys.path])
    subprocess.run([sys.executable, "-c", check], env=os.environ | {"PYTHONPATH": path}, check=True)
