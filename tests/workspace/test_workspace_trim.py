"""A game gets only what it uses of the libraries, and can still ask for the rest."""

import ast
import importlib
import inspect
import sys

import pytest
from picogame.cli.examples import programs
from picogame.sim import Game, bundled
from picogame.workspace import trim

MICROPYTHON = "--port", "COM7", "--engine", "built-in"
BUTTONS = "0.1:A,0.2-0.6:RIGHT,0.5-0.8:DOWN,0.7:B,0.9:A"
GAME = """
import picogame_math, picogame_rand
print(picogame_math.clamp(picogame_rand.Rand(1).below(9), 20, 30))
"""
EDITED = """
import picogame_math, picogame_rand
rand = picogame_rand.Rand(1)
print(hasattr(rand, "typo"), hasattr(picogame_math, "typo"), "Bag" in picogame_rand.__dict__)
print(rand.choice("aa"), picogame_rand.Bag("b", rand).next(), hasattr(rand, "typo"))
from picogame_math import distance
print(distance(0, 0, 3, 4))
rand.typo
"""
PUBLIC = "anim audio clock cutscene font fx game input iso options scene sfx shapes synth ui"


def test_only_what_is_reached_is_kept(deploy, drive):
    deploy({"main.py": GAME})
    kept = (drive / "lib/picogame_rand.py").read_text()
    assert all(name in kept for name in ("def below", "def _draw", "def _wide", "_M2 ="))
    assert not any(name in kept for name in ("Bag", "shuffle", "weighted"))
    assert "def weighted" in (drive / "lib/picogame_rand.rest").read_text()


@pytest.mark.parametrize("flags", [(), ("--no-compile",)])
def test_a_game_edited_on_the_board_gets_the_rest(flags, deploy, drive, boot):
    deploy({"main.py": GAME}, *MICROPYTHON, *flags)
    assert boot("main.py") == "20"
    (drive / "main.py").write_text(EDITED)
    said = boot("main.py").splitlines()
    assert said[:3] == ["False False False", "a b False", "5.0"]
    assert said[-1] == "AttributeError: 'Rand' object has no attribute 'typo'"


def test_a_class_with_late_names_of_its_own_gets_the_rest(deploy, drive, boot):
    start = "import picogame_synth\nsynth = picogame_synth.Synth()\n"
    deploy({"main.py": start}, *MICROPYTHON)
    (drive / "main.py").write_text(start + "print(synth.synth, synth.mute(1), hasattr(synth, 'z'))")
    assert boot("main.py") == "None None False"


def test_no_name_of_a_library_is_made_by_changing_another():
    """Trimming may leave such a statement out, and the change with it."""
    for path in bundled("lib").glob("*.py"):
        body = ast.parse(path.read_text("utf-8")).body
        values = [part.value for part in body if isinstance(part, ast.Assign | ast.AnnAssign)]
        called = {
            getattr(node, "attr", "") for value in values if value for node in ast.walk(value)
        }
        assert not called & {"pop", "popitem", "setdefault"}, path.name


def test_a_flash_ends_in_a_game_without_a_pool(deploy, drive, capsys):
    game = """
import picogame as pg
from picogame_fx import Flash
sprite = pg.Sprite(pg.Bitmap(bytes(2), 1, 1))
flash = Flash(sprite)
flash.hit(0xFFFF, 1)
print(flash.tick(), sprite.flash, sprite.shadow)
"""
    deploy({"main.py": game})
    with Game(drive) as played:
        played.wait(0.1)
    assert "False 0 False" in capsys.readouterr().out


@pytest.mark.parametrize(
    "statement, count",
    [
        ("p, q, r = s.x, 2, s.y", 3),
        ("s.x, s.y, s.z = s.w, t, 1", 3),
        ("p, q, r = q, r, p", 1),
        ("s.x, s.y, s.z = 1, t.x, 2", 1),
        ("p, q, r = 1, t(), 2", 1),
        ("p, *q, r = 1, 2, 3", 1),
    ],
)
def test_a_long_assignment_is_split_where_that_changes_nothing(statement, count):
    assert len(trim._OneAtATime().visit(ast.parse(statement)).body) == count


def test_a_star_import_added_on_the_board_gets_everything(deploy, drive, boot):
    deploy({"main.py": GAME}, *MICROPYTHON)
    (drive / "main.py").write_text("from picogame_math import *\n" * 2 + "print(sgn(5))")
    assert boot("main.py") == "1"


@pytest.mark.parametrize(
    "use",
    [
        "from picogame_input import *\nprint(len(PROFILES) and UP)",
        "import picogame_rand as r\nfrom picogame_rand import *\nprint(r.Rand(1).randint(1, 1))",
        "from picogame_math import *\nprint(sgn(5))",
        "import picogame_math as m\nprint(getattr(m, 'sgn')(5))",
        "import picogame_math as m\nfor name in ['sgn']: print(getattr(m, name)(5))",
        "print(__import__('picogame_math').sgn(5))",
        "from picogame_rand import Rand\nprint(Rand.randint(Rand(), 1, 1))",
        "from picogame_rand import Rand\nclass R(Rand):\n"
        "  def one(self): return super().choice([1])\nprint(R().one())",
    ],
)
def test_indirect_uses_need_no_late_load(use, deploy, drive, boot):
    deploy({"main.py": use})
    (drive / "lib/picogame_rest.py").unlink(missing_ok=True)
    assert boot() == "1"


def test_nothing_is_trimmed_for_a_game_with_bytecode(deploy, drive):
    deploy({"main.py": "import secret, picogame_math", "secret.mpy": "M"})
    assert "def lerp" in (drive / "lib/picogame_math.py").read_text()


def public_names():
    """Each library's own classes and functions, and their methods."""
    found = set()
    for short in PUBLIC.split():
        module = importlib.import_module("picogame_" + short)
        for name, thing in vars(module).items():
            if name[0] != "_" and getattr(thing, "__module__", "") == module.__name__:
                methods = [m for m in dir(thing) if m[0] != "_"] if inspect.isclass(thing) else []
                found |= {(module.__name__, name, method) for method in [*methods, "__name__"]}
    return sorted(found)


def test_every_public_name_comes_back(deploy, drive, write, tmp_path):
    waiting = "import time\nwhile True: time.sleep(1)"
    with Game(write(tmp_path / "whole", {"main.py": waiting})) as game:
        game.wait(1)
        names = public_names()
    classes = [name for _, name, method in names if method != "__name__"]
    imports = "".join(f"import picogame_{short}\n" for short in PUBLIC.split())
    deploy({"main.py": f"{imports}{classes}.sort()\n{waiting}"})
    with Game(drive / "code.py") as game:
        game.wait(1)
        assert "just_released" not in vars(sys.modules["picogame_input"].Buttons)
        for module, name, method in names:
            thing = getattr(sys.modules[module], name)
            assert hasattr(thing, method) or hasattr(object.__new__(thing), method)
        assert sys.modules["picogame_ui"].GridCursor(2, 2).index == 0
        assert len(sys.modules["picogame_input"].PICOPAD) == 8


def test_a_librarys_own_late_names_and_the_rest_both_load(deploy, drive):
    program = "import time, picogame_ui as ui\nui.GridCursor\nwhile True: time.sleep(1)"
    deploy({"main.py": program})
    with Game(drive / "code.py") as game:
        game.wait(1)
        ui = game.globals["ui"]
        assert "HudBar" not in vars(ui)
        assert ui.HudBar.__name__ == "HudBar"
        assert ui.Menu.__name__ == "Menu"


@pytest.mark.parametrize(("short", "late"), [("ui", "SceneMenu"), ("input", "PICOPAD")])
def test_a_star_import_has_a_librarys_own_and_late_names(short, late, deploy, drive):
    deploy({"main.py": f"from picogame_{short} import *\nimport time\nwhile True: time.sleep(1)"})
    (drive / "lib/picogame_rest.py").unlink(missing_ok=True)
    with Game(drive / "code.py") as game:
        game.wait(1)
        module = sys.modules[f"picogame_{short}"]
        own = {
            name
            for name, thing in vars(module).items()
            if name[0] != "_" and not inspect.ismodule(thing)
            if not callable(thing) or thing.__module__ == module.__name__
        }
        assert own | {late} <= game.globals.keys()


def test_late_names_that_a_star_import_is_to_give_are_spelt_out(deploy, drive):
    common = "from picogame_ui import *  # all\nfrom picogame_input import *\n"
    deploy({"main.py": "from common import *\nMenu, wrap, Buttons", "common.py": common})
    spelt = common.replace("*  #", "*; from picogame_ui import Menu  #")
    assert (drive / "common.py").read_text() == spelt


@pytest.mark.parametrize("name", programs())
def test_examples_play_the_same_without_the_rest(name, picogame, drive):
    program = programs()[name]
    assert picogame("deploy", program, drive).exit_code == 0
    for rest in drive.glob("lib/*.rest"):
        rest.write_text(rest.read_text().partition("\n")[0] + "\nraise SystemExit\n")
    pictures = []
    for place in program, drive / "code.py":
        with Game(place, "oled" if name == "maze" else "picopad", press=BUTTONS) as game:
            game.wait(1.2)
            assert game.running
            pictures.append(game.picture())
    assert pictures[0] == pictures[1]
