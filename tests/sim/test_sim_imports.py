import json
import os
import sys

import pytest
from picogame.sim import Game

NEEDED_BY_THE_SIMULATOR = (
    *("random", "json", "code", "select", "selectors", "queue", "wave", "ctypes", "click", "zlib"),
    *("string", "tomllib", "platform", "numbers", "signal", "board", "socket", "token", "calendar"),
    *("numpy/__init__", "PIL/__init__", "lib/logging", "lib/inspect", "lib/pickle"),
)


@pytest.mark.parametrize("inside", [False, True])
def test_a_games_modules_hide_none_of_the_simulators(program, headless, inside):
    for name in NEEDED_BY_THE_SIMULATOR:
        program(f"print({name!r})", f"{name}.py", "")
    program("A = 1", "settings.toml", "")
    body = """
        import json, numpy, select, pickle, random, asyncio, audiopwmio, synthio
        synth = synthio.Synthesizer()
        audiopwmio.PWMAudioOut(board.AUDIO).play(synth)
        synth.press(random.randrange(60, 70))
        asyncio.run(asyncio.sleep(0.1))
        scene.refresh()
    """
    path = program(body, "main.py")
    if inside:
        os.chdir(path.parent)
    result = headless(path, "--wav", "o.wav", "--gif", "o.gif", "--record", "o.json")
    assert result.stdout.split() == ["json", "numpy/__init__", "select", "lib/pickle"]
    assert result.returncode == 0
    assert "random.py is not imported" in result.stderr


@pytest.mark.parametrize(
    ("board", "own"),
    [("picopad", "json re array code"), ("oled", "json re array code random struct")],
)
def test_the_firmware_wins_where_it_does_on_the_board(played, program, board, own):
    names = ["json", "re", "array", "code", "random", "struct", "math", "gc", "picogame"]
    for name in set(names) - {"code"}:
        program("OWN = True", f"{name}.py", "")
    seen = played(f"OWN = True\nif __name__ == '__main__': import {', '.join(names)}", board)
    assert [name for name in names if hasattr(seen[name], "OWN")] == own.split()


def test_the_search_goes_as_on_the_board(played, program):
    for name in ["a/__init__", "a", "b", "b/x", "c/x", "lib/c", "lib/d", "levels/e"]:
        program(f"WHO = {name!r}", f"{name}.py", "")
    body = """
        import sys, a, b, c.x, d
        sys.path.append("/levels")
        import e
        who = a.WHO, b.WHO, c.x.WHO, d.WHO, e.WHO
    """
    assert played(body)["who"] == ("a/__init__", "b", "c/x", "lib/d", "levels/e")


def test_a_package_may_have_the_name_of_one_of_the_hosts(program):
    program("from . import decoder", "json/__init__.py", "")
    program("from json.tool import VALUE", "json/decoder.py", "")
    program("VALUE = 3", "json/tool.py", "")
    program("", "json/scanner.py", "")
    with Game(program("import json.decoder\nfrom json import scanner")) as game:
        game.step()
        assert sys.modules["json"] is json
    assert game.globals["json"].decoder.VALUE == 3
    assert game.globals["scanner"] is not json.scanner
    assert not [name for name in sys.modules if ":" in name]


@pytest.mark.parametrize("name", ["intro", "queue"])
def test_a_game_can_unload_its_module(played, program, name):
    program("import __main__\n__main__.loads.append(__name__)", f"{name}.py", "")
    body = (
        f"import sys\nloads = []\nimport {name}, {name}\ndel sys.modules['{name}']\nimport {name}"
    )
    host = sys.modules.get(name)
    assert played(body)["loads"] == [name, name]
    assert sys.modules.get(name) is host


def test_a_test_beside_the_game_shares_its_modules(program, monkeypatch):
    program("lives = 3", "rules.py", "")
    path = program("import rules\nrules.lives -= 1")
    monkeypatch.syspath_prepend(path.parent)
    before = __import__("rules")
    with Game(path) as game:
        game.step()
        assert __import__("rules").lives == 2
    assert (sys.modules.pop("rules"), before.lives) == (before, 3)
