"""Game, .pal8 files and picogame_scenebake."""

import io
import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import picogame as pg
import pytest
from picogame.sim import Game

ROOT = Path(__file__).parents[2]
RED, GREEN, BLUE = pg.rgb565(255, 0, 0), pg.rgb565(0, 255, 0), pg.rgb565(0, 0, 255)
PAL8 = b"PAL8\1\1\2\0\1\0\2\0\3\0\0\0" + b"\0\0\0\xf8\xe0\7" + b"\0\1\2\1"
PAL8_PALETTE = [0, 0xF800, 0x07E0]
ASSETS = {
    "hero": {"type": "sprite", "src": "a.b/hero.png", "frame": [2, 1], "frames": 2},
    "dot": {
        "type": "pal8_inline",
        "width": 1,
        "height": 1,
        "frames": 2,
        "data": "AQA=",
        "palette": [0, GREEN],
        "animations": {"blink": {"frames": [1, 0]}},
    },
    "box": {"type": "rect", "size": [2, 1], "color": [255, 0, 0]},
    "tiles": {
        "type": "tileset_color",
        "tile": [2, 2],
        "colors": {"1": [255, 0, 0], "3": [0, 255, 0]},
        "legend": {"#": 1, "é": 3, "/": 257},
        "props": {"1": {"solid": True, "wet": False}},
    },
}
FIRST = {
    "background": [0, 0, 255],
    "layers": [
        {"rows": ["#é?", "/", "####"], "kind": "tilemap", "asset": "tiles", "pos": [10, 20]},
        {"kind": "sprite", "asset": "hero", "name": "player", "tag": "live", "data": {"a": '}"'}},
        {"kind": "group", "asset": "dot", "tag": "live", "instances": [[1, 2]], "anim": "blink"},
        {"kind": "particles", "name": "dust"},
        {"kind": "hud", "name": "score", "pos": [100, 0]},
    ],
    "camera": {"target": "player"},
    "zones": [{"tag": "pit", "x": 1, "y": 2, "w": 3, "h": 4}],
    "points": [{"name": "door", "x": 7, "y": 9, "data": {"facing": 1}}],
    "effects": [{"if": "x", "hide": ["player"]}],
    "worldSize": [640, 240],
    "note": [[{"name": "]"}]],
}
CAVE = {"layers": [{"kind": "tilemap", "asset": "tiles", "grid": [[1, 0x603], [None, -1]]}]}
PROJECT = {"levels": [FIRST, {**CAVE, "name": "cave"}], "assets": ASSETS, "name": "Tale"}


@pytest.fixture
def save(tmp_path):
    (tmp_path / "a.b").mkdir()
    (tmp_path / "a.b/hero.pal8").write_bytes(PAL8)

    def save(project=PROJECT, **style):
        text = json.dumps(project, ensure_ascii=False, **style)
        (tmp_path / "game.json").write_text(text, "utf-8-sig")
        return str(tmp_path / "game.json")

    return save


def test_a_level_is_baked(rig):
    assert rig.scenebake.bake_level(FIRST, (160, 128), ASSETS) == {
        "bg": BLUE,
        "layers": [
            ("tilemap", "tiles", 3, 3, 10, 20, b"\1\3\0\1\0\0\1\1\1", b"\0\0\0\1\0\0\0\0\0"),
            ("sprite", "hero", "player", 0, 0, 0, 0, 0, {"a": '}"'}, None, 0, "live"),
            ("group", "dot", "live", 0, 0, ((1, 2),), "blink"),
            ("particles", "dust", 64, 1, 0, False),
            ("hudlabel", "score", 100, 0, 0xFFFF, 0),
        ],
        "camera": ("follow", "player", "x", 0, 0, 160, 128),
        "zones": [("pit", 1, 2, 3, 4)],
        "points": {"door": (7, 9)},
        "pdata": {"door": {"facing": 1}},
        "effects": FIRST["effects"],
        "world": (640, 240),
    }
    assert rig.scenebake.bake_level(CAVE, None)["layers"][0][6:] == (b"\1\3\0\0", b"\0\6\0\0")
    own = {"layers": [{"kind": "tilemap", "asset": "tiles", "rows": ["#x"], "legend": {"x": 2}}]}
    assert rig.scenebake.bake_level(own, None, ASSETS)["layers"][0][6:] == (b"\0\2",)


def test_a_bank_is_baked(rig):
    bank = rig.scenebake.bake_bank(ASSETS, {"a": "a.wav", "b": {"src": "/b.wav"}}, "art/")
    magenta = pg.rgb565(255, 0, 255)
    assert bank == {
        "assets": {
            "hero": ("pal8f", "art/a.b/hero.pal8", 2, 1, 2, 0, None),
            "dot": ("pal8", b"\1\0", 1, 1, 2, 0, (0, GREEN)),
            "box": ("pal8", b"\1\1", 2, 1, 1, 0, (0, RED)),
            "tiles": ("pal8", b"\0\0\1\1\2\2\3\3" * 2, 2, 2, 4, 0, (0, RED, magenta, GREEN)),
        },
        "tileprops": {"tiles": {"solid": b"\0\1\0\0", "wet": bytes(4)}},
        "anims": {"dot": {"blink": ((1, 0), 8, True)}},
        "sounds": {"a": "art/a.wav", "b": "/b.wav"},
    }
    scene = rig.scenebake.bake({**FIRST, "assets": ASSETS}, "art")
    assert scene["assets"] == bank["assets"] and scene["camera"][5:] == (320, 240)


@pytest.mark.parametrize(
    "scene, message",
    [
        ({"assets": {"x": {"type": "mesh"}}}, "asset 'x': unknown type 'mesh'"),
        ({"assets": {"x": {"type": "sprite"}}}, "asset 'x' lacks 'src'"),
        ({"name": "a", "layers": [{"kind": "fog"}]}, "level 'a': unknown kind of layer 'fog'"),
        ({"name": "a", "layers": [{"kind": "hud", "pos": [1]}]}, "level 'a': "),
    ],
)
def test_faults_are_named(rig, scene, message):
    with pytest.raises(ValueError, match=message):
        rig.scenebake.bake(scene)


def test_pal8_files(rig, tmp_path):
    path = tmp_path / "x.pal8"
    assert rig.scenebake.encode_pal8(b"\0\1\2\1", 2, 1, 2, PAL8_PALETTE, 0) == PAL8
    for transparent in 0, None:
        path.write_bytes(rig.scenebake.encode_pal8(b"\0\1\2\1", 2, 1, 2, PAL8_PALETTE, transparent))
        palette, *rest = rig.scene.read_pal8(str(path))
        assert list(palette) == PAL8_PALETTE and rest == [b"\0\1\2\1", 2, 1, 2, transparent]
    with pytest.raises(ValueError, match="is 2x1 in 2 frames, but asset 'x' is 1x1 in 4"):
        rig.scene.load_bank(pg, {"assets": {"x": ("pal8f", str(path), 1, 1, 4, 0, None)}})
    for damaged in b"", b"X" + PAL8[1:], b"PAL8\2" + PAL8[5:], PAL8[:-1], PAL8 + b"\0":
        path.write_bytes(damaged)
        with pytest.raises(ValueError, match=r"x\.pal8"):
            rig.scene.read_pal8(str(path))


@pytest.mark.parametrize("lazy", [False, True])
@pytest.mark.parametrize("style", [{}, {"indent": 8, "sort_keys": True}, {"separators": ",:"}])
def test_a_game(rig, save, lazy, style):
    game = rig.scene.Game(pg, save(**style), lazy=lazy)
    assert (game.levels, game.start) == (["level1", "cave"], "level1")
    assert (game.size, game.name) == ((320, 240), "Tale")
    assert "picogame_scenebake" not in sys.modules
    view = game.load(at="door")
    view.scene.refresh()
    assert rig.pixels(9, 20, 7, 1) == [[BLUE, RED, RED, GREEN, GREEN, BLUE, BLUE]]
    assert rig.pixels(7, 9, 2, 1) == [[BLUE, 0xF800]]
    assert isinstance(view, rig.scene.View)
    assert (view.name, view.world, view.effects) == ("level1", (640, 240), FIRST["effects"])
    assert len(view.group("live")) == 2 and view.group("live")[0] is view.named["player"]
    cave = game.load("cave", "nowhere")
    assert (cave.name, cave.world, cave.effects) == ("cave", None, []) and cave.bufA is view.bufA
    assert game.load("level1", "nowhere").named["player"].x == 0
    assert game.level("level1") == rig.scenebake.bake_level(FIRST, None, ASSETS)
    assert game.level("cave") is game.level("cave")
    assert rig.scene.load(pg, game.level("cave"), bank=game.bank).tilemap.cols == 2
    with pytest.raises(KeyError, match="no level 'attic'"):
        game.load("attic")


def test_whole_floats_are_ints(rig, save):
    project = {**PROJECT, "size": [320, 240]}
    games = [rig.scene.Game(pg, save(project))]
    games.append(rig.scene.Game(pg, save(json.loads(json.dumps(project), parse_int=float))))
    views = [game.load() for game in games]
    ints, floats = (
        repr([game.size, game.bank.anims, game.level("cave"), game.level("level1")["layers"]])
        for game in games
    )
    assert ints == floats and views[1].is_solid(0, 0)
    assert repr(views[1].pdata) == "{'door': {'facing': 1.0}}"  # the game's own data stays


def test_a_null_is_absent(rig, save):
    dot = {**ASSETS["dot"], "legend": None, "props": {"1": None}}
    dot["animations"] = {"a": {"frames": [0], "fps": None, "loop": None}, "b": None}
    level = {"camera": {"mode": None, "axis": None}, "zones": None, "name": None}
    level["layers"] = [{"kind": "tilemap", "asset": "dot", "grid": [[1], None], "pos": None}]
    hero = {**ASSETS["hero"], "transparent": None}
    top = {"assets": {"dot": dot, "hero": hero, "gone": None}, "sounds": {"a": None, "b": {}}}
    game = rig.scene.Game(pg, save({**top, "levels": [level], "start": None, "size": None}))
    assert game.bank.anims == {"dot": {"a": ((0,), 8, True)}} and game.bank.sounds == {}
    assert game.load().camera == ("follow", None, "x", 0, 0, 320, 240)
    assert game.level("level1")["layers"][0][6] == b"\1\0"
    assert rig.scenebake.bake_bank({"hero": hero})["assets"]["hero"][5] is None


def test_a_grid_may_have_its_rows_counted_beside_it(rig, save):
    layer = {"kind": "tilemap", "asset": "tiles", "cols": 300, "rows": 2, "grid": [[1] * 300] * 2}
    assert rig.scene.load_json(pg, save({"assets": ASSETS, "layers": [layer]})).tilemap.rows == 2


def test_an_unknown_asset_is_named(rig, save):
    with pytest.raises(ValueError, match="level 'level1': no asset is called 'tiles'"):
        rig.scene.Game(pg, save({"levels": [CAVE]}))


def test_lazy_postpones_baking(rig, save):
    path = save({"levels": [{}, {"layers": [{"kind": "fog"}]}], "start": "level2"})
    with pytest.raises(ValueError, match="fog"):
        rig.scene.Game(pg, path)
    game = rig.scene.Game(pg, path, lazy=True)
    assert game.load("level1").named == {}
    with pytest.raises(ValueError, match="level2"):
        game.load()


def test_edits_stay_in_their_view(rig, save):
    game = rig.scene.Game(pg, save())
    view = game.load()
    assert view.is_solid(0, 0) and not view.tile_has(1, 0, "hot")
    view.set_tile_prop(1, "solid", False)
    view.set_tile_prop(3, "hot")
    view.set_tile_prop(200, "hot")
    assert not view.is_solid(0, 0) and view.tile_has(1, 0, "hot")
    assert view.swap_tiles(1, 200) == 5 and view.swap_tiles(1, 2) == 0
    assert view.tile_has(0, 0, "hot")
    view.zones.clear()
    fresh = game.load()
    assert fresh.is_solid(0, 0) and not fresh.tile_has(1, 0, "hot") and fresh.zones


def test_load_json(rig, save):
    assert rig.scene.load_json(pg, save({**PROJECT, "start": "cave"})).name == "cave"
    assert "picogame_scenebake" not in sys.modules
    path = save({"format": "picogame-scene", **FIRST, "assets": ASSETS})
    bank = rig.scene.Game(pg, path).bank
    view = rig.scene.load_json(pg, path, strip_h=2, bank=bank, release=False)
    assert view.named["player"].bitmap is bank.bitmaps["hero"] and len(view.bufA) == 1280
    assert "picogame_scenebake" in sys.modules


def test_buffers_are_reused(rig):
    first = rig.scene.load(pg, {"bg": RED, "assets": {}, "layers": []})
    bufs = first.bufA, first.bufB
    view = rig.scene.load(pg, {"bg": GREEN, "assets": {}, "layers": []}, bufs=bufs)
    view.scene.refresh()
    assert view.bufA is bufs[0] and view.bufB is bufs[1] and rig.filled(0, 230, 9, 9, GREEN)


def test_the_original_engine_gets_the_same_picture(rig, save, original_engine):
    pictures = []
    for engine in pg, original_engine:
        rig.scene.Game(engine, save()).load().scene.refresh()
        pictures.append(rig.pixels(0, 0, 20, 30))
    assert pictures[0] == pictures[1]


def test_head(rig, save):
    assert rig.scenebake.head(save()) == {"name": "Tale"}
    Path(path := save()).write_text('{"size": [1, 2], "icon": null, "levels": [')
    assert rig.scenebake.head(path, ("size", "icon")) == {"size": [1, 2], "icon": None}


@pytest.mark.parametrize(
    "text, message",
    [
        (b"", "ends too early"),
        (b'{"levels": [{"layers": [', "ends too early"),
        (b'{"name": Tale}', "is not valid JSON in UTF-8 at byte 9"),
        ('{"name": "é"}'.encode("cp1252"), "is not valid JSON in UTF-8"),
        (b'{"levels": [{"name": "level2"}, {}]}', "has two levels called 'level2'"),
        (b'{"levels": 3}', r"has no \[ at byte 11"),
        (b'{"name": }', "is not valid JSON"),
        ("{}".encode("utf-16"), "is in UTF-16"),
        (b"[]", "has no {"),
    ],
)
def test_a_damaged_file(rig, tmp_path, text, message):
    (tmp_path / "game.json").write_bytes(text)
    with pytest.raises(ValueError, match="game.json " + message):
        rig.scene.Game(pg, str(tmp_path / "game.json"))


def any_value(rand, depth):
    kind = rand.randrange(5 if depth else 3)
    if kind < 2:
        return "".join(rand.choices('\\\\""[]{},: é\n', k=rand.randrange(30)))
    if kind == 2:
        return rand.choice([None, True, -12.5, 70000])
    values = [any_value(rand, depth - 1) for _ in range(rand.randrange(6))]
    return values if kind == 3 else {f"{i}\\": value for i, value in enumerate(values)}


def test_the_reader_agrees_with_json(rig, monkeypatch):
    rand = random.Random(1)
    for _ in range(200):
        monkeypatch.setattr(rig.json, "_CHUNK", rand.choice([1, 2, 7, 512]))
        values = [any_value(rand, 3) for _ in range(6)]
        text = json.dumps(values, indent=rand.choice([None, 1]), ensure_ascii=rand.random() < 0.5)
        reader = rig.json.Reader(io.BytesIO(text.encode()), "test")
        read = [reader.value() for i, _ in enumerate(reader.each("[")) if i % 2]
        assert read == values[1::2]


def large_project():
    rand = random.Random(2)
    levels = [
        {"layers": [{"grid": grid, "kind": "tilemap", "asset": "tiles"}]}
        for _ in range(6)
        for grid in [[rand.choices([0, 1, 3], k=200) for _ in range(60)]]
    ]
    return {"levels": levels, "assets": {"tiles": ASSETS["tiles"]}}


def test_large_levels_fit_the_heap(save, tmp_path):
    project = large_project()
    save(project)
    (tmp_path / "code.py").write_text(
        "import picogame as pg, picogame_scene\n"
        "game = picogame_scene.Game(pg, 'game.json')\n"
        "corners = []\n"
        "for name in game.levels:\n"
        "    view = game.load(name)\n"
        "    corners.append(view.tilemap.get_tile(199, 59))\n"
        "import gc; gc.collect(); used = gc.mem_alloc()\n"
    )
    with Game(tmp_path) as game:
        game.wait(60)
        assert game.globals["corners"] == [
            level["layers"][0]["grid"][-1][-1] for level in project["levels"]
        ]
        assert game.globals["used"] < 63_000


def test_micropython_bakes_the_same_in_a_small_heap(rig, save, tmp_path):
    project = large_project()
    project["levels"].append(FIRST)
    project["assets"] = ASSETS
    emoji = {"kind": "tilemap", "asset": "tiles", "rows": ["🌲.🌲"], "legend": {"🌲": 7}}
    project["levels"].append({"layers": [emoji]})
    (tmp_path / "game.json").write_text(json.dumps(project, indent=1), newline="\r\n")
    (tmp_path / "picogame.py").write_text("def rgb565(r, g, b): return r << 16 | g << 8 | b\n")
    program = """
import json, picogame_project as p, picogame_pal8
top = p.index("game.json")
for name in top["levels"]:
    layer = p.level("game.json", name, top["places"][name], None, top["legends"])["layers"][0]
    print(len(layer[6]), sum(layer[6]))
    del layer
palette, data, w, h, frames, key = picogame_pal8.read(top["assets"]["hero"][1])
print(picogame_pal8.encode(data, w, h, frames, palette, key).hex())
"""
    command = [shutil.which("micropython"), "-X", "heapsize=100K", "-c", program]
    environment = {**os.environ, "MICROPYPATH": f"{tmp_path}:{ROOT / 'lib'}"}
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    grids = (
        rig.scenebake.bake_level(each, None, ASSETS)["layers"][0][6] for each in project["levels"]
    )
    wanted = [*(f"{len(grid)} {sum(grid)}" for grid in grids), PAL8.hex()]
    assert result.stdout.splitlines() == wanted, result.stdout + result.stderr
