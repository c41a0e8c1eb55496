"""Each board in the simulator, through its own kind of buttons, screen and sound."""

import re
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import picogame as pg
import pytest
from picogame import boards
from picogame.boards.advice import SETTINGS
from picogame.cli.examples import programs
from picogame.sim import BOARDS, Device, Game, bundled

PAGE = (Path(__file__).parents[2] / "docs/reference/boards.md").read_text("utf-8")
RED = pg.rgb565(255, 0, 0)
SOURCES = {
    "pybadge": {"shiftpad"},
    "pygamer": {"shiftpad", "stick"},
    "fruit-jam": {"usbpad", "usbkbd"},
    "ugame22": set(),
    "ugame-s3": set(),
    "cyd": {"touch"},
}
OPTIONAL = {"shiftpad", "stick", "usbpad", "usbkbd", "touch", "i2cpad", "tiltpad", "matrix"}
PRESSES = "0-0.1:A,0.1-0.2:RIGHT+DOWN,0.2-0.3:B"
EXAMPLES_HEAP = 138_000


def loaded_sources():
    return {name for name in OPTIONAL if f"picogame_{name}" in sys.modules}


@pytest.mark.parametrize("name", SOURCES)
def test_each_button_comes_through_the_boards_own_source(name, capsys):
    with Device(name) as device:
        import picogame_input

        buttons = picogame_input.Buttons()
        for button, mask in picogame_input.NAMES.items():
            assert buttons.has(mask) == (button in device.buttons)
            if buttons.has(mask):
                device.hold(button)
                assert buttons.poll() == mask
                device.release(button)
                assert buttons.poll() == 0
        assert loaded_sources() == SOURCES[name]
        assert (device.notes, capsys.readouterr().out) == ([], "")


@pytest.mark.parametrize("gone", [0, 1])
def test_the_fruit_jam_is_played_with_a_pad_or_a_keyboard(gone):
    with Device("fruit-jam") as device:
        import picogame_input

        device.usb[gone].is_plugged = False
        buttons = picogame_input.Buttons()
        device.hold("LEFT", "R1")
        assert buttons.poll() == buttons.poll() == buttons.LEFT | buttons.R1


@pytest.mark.parametrize("name", SOURCES)
def test_deployed_facts_find_the_same_buttons(name):
    """The simulator's own facts differ in the names of pins."""
    board = BOARDS[name]
    with Device(name) as device:
        import picogame_input
        import picogame_settings

        exec(boards.files(board.entry, "CircuitPython")["lib/picogame_board.py"], written := {})
        picogame_settings.FACTS.update(written["FACTS"])
        buttons = picogame_input.Buttons()
        device.hold("A", "LEFT")
        assert buttons.poll() == buttons.A | buttons.LEFT


@pytest.mark.parametrize(
    "name, output",
    [
        ("pybadge", "AudioOut"),
        ("fruit-jam", "I2SOut"),
        ("ugame22", "I2SOut"),
        ("ugame-s3", "I2SOut"),
    ],
)
def test_each_board_is_heard_through_its_own_output(name, output):
    with Device(name, sound=True) as device:
        import picogame_audio

        audio = picogame_audio.Audio()
        audio.play(picogame_audio.tone())
        device.wait(0.1)
        assert [type(each).__name__ for each in device.speaker.outputs] == [output]
        assert device.samples().max() > 1000


@pytest.mark.parametrize("name", SOURCES)
@pytest.mark.parametrize("example", [name for name in programs() if name != "maze"])
def test_every_example_that_fits_runs(name, example):
    """Only the maze has a wiring of its own."""
    is_small = BOARDS[name].heap < EXAMPLES_HEAP
    may_not_fit = (
        suppress(MemoryError) if is_small and programs()[example].stem == "main" else ExitStack()
    )
    with may_not_fit, Game(programs()[example], name, press=PRESSES) as game:
        game.wait(0.3)
        game.hold("LEFT")
        game.step(3)
        assert game.running and game.swallowed == game.notes == []
        assert any(game.display.picture())
        if buttons := game.globals.get("buttons"):
            assert buttons.is_pressed(buttons.LEFT) and loaded_sources() == SOURCES[name]


@pytest.mark.parametrize(
    "left_over, settings, size",
    [((640, 480), {}, (320, 240)), (None, {}, (320, 240))]
    + [((640, 480), {"CIRCUITPY_DISPLAY_WIDTH": 640}, (640, 480))],
)
def test_dvi_starts_in_the_games_mode_unless_one_is_set(left_over, settings, size):
    with Device("fruit-jam", settings=settings) as device:
        import framebufferio
        import picodvi
        import picogame_game
        import supervisor

        memory = left_over and picodvi.Framebuffer(*left_over)
        supervisor.runtime.display = memory and framebufferio.FramebufferDisplay(memory)
        assert picogame_game.screen() == size
        picogame_game.setup(background=RED)[0].refresh()
        assert (device.frames, device.pixel(319, 239)) == (1, RED)
        picogame_game.open_framebuffer(360, 200)
        assert picogame_game.screen() == (360, 200)


def test_the_page_has_every_board_and_setting():
    assert {*boards.NAMES, *SETTINGS} <= set(re.findall(r"`([\w-]+)`", PAGE))


def test_the_supplied_code_py_starts_the_game_that_is_set(tmp_path):
    (tmp_path / "code.py").write_text(re.search(r"```python code.py\n(.*?)```", PAGE, re.S)[1])
    for name in ("game", "other"):
        (tmp_path / f"{name}.py").write_text(f"raise KeyError({name!r})")
    for settings, name in (({}, "game"), ({"PICOGAME_GAME": "other"}, "other")):
        with Game(tmp_path, "pico", settings=settings) as game, pytest.raises(KeyError, match=name):
            game.step()


def test_the_libraries_read_no_setting_that_is_unknown():
    text = "".join(path.read_text("utf-8") for path in bundled("lib").glob("*.py"))
    assert set(re.findall(r'"PICOGAME_(\w*[A-Z0-9])"', text)) <= {*SETTINGS}


def test_a_misspelt_setting_is_told():
    advice = "picogame has no setting PICOGAME_BUTONS: did you mean PICOGAME_BUTTONS?"
    assert Device(settings={"PICOGAME_BUTONS": "", "WIFI": 1}).notes == [advice]
    text = '\ufeffPICOGAME_BUTONS = ""\r\n# PICOGAME_X = 1\r\nPICOGAME_USB=0\r\npicogame_kbd = 0'
    first, second = boards.warnings(None, text, ())
    assert first == advice and second.endswith("PICOGAME_KBD?")


def test_a_fruit_jam_that_would_be_silent_is_told():
    jam = boards.find("fruit-jam")
    assert "adafruit_tlv320" in boards.warnings(jam, "", {"picogame_audioout"})[0]
    assert not boards.warnings(jam, "", {"picogame_audioout", "adafruit_tlv320"})
    assert not boards.warnings(jam, "", {"picogame_input"})
