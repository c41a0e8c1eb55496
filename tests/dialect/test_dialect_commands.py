import subprocess
import sys

import pytest
from picogame import boards
from picogame.cli.examples import programs
from picogame.dialect.check import check
from picogame.dialect.interpreter import Interpreter

SHUFFLES = "import random\nrandom.shuffle([])\nprint('ran')"
SLOW = """import picogame_clock, picogame_game
scene, _, _ = picogame_game.setup()
clock = picogame_clock.Clock(30)
while True:
    for i in range(30_000): x = i * i
    scene.refresh()
    clock.tick()
"""
LACK = "CircuitPython has no random.shuffle"


@pytest.fixture
def picogame(tmp_path):
    def run(*arguments):
        line = [sys.executable, "-m", "picogame", *map(str, arguments)]
        return subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, timeout=120)

    return run


def test_run_warns_and_plays_on(picogame, game):
    done = picogame("run", "--headless", game(SHUFFLES))
    assert (done.returncode, done.stdout) == (0, "ran\n")
    assert done.stderr.startswith(f"picogame: main.py:2: {LACK}")


def test_deploy_warns_and_copies(picogame, game, tmp_path):
    (tmp_path / "drive").mkdir()
    done = picogame("deploy", game(SHUFFLES), "drive")
    assert f"Warning: main.py:2: {LACK}" in done.stderr
    assert (tmp_path / "drive" / "code.py").exists()


@pytest.mark.parametrize("size", [10, 200_000])
def test_deploy_warns_of_a_game_that_cannot_fit(size, picogame, game, tmp_path):
    (tmp_path / "drive").mkdir()
    files = {"main.py": "import art", "art.py": f"DATA = b'{'x' * size}'"}
    done = picogame("deploy", game(files), "drive", "--board", "picopad")
    assert done.returncode == 0
    assert ("Warning: art.py: " in done.stderr and "memory" in done.stderr) == (size > 10)


@pytest.mark.parametrize(
    ("source", "flags", "status", "said"),
    [
        (SHUFFLES, [], 1, f"main.py:2: error: {LACK}"),
        ("1 / 0", [], 1, "main.py:1: error: the game stopped with ZeroDivisionError"),
        ("\nx = bytearray(300_000)", [], 1, "main.py:2: error: out of memory"),
        (
            "x = bytearray(165_000)",
            ["--engine", "built-in", "--python", "micropython"],
            0,
            "no errors",
        ),
        ("import math\nmath.tau", ["--python", "micropython"], 0, "with MicroPython"),
        (SLOW, ["--frames", 10], 1, "main.py:5: error: too slow"),
        (SLOW, ["--frames", 10, "--board", "desktop"], 0, "no errors"),
        ("def f(): import enum", [], 0, "no errors, 1 warning"),
        ("def f(): import enum", ["--strict"], 1, "main.py:1: warning: "),
        ("import machine", ["--board", "oled"], 0, "no errors, no warnings"),
    ],
)
def test_check_has_a_status_for_ci(source, flags, status, said, picogame, game):
    done = picogame("check", game(source), *flags)
    assert done.returncode == status
    assert said in done.stdout


def test_new_game_passes_the_check(picogame):
    picogame("new", "mine")
    done = picogame("check", "mine", "--strict", "--seconds", 2)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("name", programs())
def test_example_draws_no_warning(name):
    setups = [("CircuitPython", "picopad"), ("MicroPython", "picopad")]
    for interpreter, board in [("MicroPython", "oled")] if name == "maze" else setups:
        assert check(programs()[name], Interpreter(interpreter, boards.find(board))) == []
