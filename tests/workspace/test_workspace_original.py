"""Games for the original engine: what is bridged means the same, and the rest is refused."""

import runpy

import numpy as np
import picogame as pg
import pytest
from picogame.sim import Game, bundled
from PIL import Image

HEAD = "import picogame as pg\n"


@pytest.fixture(autouse=True)
def original(circuitpython):
    circuitpython("10.3.0")


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("pg.Panel('st7789', spi)", "Panel"),
        ("scene.add(sky, parallax=0.5)", "parallax"),
        ("scene.add(hero, y_sort=True)", "y_sort"),
        ("scene.set_z(hero, 1)", "set_z"),
        ("self.scene.clear()", "scene.clear"),
        ("pg.Tilemap(t, 1, 1, repeat_x=True)", "repeat_x"),
        ("self.level.move_box(s, 1, 1)", "move_box"),
        ("level.set_frame(1, 2)", "set_frame"),
        ("hero = scene.add(pg.Sprite(art)); hero.alpha = 9", "alpha"),
        ("pg.Particles(9, stretch=2)", "stretch"),
        ("from picogame import FONT, MONO", "MONO"),
        ("pg.Bitmap(b, 2, 2, format=4)", "4-bit or 1-bit art"),
        ("picogame_game.setup(scroll=True)", "scroll"),
        ("import picogame3d as p3; p3.tcolumns(*walls)", "picogame3d.tcolumns"),
        ("from picogame3d import project_mesh, road", "picogame3d.project_mesh"),
        ("view.mode7(t, 1, 2, 3, 4, 5, 6, 7, 8, 9, True)", "mode7's up"),
        ("import picogame3d; picogame3d.raycast(walls, wallx=x)", "picogame3d.raycast's wallx"),
        ("sparks.emit(*at, life=3)", "named arguments to emit()"),
        ("SCENE = {'layers': [('tilemap', {'parallax': (0, 1)})]}", "parallax"),
    ],
)
def test_what_cannot_work_is_refused_with_its_line(source, name, deploy, drive):
    said = deploy({"main.py": "import a", "a.py": f"{HEAD}\n{source}"}, exit_code=1)
    assert f"lacks {name} (a.py, line 3): install" in said
    assert [path.name for path in drive.iterdir()] == ["boot_out.txt"]


@pytest.mark.parametrize(
    "source",
    [
        "save.load(); scene.add(sky, fixed=True); import json; json.load(file)",
        "hero = pg.Sprite(art); menu.alpha = 9; menu.palette = hero.bitmap.palette",
        "font = pg.FONT if hasattr(pg, 'FONT') else terminalio.FONT",
        "OURS = hasattr(pg, 'Panel')\nif OURS:\n  scene.add(sky, parallax=0.5)",
        "try:\n  pg.FONT\nexcept AttributeError:\n  pass",
        "def text(x, y, s): pass\ndef move_box(): pass\nhud.text(1, 2, s=''); a.move_box()",
    ],
)
def test_what_works_there_is_left_alone(source, deploy, drive):
    deploy({"main.py": HEAD + source})
    assert (drive / "code.py").read_text() == HEAD + source


@pytest.mark.parametrize(
    ("source", "bridged"),
    [
        ("f('ž', pg.FONT)", "f('ž', __import__(\"terminalio\").FONT)"),
        (
            "from picogame import (FONT,\n  Sprite)",
            "from picogame import Sprite; from terminalio import (FONT\n)",
        ),
        ("p.emit(1, 2, 9,\n  color=RED)", "p.emit(1, 2, 9, 1, 30, RED\n)"),
        (
            "c.text(0, 0, s, font=pg.FONT, fg=1)",
            'c.text(0, 0, s, 1, __import__("terminalio").FONT)',
        ),
        ("pg.Sprite(b, w / 2, 4)", "pg.Sprite(b, int((w / 2) // 1), 4)"),
    ],
)
def test_bridges_move_no_line(source, bridged, deploy, drive):
    deploy({"main.py": f"{HEAD}{source}\nend()"})
    assert (drive / "code.py").read_text() == f"{HEAD}{bridged}\nend()"


@pytest.mark.parametrize("frames", [3, 300])
@pytest.mark.parametrize("split", [[], ["--split"]])
@pytest.mark.parametrize(("form", "colors"), [("pal4", 16), ("mono", 2)])
def test_packed_art_becomes_pal8(form, colors, split, frames, picogame, write, drive, tmp_path):
    game = write(tmp_path / "game", {"main.py": "import hero"})
    shades = np.random.default_rng(1).integers(colors, size=(4, 5 * frames)) * 16
    pixels = np.stack([shades, shades, shades, 255 * (shades > 0)], axis=-1)
    Image.fromarray(pixels.astype(np.uint8)).save(game / "hero.png")
    picogame("convert", game / "hero.png", "--frames", frames, "--format", form, *split)
    assert picogame("deploy", game, drive).exit_code == 0

    def drawn(folder):
        options = ({"root": f"{folder}/"} if split else {}) | ({"page": 1} if frames > 255 else {})
        bitmap = runpy.run_path(str(folder / "hero.py"))["bitmap"](pg, **options)
        sprites = [pg.Sprite(bitmap, 5 * n, frame=n) for n in range(bitmap.frames)]
        screen = bytearray(2 * 300 * 4)
        pg.render(pg.Framebuffer(screen, 300, 4), sprites, None, 0, 0, 300, 4, background=7)
        return bitmap.format, screen

    packed_format, screen = drawn(game)
    assert (packed_format, drawn(drive)) == (getattr(pg, form.upper()), (pg.PAL8, screen))


def test_adapted_example_draws_the_same(picogame, drive):
    example = bundled("examples") / "tilemap.py"
    assert picogame("deploy", example, drive).exit_code == 0
    assert (drive / "lib/picogame_bridge.py").exists()
    pictures = []
    for folder in example, drive:
        with Game(folder, press="0.2:A") as game:
            game.wait(1)
            pictures.append(game.picture().tobytes())
    assert pictures[0] == pictures[1]


def test_mere_folder_gets_a_warning_and_the_game_as_it_is(deploy, drive):
    (drive / "boot_out.txt").unlink()
    assert "stock firmware lacks FONT (main.py)" in deploy({"main.py": HEAD + "pg.FONT"})
    assert (drive / "code.py").read_text() == HEAD + "pg.FONT"
