"""Games of several files, and on several boards."""

import shutil

import pytest
from picogame.sim import bundled

SAVES = "open('/best.txt', 'w')"


def places(findings):
    return [(finding.file, finding.line, finding.is_error) for finding in findings]


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": "import a", "a.py": "\nimport enum"},
        {"main.py": "from a import f as g\ng()", "a.py": "def f():\n import enum"},
        {"main.py": "import a\na.B().f()", "a.py": "class B:\n def f(self): import enum"},
        {"main.py": "for n in 'a': __import__(n)", "a.py": "\nimport enum"},
        {"main.py": "import p", "p/__init__.py": "from . import b", "p/b.py": "import a"}
        | {"a.py": "\nimport enum"},
    ],
)
def test_lack_is_found_in_the_games_other_modules(files, findings):
    assert places(findings(files)) == [("a.py", 2, True)]


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": "", "tool.py": "import PIL"},
        {"main.py": "import sys\nsys.path.append('x')", "tool.py": "match 1:\n case 1: print 1"},
        {"main.py": "import sys\nsys.path.append('x')\nimport a", "x/a.py": ""},
        {"main.py": "try: import a\nexcept ImportError: pass", "a.py": "import numpy"},
        {"main.py": "import a", "a.py": "if __name__ == '__main__': import argparse"},
        {"main.py": "import enum\nenum.Enum", "lib/enum.py": "class Enum: pass"},
        {"main.py": "import json\njson.pretty()", "json.py": "def pretty(): pass"},
        {"main.py": "from a import *\nformat()", "a.py": "def format(): pass"},
        {"main.py": "import a\na.title()", "a.py": "def title(): pass"},
        {"main.py": "import a\na.way = [1]\na.f()", "a.py": "way = ()\ndef f(): way.pop()"},
        {"main.py": "import board\n{'badge': lambda: board.LATCH}.get(board.board_id)"},
        {"main.py": "import v\nv.V().translate()", "lib/v.mpy": ""},
        {"main.py": "import a", "lib/a.py": "def unused(): import enum"},
        {
            "main.py": "import a\nif a.PC: import enum",
            "a.py": "import sys\nPC = sys.platform == 'linux'",
        },
        {"main.py": SAVES, "boot.py": "import storage\nstorage.remount('/', readonly=False)"},
        {"main.py": SAVES, "boot.py": "from storage import remount\nremount('/', False)"},
        {"main.py": "import wifi, ulab, hashlib, audiomp3, board\nboard.SW_A"},
    ],
)
def test_game_that_runs_draws_nothing(files, findings):
    assert findings(files) == []


def test_a_remount_for_reading_does_not_help(findings):
    boot = "import storage\nstorage.remount('/', readonly=True)"
    assert "read-only" in findings({"main.py": SAVES, "boot.py": boot})[0].text


def test_catching_all_errors_of_the_game_hides_none(findings):
    source = "def main():\n while True: format(1)\ntry: main()\nexcept Exception as e: print(e)"
    assert places(findings(source)) == [("main.py", 2, True)]


@pytest.mark.parametrize(
    "source",
    ["def unused(): import enum", "import adafruit_ticks", "@micropython.native\ndef f(): pass"],
)
def test_doubt_is_a_warning(source, findings):
    assert places(findings(source)) == [("main.py", 1, False)]


def test_each_syntax_error_of_a_file_is_found(findings):
    source = "a = [1]\nif a: b = [*a]\n\nmatch a:\n case 1: pass\nc = {\n **{}}\nimport enum"
    assert [finding.line for finding in findings(source)] == [2, 4, 7, 8]


def test_modules_and_pins_are_those_of_the_board(findings):
    source = "import board, wifi\nboard.SW_A"
    assert [finding.line for finding in findings(source, board="thumby")] == [1, 2]


def test_micropython_has_what_deploying_adds(findings):
    source = "import board, os, supervisor, time\ntime.monotonic(), os.getenv, supervisor.ticks_ms"
    assert findings(source, "MicroPython") == []
    assert findings("import utime\nutime.monotonic()", "MicroPython")


def test_copies_of_our_libraries_draw_nothing(game, findings):
    shutil.copytree(bundled("lib"), game("") / "lib")
    assert findings("import picogame_game, picogame_input, picogame_save") == []


@pytest.mark.parametrize("source", ["print 1", "x = " + "+".join(["x"] * 900), "\0"])
def test_unreadable_code_is_a_finding(source, findings):
    assert len(findings(source)) == 1


def test_micropython_takes_no_backslash_in_a_path(findings):
    assert places(findings(r"open('maps\\a.txt')", "MicroPython")) == [("main.py", 1, True)]
