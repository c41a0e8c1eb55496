"""The manual's two rooms: doors between them, in Python and in C."""

import gc
import json
import runpy
import shutil
import subprocess
import sys
import weakref
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import picogame as pg
import pytest
from numpy.testing import assert_array_equal
from picogame.art import Conversion
from picogame.sim import Device, Game
from picogame.sim.memory import Install

ROOT = Path(__file__).parents[2]
ROOMS = ROOT / "docs/maps"
WHITE = 0xFFFF


def plain_engine():
    """As the original: no depth, and tilemaps that only copy."""

    def tilemap(tileset, cols, rows):
        return pg.Tilemap(tileset, cols, rows)

    return SimpleNamespace(Bitmap=pg.Bitmap, Sprite=pg.Sprite, Tilemap=tilemap)


def square(x, y):
    return pg.Sprite(pg.Bitmap(b"\xff" * 2 * 4 * 4, 4, 4), x, y)


@pytest.fixture
def start(convert, tmp_path):
    with ExitStack() as stack:

        def start(source, engine=pg):
            for name in ("town", "cave"):
                convert(ROOMS / f"{name}.tmx", output=f"{name}.py")
            scene = convert(source).module.SCENE
            device = stack.enter_context(Device(board="desktop", drive=tmp_path))
            import picogame_scene

            return picogame_scene.load(engine, scene), device

        yield start


@pytest.mark.parametrize("engine", [pg, plain_engine()], ids=["ours", "plain"])
@pytest.mark.parametrize("source", ["rooms.world", "town.tmx"])
def test_a_door_swaps_the_level_under_the_hud(source, engine, start, convert, colors, tmp_path):
    convert(ROOMS / "cave.tmx", "--preview", tmp_path / "cave.png")
    view, device = start(ROOMS / source, engine)
    scene = view.scene
    scene.add(square(0, 0), fixed=True)
    view.add(square(40, 40), keep=True)
    view.add(square(60, 40))
    scene.refresh()
    door = view.at(150, 50, "door")
    entrance = view.go(door.data["to"], door.data["at"])
    assert (view.name, view.data, entrance.x, view.scene) == ("cave", {"title": "Cave"}, 24, scene)
    scene.refresh()
    expected = colors(tmp_path / "cave.png")
    expected[:4, :4] = expected[40:44, 40:44] = WHITE
    assert_array_equal(colors(device.picture().convert("RGBA"))[:112, :160], expected)
    assert device.pixel(200, 200) == pg.rgb565(0x18, 0x10, 0x20)
    assert not {"cave", "picogame_level_load", "picogame_level_parts"} & sys.modules.keys()


def test_a_level_starts_afresh_and_takes_its_things_along(start):
    view, _ = start(ROOMS / "rooms.world")
    coin = view.find("coin")
    bitmap, door = coin.sprite.bitmap, weakref.ref(view.find("door"))
    door().data["to"] = "nowhere"
    view.remove(coin)
    view.set_tile("ground", 0, 0, 0)
    assert view.find("coin") is None and view.group("coin") == [] and not view.is_solid(0, 0)
    view.go("maps/cave.tmx")
    gc.collect()
    assert door() is None and view.find("coin").sprite.bitmap is bitmap
    view.go("town")
    assert view.find("door").data["to"] == "cave" and view.find("coin") and view.is_solid(0, 0)


def test_levels_share_their_tiles():
    world, town = (Conversion(ROOMS / name, Path("a.h")) for name in ("rooms.world", "town.tmx"))
    assert world.flash - town.flash < 2 * 16 * 16  # the cave's floor, and its cells


def test_a_wrong_door_names_what_is_missing(start):
    view, _ = start(ROOMS / "rooms.world")
    with pytest.raises(KeyError, match="no level 'moon'"):
        view.go("moon")
    assert view.name == "town" and view.find("door")
    with pytest.raises(KeyError, match="no object 'exit'"):
        view.go("cave", "exit")


def test_a_file_of_another_conversion_is_refused(start, tmp_path):
    view, _ = start(ROOMS / "rooms.world")
    (tmp_path / "asset_0.dat").write_bytes(bytes(9000))
    with pytest.raises(ValueError, match="another version"):
        view.go("cave")


def test_a_world_may_find_its_maps_by_a_pattern(start, tmp_path):
    shutil.copytree(ROOMS, tmp_path / "maps")
    for name in ("m0_0", "m1_0", "m1_1", "m3_0"):
        shutil.copy(ROOMS / "town.tmx", tmp_path / f"maps/{name}.tmx")
    pattern = {"regexp": r"m(\d)_(\d)\.tmx", "multiplierX": 160, "multiplierY": 112}
    (tmp_path / "maps/grid.world").write_text(json.dumps({"patterns": [pattern]}))
    view, _ = start(tmp_path / "maps/grid.world")
    assert view.neighbours == [["e", "m1_0", 160, 0, 160, 112], ["se", "m1_1", 160, 112, 160, 112]]


HEAP_PROGRAM = """
import gc, picogame as pg, picogame_scene, town

view = picogame_scene.load(pg, town.SCENE)
free = []
for name in ("cave", "plain", "cave"):
    view.go(name)
    gc.collect()
    free.append(gc.mem_free())
"""


def test_cells_take_their_size_once_and_only_while_they_are_shown(tmp_path):
    shutil.copytree(ROOMS, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.world"))
    size = {"width": 300, "height": 100}
    plain = {
        "tilesets": [{"firstgid": 1, "source": "tiles.tsx"}],
        "layers": [{"type": "tilelayer", "data": [1] * 30_000, **size}],
    }
    (tmp_path / "plain.tmj").write_text(
        json.dumps(size | plain | {"tilewidth": 16, "tileheight": 16})
    )
    (tmp_path / "main.py").write_text(HEAP_PROGRAM)
    with Game(tmp_path / "main.py") as game:
        game.wait(2)
        before, during, after = game.globals["free"]
    assert 24_000 < before - during < 30_000  # less the cave's own art and objects
    assert abs(before - after) < 1500


def test_an_edited_world_converts_again(tmp_path):
    shutil.copytree(ROOMS, tmp_path, dirs_exist_ok=True)
    Conversion(tmp_path / "rooms.world").save()
    (tmp_path / "cave.tmx").write_text((ROOMS / "cave.tmx").read_text().replace("Cave", "Mine"))
    Conversion(tmp_path / "rooms.world").save()
    assert b"Mine" in (tmp_path / "rooms_0.dat").read_bytes()


def test_a_stored_world_opens():
    stored = Path(__file__).with_name("stored")
    scene = runpy.run_path(str(stored / "rooms_v2.py"))["SCENE"]
    with Device(board="desktop", drive=stored):
        import picogame_scene

        view = picogame_scene.load(pg, scene)
        assert view.go("cave", "entrance").y == 52 and view.is_solid(4, 4)


PROGRAM = r"""
#include <assert.h>
#include <picogame/framebuffer.h>
#include <stdio.h>

#include "rooms.h"

static pg_color pixels[160 * 112], strip[160 * 8];
static pg_entry entries[ROOMS_MAX_LAYERS];
static pg_order orders[ROOMS_MAX_LAYERS];
static pg_level_map maps[ROOMS_MAX_PARTS];
static pg_sprite sprites[ROOMS_MAX_OBJECTS];
static uint8_t cells[ROOMS_MAX_CELLS];
static pg_framebuffer screen;
static pg_scene scene;
static pg_level_view view = {.scene = &scene, .maps = maps, .map_count = ROOMS_MAX_PARTS,
                             .sprites = sprites, .sprite_count = ROOMS_MAX_OBJECTS};

static void show(void) {
    PG_CHECK(pg_scene_refresh(&scene));
    fwrite(pixels, sizeof pixels, 1, stdout);
}

int main(void) {
    PG_CHECK(pg_framebuffer_init(&screen, &(pg_framebuffer_desc){.pixels = pixels, .width = 160,
                                                                 .height = 112}));
    PG_CHECK(pg_scene_init(&scene, &(pg_scene_desc){
        .target = &screen.target, .strips = {strip}, .strip_pixels = 160 * 8,
        .entries = entries, .orders = orders, .capacity = ROOMS_MAX_LAYERS}));
    PG_CHECK(pg_level_show(&view, pg_world_find(&rooms_world, "town")));
    show();
    pg_rect box = pg_rect_at(70, 40, 4, 4);
    assert(pg_level_move_box(&view, &box, (pg_point){0, 99}) == PG_HIT_BOTTOM && box.y1 == 64);
    assert(!strcmp(pg_level_tile_property(&view, (pg_point){20, 20}, "class")->text, "water"));
    assert(!pg_level_tile_property(&view, (pg_point){90, 20}, "solid"));
    assert(!strcmp(view.level->neighbours[0].name, "cave"));

    const pg_level_object *door = pg_level_find(view.level, "door", NULL);
    assert(door == pg_level_find_id(view.level, 1) && !pg_level_find(view.level, "door", door));
    assert(pg_level_show(&view, pg_world_find(&rooms_world, "moon")) == PG_ERR_MISSING);
    const pg_level *cave = pg_world_find(&rooms_world, pg_property_find(door->data, "to")->text);
    view.cells = cells;
    assert(pg_level_show(&view, cave) == PG_ERR_FULL && !view.level);
    view.cell_count = ROOMS_MAX_CELLS;
    PG_CHECK(pg_level_show(&view, cave));
    show();
    pg_level_tick(&view, 1000);
    show();
    PG_CHECK(pg_tilemap_set(pg_level_tilemap(&view, "ground"), (pg_point){0, 0}, 0, 0));
    return pg_level_tile_property(&view, (pg_point){1, 1}, "solid") != NULL;
}
"""


def test_c_shows_what_python_shows(start, convert, colors, tmp_path):
    assert "0 bytes of RAM" in convert(ROOMS / "rooms.world", output="rooms.h").said
    (tmp_path / "main.c").write_text(PROGRAM)
    strict = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"]
    common = ["cc", "-std=c11", f"-I{ROOT}/include", "-fsanitize=address,undefined"]
    subprocess.run([*common, *strict, "-c", "main.c"], cwd=tmp_path, check=True)
    core = [
        path
        for folder in ("raster", "layers", "scene", "panels")
        for path in ROOT.glob(f"src/{folder}/*.c")
    ]
    subprocess.run([*common, "main.o", *core, "-o", "main"], cwd=tmp_path, check=True)
    output = subprocess.run([tmp_path / "main"], stdout=subprocess.PIPE, check=True).stdout
    view, device = start(ROOMS / "rooms.world")
    pictures = np.frombuffer(output, ">u2").reshape(3, 112, 160)
    steps = lambda: None, lambda: view.go("cave"), lambda: view.tick(1)
    for picture, step in zip(pictures, steps, strict=True):
        step()
        view.scene.refresh()
        assert_array_equal(picture, colors(device.picture().convert("RGBA"))[:112, :160])
    assert (pictures[1] != pictures[2]).any()


DOOR_PROGRAM = """
import picogame as pg, picogame_scene, crowded

view = picogame_scene.load(pg, crowded.SCENE)
view.find_all()
for frame in range(60):
    view.scene.refresh()
    if frame == 30:
        view.go(crowded.SCENE)
"""


def test_a_door_compiles_the_loader_in_the_room_of_the_old_level(tmp_path):
    shutil.copytree(ROOMS, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.world"))
    points = "".join(f'<object id="{n}" x="{n}" y="0"><point/></object>' for n in range(10, 110))
    town = (ROOMS / "town.tmx").read_text()
    (tmp_path / "crowded.tmx").write_text(town.replace("</objectgroup>", points + "</objectgroup>"))
    (tmp_path / "main.py").write_text(DOOR_PROGRAM)
    with Game(tmp_path / "main.py", install=Install(compiled=False)) as game:
        game.step(25)
        steady = game.heap.count()
        game.step(10)
        assert game.globals["frame"] > 30
        assert game.heap.peak < steady + 2000


def test_reserved_room_serves_every_level_in_turn(convert, colors, tmp_path):
    scene = convert(ROOMS / "rooms.world").module.SCENE
    with Device(board="desktop", drive=tmp_path) as device:
        import picogame_scene

        view = picogame_scene.load(pg, scene, reserve=True)
        for name in "cave", "town", "cave":
            convert(
                ROOMS / f"{name}.tmx", "--preview", tmp_path / f"{name}.png", output=f"{name}.py"
            )
            view.go(name)
            view.scene.refresh()
            shown = colors(device.picture().convert("RGBA"))[:112, :160]
            assert_array_equal(shown, colors(tmp_path / f"{name}.png"))
        view._reserved[:] = bytes(len(view._reserved))
        view.scene.invalidate()
        view.scene.refresh()
        assert (colors(device.picture().convert("RGBA"))[:112, :160] != shown).any()
