"""Which file an import means, and which options it gets."""

import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from picogame.cli import main


@pytest.mark.parametrize(
    ("place", "statement"),
    [
        ("hero.png", "import hero as it"),
        ("Hero.PNG", "import hero as it"),
        ("art/people/hero.bmp", "import hero as it"),
        ("art/hero.png", "from art import hero as it"),
        ("art/hero.png", "import art.hero_png as it"),
        ("hero/hero.png", "import hero as it"),
        ("my hero-2.png", "import my_hero_2 as it"),
        ("žába.png", "import zaba as it"),
        ("turtle.png", "import turtle as it"),  # only this computer has such a module
        ("board.png", "import board_png as it"),
        ("level3.png", "it = __import__('level%d' % 3)"),
    ],
)
def test_a_source_is_imported(game, place, statement):
    game.picture(place, width=11)
    assert game.run(statement)["it"].WIDTH == 11
    assert set(game.root.rglob("*.*")) == {game.root / place, game.root / "main.py"}


def test_the_nearest_wins_and_another_game_does_not_count(game):
    game.picture("art/hero.png", width=11)
    game.picture("art/old/hero.png")
    game.picture("other/hero.png")
    game.write("other/main.py", "")
    assert game.run("import hero")["hero"].WIDTH == 11


def test_two_as_near_are_named_with_the_cure(game):
    game.picture("a/hero.png", width=11)
    game.picture("b/hero.gif")
    assert game.error("import hero") == (
        "Error: hero could be a/hero.png or b/hero.gif: import a.hero_png or b.hero_gif"
    )
    assert game.run("from a import hero_png")["hero_png"].WIDTH == 11


def test_a_sound_gives_way_to_a_picture(game):
    game.picture("coin.png", width=11)
    game.write("coin.wav", "")
    assert game.run("import coin")["coin"].WIDTH == 11


@pytest.mark.parametrize("name", ["hero", "time"])
def test_a_module_wins_and_the_error_says_how_to_get_the_picture(game, name):
    game.picture(f"{name}.png")
    game.write("hero.py", "")
    said = game.error(f"import {name}\n{name}.bitmap")
    assert said.endswith(f"{name} is a module: for {name}.png, import {name}_png")


@pytest.mark.parametrize(
    ("name", "advice"),
    [("heroe", "import hero"), ("hero.png", "import hero_png"), ("rock", "folder is called rock")],
)
def test_an_import_that_finds_nothing_gets_advice(game, name, advice):
    game.picture("hero.png")
    assert game.error(f"import {name}").endswith(advice)


def test_a_converted_module_beside_its_source_is_used_as_it_is(game):
    source = game.picture("hero.png", width=12)
    assert CliRunner().invoke(main, ["convert", str(source), "--frames", "3"]).exit_code == 0
    game.picture("hero.png", width=5)
    assert game.run("import hero")["hero"].FRAMES == 3


@pytest.mark.parametrize("heading", ["hero", "art.hero", "hero_png", '"art/hero.png"', "hero.png"])
def test_options(game, heading):
    game.picture("art/hero.png", 16, 8)
    game.write("assets.toml", f'\ufeff[{heading}]\r\ntile = "4x4"\r\nempty-tile = true\r\n')
    assert game.run("from art import hero")["hero"].FRAMES == 9
    assert game.notes == []


def test_one_source_makes_several_assets(game):
    game.picture("sheet.png", 16, 8)
    game.write("assets.toml", '[small]\nsource = "sheet.png"\ntile = [4, 4]\n[sheet]\nframes = 2')
    found = game.run("import small, sheet")
    assert (found["small"].FRAMES, found["sheet"].FRAMES) == (8, 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[hero]\nframe = 2", "hero.png has the unknown option frame: did you mean frames?"),
        ("[hero]\nframes = 'two'", "hero.png: frames: 'two' is not a whole number from 1"),
        ("[hero]\ndedup = true", "hero.png: dedup needs tile WxH (see assets.toml)"),
        ("[hero]\nin_ram = 1", "in_ram of hero.png must be true or false"),
        ("[hero]\nsource = 'gone.png'", "cannot read gone.png"),
        ("frames = 2", "assets.toml: frames needs a heading"),
        ("[hero]\ntile = 8x8", "(at line 2, column 9)"),
    ],
)
def test_a_mistake_in_the_options_gets_one_line(game, text, message):
    game.picture("hero.png")
    game.write("assets.toml", text)
    said = game.error("import hero")
    assert message in said and "\n" not in said


def test_a_table_for_no_file_is_reported(game):
    game.picture("hero.png")
    game.write("assets.toml", "[herro]\nframes = 2")
    game.run("import hero")
    assert game.notes == ["assets.toml: no file is called herro: did you mean [hero]?"]


def test_stubs_tell_a_type_checker_what_an_asset_holds(game, tmp_path):
    game.picture("art/hero.png")
    code = "import hero, hero_png, art.hero\nsize: int = hero.WIDTH\nhero.bitmap(None)\nhero.FRAMEZ"
    program = game.write("main.py", code)
    CliRunner().invoke(main, ["assets", str(game.root), "--stubs", str(game.root)])
    mypy = [sys.executable, "-m", "mypy", program, "--config-file=", f"--cache-dir={tmp_path}/mypy"]
    said = subprocess.run(mypy, capture_output=True, text=True).stdout
    assert said.count("error:") == 1 and '"FRAMEZ"' in said


def test_each_listed_name_can_be_imported(game):
    for place in "class.png", "日本.png", "中国.png":
        game.picture(place)
    lines = CliRunner().invoke(main, ["assets", str(game.root)]).output.splitlines()
    names = [line.split()[0] for line in lines]
    assert names == ["class_png", "中国", "日本"]
    game.run(f"import {', '.join(names)}")


@pytest.mark.parametrize(("other", "compiles"), [("b/hero.h", False), ("hero_png.h", True)])
def test_one_header_never_hides_another_of_its_name(game, tmp_path, other, compiles):
    game.picture("a/hero.png")
    game.picture("b/hero.bmp")
    source = game.write("main.c", f'#include "a/hero.h"\n#include "{other}"\n')
    CliRunner().invoke(main, ["assets", str(game.root), str(source), "--headers", str(tmp_path)])
    include = Path(__file__).parents[2] / "include"
    command = ["cc", "-fsyntax-only", f"-I{include}", f"-I{tmp_path}", source]
    said = subprocess.run(command, capture_output=True, text=True).stderr
    assert not said if compiles else "hero_bitmap" in said
