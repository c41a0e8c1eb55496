"""Each library keeps within the heap that the manual gives for it."""

import re
import sys
from pathlib import Path

import pytest
from picogame.sim import Game
from picogame.sim.memory import Install

MANUAL = (Path(__file__).parents[2] / "docs/reference/libraries.md").read_text("utf-8")
ROWS = re.findall(r"(?m)^\| (\d+) KB \| (.*) \|$", MANUAL)
BUDGETS = {name: 1000 * int(size) for size, names in ROWS for name in re.findall(r"\w+", names)}


@pytest.fixture
def heap_after(tmp_path):
    def run(lines):
        program = tmp_path / "main.py"
        program.write_text(f"import time\n{lines}\nwhile True: time.sleep(1)\n")
        with Game(program, install=Install(engine="built-in")) as game:
            game.wait(0.5)
            return game.heap.count()

    return run


def test_every_library_in_the_manuals_contents_has_a_budget():
    topics = re.findall(r"(?m)^\| \[.*\) \| (`.*) \|$", MANUAL)
    assert set(re.findall(r"\w+", " ".join(topics))) == set(BUDGETS) > {"game", "ui"}


@pytest.mark.parametrize("name", BUDGETS)
def test_a_whole_library(name, heap_after):
    assert 0 < heap_after(f"from picogame_{name} import *") - heap_after("") <= BUDGETS[name]


def test_a_game_pays_for_what_it_uses(heap_after):
    start = "import picogame_game\npicogame_game.setup()\n"
    bare = heap_after(start)
    assert heap_after(start + "from picogame_fx import Camera") - bare < 2000
    assert heap_after(start + "from picogame_ui import SceneLabel") - bare < 3000


def test_the_first_save_on_a_blank_board_loads_no_more_code(rig, monkeypatch):
    save = rig.save.Save("game", {"best": ("I", 0)})
    monkeypatch.setitem(sys.modules, "picogame_save_erase", None)
    save.save({"best": 7})
    assert rig.save.Save("game", {"best": ("I", 0)}).load() == {"best": 7}
    assert rig.module("microcontroller").nvm[2048:2052] == b"\xdfPG\3"
