"""Every example fits 138 KB, and keeps within the heap that the manual gives for it."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner
from picogame.cli import main
from picogame.cli.examples import programs
from picogame.sim import BOARDS, Game
from picogame.sim.memory import Install

MANUAL = (Path(__file__).parents[2] / "docs/examples.md").read_text("utf-8")
BUDGETS = {name: 1000 * int(kb) for name, kb in re.findall(r"(?m)^\| (.*) \| (\d+) KB \|$", MANUAL)}
BUTTONS = "0.1:A,0.2-0.6:RIGHT,0.7:B,0.9:A,1.5-3:A"


def peak(program, board):
    small = replace(BOARDS[board], heap=138_000)
    with Game(program, small, install=Install(engine="built-in"), press=BUTTONS) as game:
        game.wait(2)
        assert game.running
        return game.heap.peak


@pytest.mark.parametrize("name", programs())
def test_an_example(name):
    budget = BUDGETS.get(name, BUDGETS["Any other example"])
    assert peak(programs()[name], "oled" if name == "maze" else "picopad") <= budget


def test_a_new_game(tmp_path):
    assert CliRunner().invoke(main, ["new", str(tmp_path / "game")]).exit_code == 0
    assert peak(tmp_path / "game", "picopad") <= BUDGETS["The game from `picogame new`"]
