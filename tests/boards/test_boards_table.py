import subprocess
import sys
from types import SimpleNamespace

import picogame as pg
import pytest
from picogame import boards
from picogame.boards import libraries
from picogame.boards.board import CONTROLLERS, Screen
from picogame.boards.reader import TABLE, tomllib
from picogame.sim import bundled

SCREEN = '[screen]\ncontroller = "ili9341"\nwidth = 320\nheight = 240\n'
WIRED = SCREEN + "sck = 2\nmosi = 3\ndc = 4\n"


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "my.toml").write_bytes(text.encode(encoding))
        return boards.find(tmp_path / "my.toml")

    return read


def test_a_board_is_found_by_name_id_or_file():
    picopad = boards.find("picopad")
    assert boards.find("pajenicko_picopad") == boards.with_id("pajenicko_picopad") == picopad
    assert boards.find(TABLE["picopad"]).screen == picopad.screen
    assert (picopad.screen.madctl, picopad.screen.hz, picopad.buttons.pins["A"]) == (96, 62.5e6, 7)
    assert picopad.micropython.download == "https://micropython.org/download/RPI_PICO/"
    assert boards.with_id("raspberry_pi_pico2").name == "pico2"
    assert boards.with_id("toaster") is None


@pytest.mark.parametrize(
    "name, message",
    [("picopda", "did you mean picopad"), ("toaster", "thumby, "), ("no.toml", "No such file")],
)
def test_an_unknown_board_is_named(name, message):
    with pytest.raises(boards.BoardError, match=message):
        boards.find(name)


@pytest.mark.parametrize("name", boards.NAMES)
def test_each_figure_has_a_source(name):
    document = tomllib.loads(TABLE[name].read_text("utf-8"))
    tables = {key for key, value in document.items() if isinstance(value, dict)}
    assert all(document[key]["source"] for key in tables - {"circuitpython", "micropython"})
    assert boards.find(name).title


def test_the_reader_is_light():
    check = "import sys, picogame.boards; assert not {'numpy', 'PIL', 'pygame'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_the_generated_libraries_are_fresh():
    for name, source in libraries.sources().items():
        assert (bundled("lib") / name).read_text("utf-8") == source, libraries.__doc__


def test_like_changes_only_what_is_given(read):
    board = read('like = "picopad"\n[screen]\nrotation = 270\n[buttons]\nA = 6\nB = 7')
    assert (board.screen.madctl, board.screen.dc) == (0xA0, 17)
    assert board.buttons.pins == boards.find("picopad").buttons.pins | {"A": 6, "B": 7}
    assert boards.find(board.name) == board


def test_a_file_from_notepad(read):
    assert read(WIRED.replace("\n", "\r\n"), "utf-8-sig") == read(WIRED)
    with pytest.raises(boards.BoardError, match="UTF-8"):
        read(WIRED, "utf-16")


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "screen is missing"),
        ("[screen", "Expected"),
        ("screen = 3", r"screen must be a table"),
        ("#" * 70_000, "at most"),
        ("a = " + "[" * 5000, "my.toml"),
        ('like = "picopads"', "did you mean picopad"),
        ("like = [1]", "names no board"),
        ('chip = "z80"\n' + SCREEN, "chip cannot be 'z80': use rp2040"),
        ("cpu_hz = 0\n" + SCREEN, "above 0"),
        (SCREEN + "rotaton = 90", "screen.rotaton is unknown: did you mean rotation"),
        (SCREEN + "rotation = 45", "use 0, 90, 180, 270"),
        (SCREEN + "rotation = false", "rotation cannot be"),
        (SCREEN + 'inverted = "yes"', "true or false"),
        (SCREEN + 'sck = "GP2"', "screen.sck must be a whole number"),
        (SCREEN + "sck = -2", "screen.sck must be a whole number"),
        (SCREEN + "sck = 2", "screen.mosi is missing"),
        (SCREEN + "x_offset = 0", "go together"),
        (SCREEN + "x_offset = 1\ny_offset = 0", "does not fit"),
        (SCREEN.replace("ili9341", "ILI9341"), "did you mean ili9341"),
        (SCREEN.replace("320", "480"), "does not fit"),
        (SCREEN.replace("320", "0"), "does not fit"),
        (SCREEN.replace("320", "135") + "rotation = 90", "exchange"),
        (WIRED + "[buttons]\nup = 5", "did you mean UP"),
        (WIRED + "[buttons]\nA = 4", "screen.dc and buttons.A are both on pin 4"),
        (WIRED + "[buttons]\nA = 30", "pins end at 29"),
        (WIRED + '[buttons]\nhigh_when_pressed = "A"', "list of buttons"),
        (WIRED + '[pins]\n"LED=1 X" = 5', "capitals"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_mistake_is_named(read, text, message):
    with pytest.raises(boards.BoardError, match=message) as caught:
        read(text)
    assert "my.toml" in str(caught.value)


@pytest.mark.parametrize("name", [name for name, model in CONTROLLERS.items() if not model.mono])
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("bgr", [None, False, True])
def test_the_controllers_are_the_engines(name, rotation, bgr):
    model, sent = CONTROLLERS[name], []
    wire = SimpleNamespace(write=lambda data: sent.append(bytes(data)), value=lambda level: None)
    options = {"width": model.height, "height": model.width, "rotation": rotation, "bgr": bgr}
    panel = pg.Panel(name, wire, dc=wire, **options)
    assert sent[sent.index(b"\x36") + 1][0] == Screen(name, **options).madctl
    assert panel.inverted == model.inverted


@pytest.mark.parametrize(
    "text, message",
    [
        ("[shift_register]\nlatch = 5\nclock = 6\nA = 0", "shift_register.data is missing"),
        ("[shift_register]\nlatch = 5\nclock = 6\ndata = 7", "needs buttons"),
        ("[shift_register]\nlatch = 4\nclock = 6\ndata = 7\nA = 0", "both on pin 4"),
        ("[touch]\nsck = 5\nmosi = 6\nmiso = 7\ncs = 8\nirq = 9\nleft = 3700", "opposite edges"),
    ],
)
def test_a_mistake_in_a_source_is_named(read, text, message):
    with pytest.raises(boards.BoardError, match=message):
        read(WIRED + text)
