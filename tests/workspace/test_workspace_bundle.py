"""Which files go to the board, and in what form."""

import ast

import pytest
from picogame.sim import bundled
from picogame.workspace import shrink
from picogame.workspace.additions import additions_used
from picogame.workspace.bundle import Bundle

LIBRARIES = {
    "picogame_a.py": "def f():\n    import picogame_b\nif TYPE_CHECKING:\n    import picogame_c\n",
    "picogame_b.py": "import picogame_a\n",
    "picogame_c.py": "",
}


@pytest.fixture
def bundle(write, tmp_path):
    def run(files, game=""):
        folder = write(tmp_path / "game", files)
        return Bundle(folder / game, write(tmp_path / "libraries", LIBRARIES))

    return run


def places(bundle):
    return set(bundle.files("code.py", "CircuitPython", None)) - {"code.py"}


def test_imports_are_followed_through_functions_packages_and_lib(bundle):
    needed = {
        "levels/__init__.py": "from . import one\n",
        "levels/one.py": "from .shared import X\n",
        "levels/shared.py": "import picogame_a\n",
        "levels/two.py": "",
        "lib/driver.mpy": "",
    }
    others = {"main.py": "import time, driver\nfrom levels import two\n", "levels/old.py": ""}
    assert places(bundle(needed | others)) == {*needed, "lib/picogame_a.py", "lib/picogame_b.py"}


def test_games_own_copy_of_a_library_wins(bundle):
    assert places(bundle({"code.py": "import picogame_a", "picogame_a.py": ""})) == {
        "picogame_a.py"
    }


def test_missing_library_is_noticed(bundle):
    assert bundle({"code.py": "import picogame_clok"}).unknown_libraries == {"picogame_clok"}


def test_computed_import_takes_every_module(bundle):
    files = {"code.py": "__import__('level%d' % 1)", "level1.py": "", "test_game.py": ""}
    assert places(bundle(files)) == {"level1.py"}


def test_data_goes_and_sources_stay(bundle):
    stay = ["art/hero.png", "README.md", ".git/HEAD", "env/pyvenv.cfg", "env/a.dat", "tests/a.bin"]
    files = dict.fromkeys([*stay, "title.bmp", "music/a.wav"], "")
    assert places(bundle(files | {"code.py": "open('/title.bmp')"})) == {"title.bmp", "music/a.wav"}


def test_computed_file_name_takes_every_file_of_its_type(bundle):
    files = {"code.py": "open(f'title{n}.bmp')", "title1.bmp": "", "hero.png": "", "boot.py": ""}
    assert places(bundle(files)) == {"title1.bmp", "boot.py"}


def test_single_program_takes_only_the_files_that_it_names(bundle):
    files = {
        "pong.py": "A = 'hit.wav', '../libraries', 'x' * 9, '\\0'",
        "hit.wav": "",
        "tax.pdf": "",
    }
    assert places(bundle(files, "pong.py")) == {"hit.wav"}


def test_byte_order_mark_is_taken_off(bundle):
    files = bundle({"code.py": "\ufeffX = 1"}).files("code.py", "CircuitPython", None)
    assert files == {"code.py": b"X = 1"}


def test_stripping_leaves_only_what_runs(tmp_path):
    (tmp_path / "module.py").write_text('''
"""Module."""
if TYPE_CHECKING:
    from typing import Any
class A:
    """Only words."""
    size: int
def f(a: "Any", *, b: int = 2) -> str:  # why
    text: str = """one
    two"""
    return text
''')
    assert shrink.stripped(shrink.parse(tmp_path / "module.py")).decode() == (
        "class A:\n pass\ndef f(a, *, b=2):\n text = 'one\\n    two'\n return text\n"
    )


def test_stripping_adds_no_brackets_that_make_a_board_allocate():
    assert shrink.stripped(ast.parse("a, b[0] = b[0], (a, 1)")) == b"a, b[0] = b[0], (a, 1)\n"


@pytest.mark.parametrize("path", sorted(bundled("lib").glob("*.py")), ids=lambda path: path.name)
def test_every_library_means_the_same_when_stripped(path):
    tree = shrink.parse(path)
    assert ast.dump(ast.parse(shrink.stripped(tree))) == ast.dump(tree)


@pytest.mark.parametrize(
    ("source", "used"),
    [
        ("label(pg.FONT); pg.Panel('st7789', spi)", ["FONT", "Panel"]),
        (
            "scene.add(sky, parallax=0.5); pg.Tilemap(t, 1, 1, repeat_x=True)",
            ["parallax", "repeat_x"],
        ),
        (
            "m = scene.add(pg.Tilemap(t, 1, 1)); m.load(b); m.move_box(s, 1, 1)",
            ["load", "move_box"],
        ),
        ("from picogame import MONO", ["MONO"]),
        ("FORMAT = 4", ["PAL4"]),
        ("SCENE = {'layers': [('tilemap', {'parallax': (0, 1)})]}", ["parallax"]),
        ("label(terminalio.FONT); save.load(); scene.add(sky, fixed=True)", []),
        ("font = pg.FONT if hasattr(pg, 'FONT') else terminalio.FONT", []),
    ],
)
def test_what_the_original_firmware_lacks_is_found(source, used):
    assert additions_used(ast.parse(f"import picogame as pg\n{source}")) == used


def test_deploy_warns_of_it(picogame, write, drive, tmp_path):
    game = write(tmp_path / "game", {"code.py": "import picogame\npicogame.FONT\n"})
    assert "stock firmware lacks FONT (code.py)" in picogame("deploy", game, drive).output
