"""Which engine a game gets, and how its program starts."""

import json
import os
import re

import pytest
from picogame import loadable

GAME = {"main.py": "import picogame, picogame_game\n"}
PORT = "--port", "COM7"
BUILT_IN = "--engine", "built-in"


def first_line(said):
    return said.partition("\n")[0]


@pytest.mark.parametrize(
    ("version", "chip", "said"),
    [
        ("10.4.0-alpha.1", "rp2040", "the loadable engine. It takes"),
        ("11.0.0", "rp2350a", "the loadable engine"),
        ("10.3.1", "rp2040", "the original engine"),
        ("10.2.1", "rp2040", "https://circuitpython.org/board/pajenicko_picopad/"),
        ("9.2.8", "rp2040", "https://micropython.org/download/RPI_PICO/"),
    ],
)
def test_boot_log_picks_the_route(version, chip, said, deploy, circuitpython, contents):
    drive = circuitpython(version, chip=chip)
    is_refused = "https" in said
    assert said in first_line(deploy(GAME, exit_code=is_refused))
    assert (loadable.Image("CircuitPython").code_file in contents(drive)) == ("loadable" in said)
    assert (list(contents(drive)) == ["boot_out.txt"]) == is_refused


def test_chip_without_a_loader_is_refused(deploy, circuitpython):
    circuitpython("10.4.0", "some_feather", "ESP32S3")
    assert "no stock firmware for the esp32s3" in deploy(GAME, exit_code=1)


@pytest.mark.parametrize(
    ("facts", "said"),
    [
        ({}, "the loadable engine. This game needs only its lean image, which runs from RAM"),
        ({"_machine": "Raspberry Pi Pico2 with RP2350", "_mpy": 0x1F06}, "the loadable engine"),
        ({"built_in": True}, "the built-in engine"),
        ({"version": [1, 23, 0]}, "install MicroPython 1.24"),
        ({"_machine": "Raspberry Pi Pico2 with RP2350-RISCV", "_mpy": 0x2F06}, "for ARM"),
        ({"name": "circuitpython"}, "mount its drive"),
    ],
)
def test_micropython_is_asked(facts, said, deploy, drive, contents, monkeypatch):
    monkeypatch.setenv("FAKE_FIRMWARE", json.dumps(facts))
    game = {"main.py": "import picogame"}
    assert said in first_line(deploy(game, *PORT, exit_code="engine" not in said))
    assert bool(loadable.images_among(contents(drive), "MicroPython")) == ("loadable" in said)


def test_micropython_needs_the_board_named_once(deploy, drive, contents):
    game = {"main.py": "import board, terminalio"}
    assert "add --board with one of" in deploy(game, *PORT, exit_code=1)
    assert list(drive.iterdir()) == []
    deploy(game, *PORT, "--board", "picopad", "--no-compile")
    assert "DC=GP17" in contents(drive)["lib/picogame_board.py"]
    assert re.search("PicoPad.*up to date", deploy(game, *PORT, "--no-compile"), re.DOTALL)


def test_game_that_opens_its_own_panel_needs_no_board(deploy):
    source = "import picogame as pg, picogame_game\npicogame_game.setup(pg.Panel('st7789', spi))"
    assert "Deployed" in deploy({"main.py": source}, *PORT, *BUILT_IN, "--no-compile")


def test_drive_remembers_both_options_until_told(deploy, circuitpython, contents):
    drive = circuitpython("10.4.0")
    deploy(GAME)
    assert first_line(deploy(GAME, *BUILT_IN, "--board", "thumby")) == first_line(deploy(GAME))
    assert re.search("Thumby: the built-in engine", deploy(GAME))
    assert not [name for name in contents(drive) if re.search(r"picogame(-|\.|_engine)", name)]
    assert "PicoPad: the loadable" in deploy(GAME, "--engine", "auto", "--board", "auto")


def test_new_firmware_gets_its_route(deploy, circuitpython):
    circuitpython("10.3.0")
    deploy(GAME)
    circuitpython("10.4.0")
    assert "the loadable engine" in deploy(GAME)


def test_code_file_is_never_overwritten_and_goes_last(deploy, circuitpython, monkeypatch):
    drive, name = circuitpython("10.4.0"), loadable.Image("CircuitPython").code_file
    with monkeypatch.context() as patch:
        patch.setattr(loadable.Image, "code_file", "picogame-0123abcd.bin")
        deploy(GAME)
    steps = deploy({"main.py": "import picogame"}).splitlines()[1:-1]
    assert next(step for step in steps if step.startswith("copy")).split()[1] == name
    assert steps[-1] == "remove  picogame-0123abcd.bin"

    (drive / name).write_bytes(b"damaged")
    assert f"back up {name}" in deploy(GAME)
    assert (drive / name).read_bytes() == loadable.files(loadable.Image("CircuitPython"))[name]


@pytest.mark.parametrize("engine", ["built-in", "loadable"])
@pytest.mark.parametrize("flags", [[], ["--no-compile"]])
@pytest.mark.parametrize("head", ['"""A\ngame."""', "# A game\n", "def f():\n  pass"])
def test_program_is_main_and_keeps_its_lines(head, flags, engine, deploy, drive, boot):
    source = f"{head}\nX = 5\nimport a\nif __name__ == '__main__':\n  a.fail()\n"
    files = {
        "main.py": source,
        "a.py": "import __main__\n\ndef fail():\n  raise KeyError(__main__.X)",
    }
    deploy(files, *PORT, "--engine", engine, *flags)
    (drive / "picogame_engine.py").write_text("print('engine')")  # the real one is for ARM
    said = boot("main.py")
    assert said.startswith("engine") == (engine == "loadable")
    assert re.search(r'"main.py", line 6.*\n.*"a.py", line 4.*\nKeyError: 5', said), said
    assert (drive / "a.mpy").exists() == (not flags)
    assert (drive / "picogame_main.mpy").exists() == (not flags and "def" not in head)


@pytest.mark.parametrize("name", ["main", "pong"])
def test_program_that_is_imported_too(name, deploy, boot):
    source = "X = 1\nif __name__ == '__main__':\n  import a"
    files = {f"{name}.py": source, "a.py": f"from {name} import X\nprint(X)"}
    deploy(files, *PORT, *BUILT_IN, program=f"{name}.py")
    assert boot("main.py") == "1"


def test_what_only_the_board_can_compile_stays_source(deploy, boot):
    fast = "@micropython.viper\ndef f() -> int:\n  return 7"
    source = "import fast\nexec(open('level.py').read())"
    deploy({"main.py": source, "fast.py": fast, "level.py": "print(fast.f())"}, *PORT, *BUILT_IN)
    assert boot("main.py") == "7"


def test_compiler_is_found_off_the_path(deploy, drive, write, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.chdir(write(tmp_path / "here", {"glob.py": "raise SystemExit(1)"}))
    deploy({"main.py": "X = 1"}, *PORT)
    assert (drive / "picogame_main.mpy").read_bytes()[:2] == b"M\6"


def test_syntax_that_a_board_lacks_is_refused(deploy, circuitpython):
    circuitpython("10.4.0")
    game = {"main.py": "x = 1\nmatch x:\n  case 1: pass"}
    for flags in PORT, ():
        assert "main.py:2: " in deploy(game, *flags, exit_code=1)


def test_only_the_interpreters_own_compiler_is_used(deploy, circuitpython, program, monkeypatch):
    drive = circuitpython("10.4.0")
    deploy(GAME)
    assert (drive / "code.py").read_text() == "import picogame_engine; " + GAME["main.py"]
    its_own = program("its/mpy-cross", "import sys; open(sys.argv[2], 'wb').write(b'C\\6')")
    monkeypatch.setenv("PATH", os.environ["PATH"] + os.pathsep + str(its_own.parent))
    deploy(GAME)
    assert (drive / "picogame_main.mpy").read_bytes() == b"C\6"
    assert not list(drive.glob("lib/*.py"))
