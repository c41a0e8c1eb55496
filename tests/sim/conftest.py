import subprocess
import sys
import textwrap

import pytest
from picogame.sim import Game

PRELUDE = """\
import time
import board
import picogame as pg
strips = bytearray(board.DISPLAY.width * 16), bytearray(board.DISPLAY.width * 16)
scene = pg.Scene(pg.Display(board.DISPLAY), *strips)
hero = scene.add(pg.Sprite(pg.Bitmap(bytearray(b"\\xff" * 128), 8, 8)))
"""


@pytest.fixture
def program(tmp_path):
    """Writes game/code.py: a scene with a white 8x8 `hero`, and then the given lines."""

    def write(body, name="code.py", prelude=PRELUDE):
        path = tmp_path / "game" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(prelude + textwrap.dedent(body), encoding="utf-8")
        return path

    return write


@pytest.fixture
def played(program):
    """Runs these lines, with no prelude, to their end and returns their variables."""

    def play(body, board="picopad", **options):
        with Game(program(body, prelude=""), board, **options) as game:
            game.step()
        return game.globals

    return play


@pytest.fixture
def command(tmp_path, monkeypatch):
    """The start of a `picogame` command line, with the user's folders under tmp_path."""
    for variable in ("HOME", "XDG_CONFIG_HOME", "APPDATA"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    monkeypatch.chdir(tmp_path)
    return [sys.executable, "-m", "picogame"]


@pytest.fixture
def picogame(command):
    def run(*arguments):
        line = [*command, *map(str, arguments)]
        return subprocess.run(line, capture_output=True, text=True, timeout=120, check=False)

    return run


@pytest.fixture
def headless(picogame):
    return lambda *arguments: picogame("run", "--headless", *arguments)
