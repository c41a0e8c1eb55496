"""A game from the editor goes through run, check and deploy as it is."""

import json
import os
import re
import shutil
import wave
from pathlib import Path

import picogame as pg
import pytest
from picogame.sim import Game
from PIL import Image

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/reference/editor-games.md").read_text("utf-8")
START = "import picogame as pg, picogame_scene\n"


@pytest.fixture
def gate(tmp_path, write):
    program = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    folder = write(tmp_path / "gate", {"code.py": program})
    shutil.copy(ROOT / "docs/editor/game.json", folder)
    shutil.copytree(ROOT / "examples/art", folder / "art")
    return folder


def test_the_manuals_game(gate):
    with Game(gate, press="0.5-1.5:RIGHT,2:A,2.5:A,3-9:RIGHT") as game:
        game.wait(1.9)
        director = game.globals["director"]
        assert director.active and game.pixel(300, 100) == pg.rgb565(130, 70, 30)
        game.wait(1)
        assert director.events == {"open"} and game.pixel(300, 100) == pg.rgb565(16, 16, 24)
        game.wait(6)
        assert game.globals["view"].name == "cellar" and director.active
        assert game.pixel(100, 100) == pg.rgb565(40, 30, 60) and game.swallowed == []


def test_its_picture_goes_as_pal8(picogame, gate, drive, contents):
    assert picogame("check", gate).exit_code == 0
    assert picogame("deploy", gate, drive).exit_code == 0
    assert [name for name in contents(drive) if name.startswith("art/")] == ["art/slime.pal8"]
    assert (drive / "game.json").exists() and not (gate / "art/slime.pal8").exists()


@pytest.mark.parametrize("age, is_stale", [(2, False), (60, True)])
def test_a_picture_that_was_edited_later_wins(age, is_stale, picogame, tmp_path, write, drive):
    project = {
        "layers": [{"kind": "sprite", "asset": "dot"}],
        "assets": {"dot": {"type": "sprite", "src": "dot.png", "frame": [1.0, 1.0], "frames": 1.0}},
    }
    program = START + "picogame_scene.load_json(pg, 'game.json').scene.refresh()"
    folder = write(tmp_path / "game", {"code.py": program, "game.json": json.dumps(project)})
    Image.new("RGB", (1, 1), "red").save(folder / "dot.png")
    white = b"PAL8\1\1\1\0\1\0\1\0\2\0\0\0\0\0\xff\xff\1"
    (folder / "dot.pal8").write_bytes(white)
    os.utime(folder / "dot.pal8", (0, (folder / "dot.png").stat().st_mtime - age))
    with Game(folder) as game:
        game.wait(2)
        assert game.pixel(0, 0) == (pg.rgb565(255, 0, 0) if is_stale else 0xFFFF)
    assert ("newer than dot.pal8" in picogame("deploy", folder, drive).output) == is_stale
    assert ((drive / "dot.pal8").read_bytes() != white) == is_stale
    assert (folder / "dot.pal8").read_bytes() == white


def test_the_files_of_a_game_in_a_subfolder(picogame, tmp_path, write, drive, contents):
    project = {
        "levels": [{"layers": [{"kind": "sprite", "asset": "made", "frame": 2}]}],
        "sounds": {"hit": {"src": "hit.wav"}},
        "assets": {
            "made": {"type": "tileset", "src": "made.png", "tile": [1, 1], "frames": 3},
            "own": {"type": "bitmap", "src": "own.png", "size": [64, 64]},
        },
        "padding": " " * 300_000,
    }
    program = START + "picogame_scene.load_json(pg, 'tale/game.json').scene.refresh()"
    folder = write(tmp_path / "game", {"code.py": program, "tale/game.json": json.dumps(project)})
    picture = Image.new("RGB", (2, 2), "blue")
    picture.putpixel((0, 1), (255, 0, 0))
    picture.save(folder / "tale/made.png")
    picture.save(folder / "tale/own.png")
    own = b"PAL8\1\1\x40\0\x40\0\1\0\1\0\0\0" + bytes(2 + 4096)
    (folder / "tale/own.pal8").write_bytes(own)
    with wave.open(str(folder / "tale/hit.wav"), "wb") as sound:
        sound.setparams((2, 2, 44100, 0, "NONE", ""))
        sound.writeframes(bytes(4000))
    with Game(folder) as game:
        game.wait(9)
        assert game.pixel(0, 0) == pg.rgb565(255, 0, 0) and game.swallowed == []
    assert picogame("deploy", folder / "code.py", drive).exit_code == 0
    names = {name.removeprefix("tale/") for name in contents(drive) if name.startswith("tale/")}
    assert names == {"game.json", "hit.wav", "made.pal8", "own.pal8"}
    assert (drive / "tale/own.pal8").read_bytes() == own
    assert (drive / "tale/hit.wav").stat().st_size < 1200


def test_modules_that_are_named_by_a_text(picogame, tmp_path, write, drive, contents):
    files = {
        "code.py": START + "import picogame_script, picogame_story, sys\n"
        "game = picogame_scene.Game(pg, 'world')\n"
        "view = game.load('b')\n"
        "director = picogame_script.Director(pg, view.scene, None, None)\n"
        "picogame_story.Story(director, game, 'plot')\n"
        "director.start({'script': 'begin'}), director.tick()\n"
        "kept = 'level_b' in sys.modules\n",
        "world.py": "BANK = {'assets': {}, 'levels': ('a', 'b'), 'name': 'Tale'}",
        "level_a.py": "LEVEL = {'bg': 0, 'layers': []}",
        "level_b.py": "LEVEL = {'bg': 0, 'layers': [], 'world': (1, 2)}",
        "plot.py": "def begin(director):\n    director.ev_set('begun')\n    yield",
        "unused.py": "",
    }
    folder = write(tmp_path / "game", files)
    with Game(folder) as run:
        run.wait(1)
        game, view, director, kept = map(run.globals.get, ("game", "view", "director", "kept"))
        assert (game.levels, game.start, game.name) == (["a", "b"], "a", "Tale")
        assert view.world == (1, 2) and director.events == {"begun"} and not kept
    assert picogame("deploy", folder / "code.py", drive).exit_code == 0
    stems = {Path(name).stem for name in contents(drive)}
    assert {"world", "level_a", "level_b", "plot"} <= stems and "unused" not in stems
