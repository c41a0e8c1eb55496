"""The cache is never stale, and never in the way."""

import json
import os
import subprocess
import sys

import pytest
from picogame.art import making
from picogame.assets import Assets, Target
from picogame.assets import cache as caching
from picogame.assets.catalog import Catalog
from picogame.assets.program import Program
from picogame.sim import Game

PROGRAM = "import sys, hero\nprint(hero.WIDTH, {'numpy', 'PIL'} & set(sys.modules) or 'warm')"


@pytest.fixture
def converted(monkeypatch):
    """The places of the sources, as they are converted."""
    places, make = [], making.make

    def counted(root, request, *rest):
        places.append(request.place)
        return make(root, request, *rest)

    monkeypatch.setattr(making, "make", counted)
    return places


def start(game):
    command = [sys.executable, "-m", "picogame", "run", "--headless", game.root]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def test_runs_at_once_agree_and_the_next_needs_no_converter(game):
    game.picture("hero.png", width=11)
    game.write("main.py", PROGRAM)
    assert [run.communicate()[0][:2] for run in [start(game), start(game)]] == ["11", "11"]
    assert start(game).communicate()[0] == "11 warm\n"


def test_only_what_is_used_and_has_changed_is_converted(game, converted):
    game.write("broken.png", "no picture")
    game.picture("gem.png")
    path = game.picture("hero.bmp")
    before, facts = game.run("import gem, hero")["hero"].DATA, path.stat()
    game.picture("hero.bmp", seed=1)
    os.utime(path, ns=(facts.st_atime_ns, facts.st_mtime_ns))
    assert before != game.run("import gem, hero")["hero"].DATA
    game.write("assets.toml", "[gem]\nframes = 2")
    assert game.run("import gem, hero")["gem"].FRAMES == 2
    assert converted == ["gem.png", "hero.bmp", "hero.bmp", "gem.png"]


def test_a_file_that_the_source_names_counts(game):
    box = {"x": 0, "y": 0, "w": 8, "h": 8}
    sheet = {"frames": [{"frame": box, "duration": 100}], "meta": {"image": "../sheet.png"}}
    game.write("art/hero.json", json.dumps(sheet))
    game.picture("sheet.png")
    before = game.run("import hero")["hero"].DATA
    game.picture("sheet.png", seed=1)
    assert before != game.run("import hero")["hero"].DATA


def test_another_converter_converts_again(game, converted, monkeypatch):
    game.picture("hero.png")
    game.run("import hero")
    monkeypatch.setattr(caching, "_converter", lambda: "newer")
    game.run("import hero")
    assert converted == ["hero.png"] * 2


def test_a_source_that_is_saved_meanwhile_is_not_kept_under_its_old_contents(game):
    def width(while_converting=lambda: None):
        assets = Assets(game.root, [])
        assets.run = lambda convert: while_converting() and convert() or convert()
        return assets.module("hero", Target()).summary[:2]

    game.picture("hero.png", width=11)
    assert width(lambda: game.picture("hero.png", width=12)) == "12"
    game.picture("hero.png", width=11)
    assert width() == "11"


@pytest.mark.parametrize("damage", [lambda data: data[:50], lambda data: data[:-9] + bytes(9)])
def test_a_damaged_entry_is_made_again(game, cache, converted, damage):
    game.picture("hero.png", width=11)
    game.run("import hero")
    (entry,) = cache.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [game.run("import hero")["hero"].WIDTH for _ in range(2)] == [11, 11]
    assert converted == ["hero.png"] * 2


def test_a_game_runs_without_a_cache(game, cache):
    cache.write_text("mine")
    game.picture("hero.png", width=11)
    assert game.run("import hero")["hero"].WIDTH == 11
    assert cache.read_text() == "mine"


def test_the_least_used_entries_go_and_nothing_else(game, cache, monkeypatch):
    monkeypatch.setattr(caching, "_MOST_ENTRIES", 1)
    cache.mkdir()
    (cache / "mine.txt").touch()
    for width in range(4, 10):
        game.picture("hero.png", width)
        game.run("import hero")
    assert len(list(cache.iterdir())) == 4 and (cache / "mine.txt").exists()


def test_warnings_outlast_the_conversion(game):
    game.picture("hero.png", 9, 8)
    game.write("assets.toml", "[hero]\ntile = '4x4'")
    game.run("import hero")
    first = game.notes
    game.run("import hero")
    assert game.notes == first and first[0].startswith("hero.png: ")


MAP = """<map width="1" height="1" tilewidth="8" tileheight="8" class="Room">%s</map>"""
LOAD = "import picogame as pg, picogame_scene, {0}\nview = picogame_scene.load(pg, {0}.SCENE)"


def test_a_map_that_comes_to_match_a_worlds_pattern_counts(game):
    game.write("land.world", json.dumps({"patterns": [{"regexp": r"room_(\d)_(\d)\.tmx"}]}))
    game.write("room_0_0.tmx", MAP % "")
    game.write("room_0_0.tmx.bak", MAP % "")
    assert game.run(LOAD.format("land"))["view"].levels == ["room_0_0"]
    game.write("room_0_1.tmx", MAP % "")
    assert game.run(LOAD.format("land"))["view"].levels == ["room_0_0", "room_0_1"]


@pytest.mark.parametrize("folder", ["maps", ".", ".."])
def test_a_tiled_project_that_comes_later_counts(game, folder):
    game.write("maps/room.tmx", MAP % "")
    with Game(game.write("main.py", LOAD.format("room"))) as playing:
        playing.wait(1)
        assert playing.globals["view"].data == {}
    room = {"name": "Room", "members": [{"name": "dark", "value": True}]}
    game.write(f"{folder}/game.tiled-project", json.dumps({"propertyTypes": [room]}))
    assert game.run(LOAD.format("room"))["view"].data == {"dark": True}
    assert playing.runtime.drive.watch._changes()


def test_a_nearer_picture_of_a_sheet_that_comes_later_counts(game):
    box = {"x": 0, "y": 0, "w": 8, "h": 8}
    sheet = {"frames": [{"frame": box, "duration": 100}], "meta": {"image": "art/sheet.png"}}
    game.write("hero.json", json.dumps(sheet))
    game.picture("sheet.png")
    before = game.run("import hero")["hero"].DATA
    game.picture("art/sheet.png", seed=1)
    assert before != game.run("import hero")["hero"].DATA


def test_a_map_that_names_a_pipe_is_refused(game):
    game.write("room.tmx", MAP % '<imagelayer><image source="pipe.png"/></imagelayer>')
    os.mkfifo(game.root / "pipe.png")
    assert "pipe.png: it is not a file" in game.error("import room")


@pytest.mark.parametrize(
    ("place", "text", "expected"),
    [
        ("maps/sign.tx", "<template>&#382;</template>", "ž"),
        ("maps/tiles.tsx", "ž", "ž"),
        ("world/cave.ldtkl", '"\\u017e \\ud83d\\ude00"', "ž😀"),
        ("words.ini", "ž", "ž"),
        ("save.bin", "ž\0", ""),
        ("README.md", "ž", ""),
    ],
)
def test_a_font_keeps_the_characters_of_all_that_the_game_reads(game, place, text, expected):
    game.write(place, text)
    start = game.write("main.py", "open('words.ini'), open('save.bin')")
    characters = Program(Catalog(game.root), [start], lambda path: None).characters
    assert "".join(letter for letter in characters if not letter.isascii()) == expected
