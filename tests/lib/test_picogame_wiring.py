"""How the libraries start a board's screen: picogame_wiring and the modules behind it."""

import struct
import sys
from dataclasses import replace
from types import SimpleNamespace

import picogame as pg
import pytest
from picogame import boards
from picogame.boards.device_files import facts
from picogame.sim import BOARDS, CIRCUITPYTHON
from picogame.sim.boards import find

RED, WHITE = pg.rgb565(255, 0, 0), 0xFFFF
PINS = "SCK=GP18 MOSI=GP19 DC=GP17 CS=GP21 RST=GP20 BL=GP16"
WIRED = [name for name in boards.NAMES if boards.find(name).micropython and "pico" not in name]


@pytest.fixture
def micropython(boot):
    """Switches a board on with `machine` only, and the facts that deploy would write."""

    def micropython(name, settings=None):
        board = find(name, settings)
        board = replace(board, has_machine=True, facts=facts(boards.find(name)), settings={})
        rig = boot(board, without=CIRCUITPYTHON)
        rig.device.settings.update(settings or {})
        return rig

    return micropython


@pytest.fixture
def bare_circuitpython(boot):
    def bare_circuitpython(settings):
        rig = boot(replace(find("pico", settings), facts={}, settings={}))
        rig.device.settings.update(settings)
        del rig.module("board").__getattr__
        rig.module("supervisor").runtime.display = None
        return rig

    return bare_circuitpython


def shows_corners(rig, **options):
    """Whether a dot and the background come out in their places and colours."""
    scene = rig.start(**options)
    scene.add(pg.Sprite(rig.shapes.rect(1, 1, WHITE), 1, 0))
    last = [side - 1 for side in rig.device.board.size]
    color = WHITE if rig.device.board.entry.screen.model.mono else RED
    scene.add(pg.Sprite(rig.shapes.rect(1, 1, color), *last))
    scene.refresh()
    return rig.pixels(0, 0, 3, 1) == [[0, WHITE, 0]] and rig.device.pixel(*last) == color


@pytest.mark.parametrize("name", ["picopad", "picosystem", *WIRED])
@pytest.mark.parametrize("options", [{}, {"rgb444": "auto"}, {"rgb444": True, "scroll": True}])
def test_micropython_starts_each_board(micropython, name, options):
    rig = micropython(name)
    assert shows_corners(rig, **options)
    buttons = rig.input.Buttons()
    for button in boards.find(name).buttons.pins:
        assert rig.tap(buttons, button, lambda b: b.state) == rig.input.NAMES[button]


def test_micropython_with_an_i2c_oled_and_a_stick(micropython):
    rig = micropython("oled")
    assert shows_corners(rig)
    rig.device.hold("LEFT", "DOWN", "A", "SELECT")
    assert rig.input.Buttons().poll() == sum(
        rig.input.NAMES[n] for n in ("LEFT", "DOWN", "A", "SELECT")
    )


def test_micropython_raises_the_peripheral_clock_before_it_opens_the_bus(micropython, monkeypatch):
    rig, calls = micropython("picopad"), []
    machine = rig.module("machine")
    spi = machine.SPI
    monkeypatch.setattr(sys, "platform", "rp2")
    machine.freq = lambda *hertz: calls.append(hertz) if hertz else 125_000_000
    machine.SPI = lambda id, baudrate, **wiring: calls.append(baudrate) or spi()
    rig.start()
    assert calls == [(125_000_000, 125_000_000), 62_500_000]


def test_micropython_starts_the_panel_once_and_setup_chooses_its_modes(micropython):
    rig = micropython("picopad")
    first = rig.game.display()
    assert rig.sent_by(lambda: rig.start(rgb444=True)) < 100 and rig.stage.display is first
    assert rig.sent_by(rig.stage.refresh) < 320 * 240 * 1.6
    assert rig.sent_by(rig.start().refresh) > 320 * 240 * 2 and rig.display is first


def test_micropython_dims_the_backlight(micropython):
    rig, duties = micropython("picopad", {"PICOGAME_BRIGHTNESS": "25"}), []
    rig.module("machine").PWM = lambda pin, freq, duty_u16: duties.append(duty_u16)
    assert rig.start().display.brightness == 0.25 and duties == [16383]


MODULES = [
    {"DISPLAY": "st7789", "FLIP": "h", "INVERT": "1"},
    {"DISPLAY": "st7789", "FLIP": "h", "INVERT": "1", "SIZE": "240x135"},
    {"DISPLAY": "st7789", "INVERT": "1", "SIZE": "240x240"},
    {"DISPLAY": "ILI9341", "BGR": "1"},
    {"DISPLAY": "ili9341", "MADCTL": "0x48", "SIZE": "240x320"},
]


@pytest.mark.parametrize("module", [*MODULES, {"DISPLAY": "ssd1306"}], ids=str)
@pytest.mark.parametrize("interpreter", ["micropython", "circuitpython"])
def test_a_bare_pico_is_wired_by_its_settings(micropython, bare_circuitpython, interpreter, module):
    settings = {f"PICOGAME_{key}": value for key, value in (module | {"PINS": PINS}).items()}
    if interpreter == "micropython":
        rig = micropython("pico", settings)
    else:
        rig = bare_circuitpython(settings)
    assert shows_corners(rig, rgb444="auto")
    assert rig.game.display() is rig.display


@pytest.mark.parametrize(
    "size, madctl", [((240, 135), 0x60), ((240, 135), 0xA0), ((135, 240), 0), ((240, 240), 0xC0)]
)
def test_both_interpreters_put_a_small_glass_in_one_place(rig, size, madctl):
    rig.device.settings.update(PICOGAME_SIZE="{}x{}".format(*size), PICOGAME_MADCTL=str(madctl))
    wiring, sent = rig.wiring.Wiring(), []
    wire = SimpleNamespace(write=lambda data: sent.append(bytes(data)), value=lambda level: None)
    pg.Panel("st7789", wire, dc=wire, **wiring.panel_options())
    corner = [int.from_bytes(sent[sent.index(code) + 1][:2], "big") for code in (b"\x2a", b"\x2b")]
    assert wiring.usual_offset() == tuple(corner)


@pytest.mark.parametrize(
    "name, value, message",
    [
        ("DISPLAY", "st7798", "one of st7789"),
        ("PINS", "SCK=GP18 MOSI=GP19", "lacks DC"),
        ("PINS", "CLK=GP18", "has CLK=GP18"),
        ("PINS", "SCK=GP18 MOSI=GP19 DC=GP99", "no pin 'GP99'"),
        ("SIZE", "big", "320x240"),
        ("SIZE", "480x320", "at most"),
        ("FLIP", "yes", "hv"),
        ("BAUD", "62.5", "whole number"),
        ("OFFSET", "80", "0,80"),
    ],
)
def test_a_wrong_setting_is_named(bare_circuitpython, name, value, message):
    rig = bare_circuitpython({"PICOGAME_DISPLAY": "st7789", "PICOGAME_PINS": PINS})
    rig.device.settings["PICOGAME_" + name] = value
    with pytest.raises(ValueError, match=message) as caught:
        rig.start()
    assert "PICOGAME_" + name in str(caught.value)


@pytest.mark.parametrize(
    "asked, spi_inside, made",
    [
        (60_000_000, True, 62_500_000),
        (40_000_000, True, 40_000_000),
        (60_000_000, False, 60_000_000),
    ],
)
def test_only_the_firmwares_own_bus_is_sped_up(boot, monkeypatch, asked, spi_inside, made):
    rig = boot(replace(BOARDS["picopad"], facts=facts(boards.find("picopad"))))
    address = 0x20008000
    words = [0x10001000, address + 8 if spi_inside else 0x20020000, *[0] * 30]
    words[8] = words[14] = asked
    memory = bytearray(struct.pack("<32I", *words))
    memorymap = SimpleNamespace(AddressRange=lambda start, length: memory)
    monkeypatch.setitem(sys.modules, "memorymap", memorymap)
    for _ in range(2):
        rig.fourwire.id = lambda bus: address
        rig.game._tuned = False  # as after a reload
        rig.start()
    words[14] = made
    assert memory == struct.pack("<32I", *words)


def test_a_users_file_overrules_the_way_up_that_the_firmware_chose(boot, tmp_path):
    (tmp_path / "my.toml").write_text('like = "picopad"\n[screen]\nrotation = 270')
    module = {}
    exec(*boards.files(boards.find(tmp_path / "my.toml"), "CircuitPython").values(), module)
    rig = boot(replace(BOARDS["picopad"], facts=module["FACTS"]))
    rig.start().add(pg.Sprite(rig.shapes.rect(1, 1, RED)))
    rig.stage.refresh()
    assert rig.device.pixel(319, 239) == RED


def test_the_firmwares_oled_is_borrowed_and_given_back(boot, monkeypatch):
    rig, at_exit, commands = boot("thumby"), [], []
    atexit = SimpleNamespace(register=lambda *call: at_exit.append(call))
    monkeypatch.setitem(sys.modules, "atexit", atexit)

    def send(command, data):
        commands.append(command)
        rig.device.display.feed(False, bytes((command,)))
        rig.device.display.feed(True, data)

    display = SimpleNamespace(bus=SimpleNamespace(send=send), width=72, height=40)
    rig.module("supervisor").runtime.display = display
    assert shows_corners(rig) and rig.game.target(display) is rig.start().display
    ((restore, data),) = at_exit
    restore(data)
    assert commands[-4:] == [0x20, 0x00, 0xA8, 0x3F]


@pytest.mark.parametrize(
    "board_id, pin, button",
    [
        ("pajenicko_picopad", "SW_Y", "Y"),
        ("ugame22", "BUTTON_O", "A"),
        ("tinycircuits_thumby_color", "BUTTON_MENU", "START"),
        ("unknown", "SW_B", "B"),
    ],
)
def test_libraries_copied_by_hand_know_the_board_by_its_id(boot, board_id, pin, button):
    rig = boot()
    board = rig.module("board")
    wire = board.SW_A
    for name in [name for name in vars(board) if name.startswith("SW_")]:
        delattr(board, name)
    vars(board).update({"board_id": board_id, pin: wire})
    rig.settings.FACTS = rig.module("picogame_board").FACTS  # the library's, not the simulator's
    rig.device.hold("A")
    assert rig.input.Buttons().poll() == rig.input.NAMES[button]
    assert "picogame_boards" not in sys.modules
