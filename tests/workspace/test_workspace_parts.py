"""A game gets the smallest engine that has all that it uses, where the code takes RAM."""

import re
import shutil
from pathlib import Path

import pytest
from picogame import loadable
from picogame.workspace.parts import SIGNS

PORT = "--port", "COM7", "--board", "picopad"
START = "import picogame as pg, picogame_game, picogame_input\nscene = picogame_game.setup()[0]\n"


@pytest.fixture
def sizes(deploy, drive, contents):
    def run(files, *flags):
        deploy(files, *flags)
        interpreter = "MicroPython" if "--port" in flags else "CircuitPython"
        return [image.size for image in loadable.images_among(contents(drive), interpreter)]

    return run


def test_each_part_has_its_signs():
    config = (Path(__file__).parents[2] / "include/picogame/config.h").read_text()
    others = {"LEAN", "MORE_KERNELS", "RAM_CODE"}
    assert set(re.findall(r"#ifndef PG_(\w+)", config)) - others == set(SIGNS)


@pytest.mark.parametrize(
    ("line", "size"),
    [
        ("scene.add(pg.Particles(9, fade=True), fixed=True)", "lean"),
        ("class Team:\n  def paint(self): self.palette = self.alpha", "lean"),
        (
            "import picogame_ui as ui; ui.SceneLabel(scene, pg, pg.FONT, 0, 0, 1).sprite",
            "medium",
        ),
        ("scene.add(sky, parallax=0.5)", "medium"),
        ("pg.Bitmap(b'a', 2, 1, format=4, palette=b'aa')", "medium"),
        ("from picogame import MONO", "medium"),
        ("scene.add(hero, z=1)", "whole"),
        ("scene.add(hero, **{'y_sort': True})", "whole"),
        ("hero.add = 0xFFFF", "whole"),
        ("setattr(hero, 'palette', red)", "whole"),
        ("getattr(pg, 'Veil')", "whole"),
        ("import picogame_ray; picogame_ray.Raycaster", "whole"),
        ("import picogame3d as p3; p3.tcolumns", "whole"),
        ("import picogame_iso; picogame_iso.IsoView", "lean"),
        ("exec(input())", "whole"),
    ],
)
def test_what_a_game_uses_decides(line, size, sizes, circuitpython):
    game = {"main.py": START + line}
    circuitpython("10.4.0")
    assert sizes(game) == list(dict.fromkeys(["whole", size]))
    assert sizes(game, *PORT) == [size]


def test_an_oled_needs_panel(sizes, circuitpython):
    circuitpython("10.4.0")
    assert sizes({"main.py": START}, "--board", "thumby") == ["whole"]


def test_source_that_may_be_edited_on_the_board_gets_everything(sizes):
    assert sizes({"main.py": START}, *PORT, "--no-compile") == ["whole"]


def test_the_spare_stays_behind_if_the_drive_is_full(sizes, circuitpython, monkeypatch):
    usage = shutil.disk_usage(circuitpython("10.4.0"))
    free = len(loadable.Image("CircuitPython").code) + 60_000
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage._replace(free=free))
    assert sizes({"main.py": "import picogame"}) == ["whole"]


def test_music_needs_no_more_than_the_lean_image(sizes):
    code = START + "import picogame_synth, tune\npicogame_synth.Synth().music(tune)"
    assert sizes({"main.py": code, "tune.song": "square: C4"}, *PORT) == ["lean"]
