"""Tiled maps, loaded by picogame_scene on a virtual board and compared with Tiled's rules."""

import base64
import gzip
import json
import runpy
import shutil
import zlib
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import picogame as pg
import pytest
import zstandard
from numpy.testing import assert_array_equal
from picogame.art import Conversion
from picogame.sim import Device
from PIL import Image

H, V, D = 1 << 31, 1 << 30, 1 << 29
SHEET = np.random.default_rng(0).integers(1, 4, (8, 32, 4), np.uint8) * 80 | np.uint8(
    [0, 0, 0, 255]
)
TILES = np.split(SHEET, 4, axis=1)
SOLID = (
    '<tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>'
)


def tileset(inside="", size='tilewidth="8" tileheight="8"', image="sheet.png", first=1):
    return (
        f'<tileset firstgid="{first}" name="t" {size}><image source="{image}"/>{inside}</tileset>'
    )


def layer(gids, attributes=""):
    rows, cols = np.shape(gids)
    data = ",\n".join(",".join(map(str, row)) for row in gids)
    size = f'width="{cols}" height="{rows}"'
    return f'<layer name="l" {size} {attributes}><data encoding="csv">\n{data}\n</data></layer>'


def painted(width, height, *pieces):
    picture = Image.new("RGBA", (width, height))
    for rgba, x, y in pieces:
        picture.paste(Image.fromarray(rgba), (x, y))
    return picture


def has(**values):
    types = {bool: "bool", int: "int", float: "float", str: "string"}
    entries = (
        f'<property name="{name}" type="{types[type(value)]}" value="{str(value).lower()}"/>'
        for name, value in values.items()
    )
    return f"<properties>{''.join(entries)}</properties>"


def named(name, gids, attributes="", inside=""):
    return layer(gids, attributes).replace('"l"', f'"{name}"').replace("<data", inside + "<data")


def body(result):
    """A module's text, less the line that names its source."""
    return result.path.read_text().partition("\n")[2]


def cells_where(test, cols=4, rows=2):
    return [(x, y) for y in range(rows) for x in range(cols) if test(x, y)]


def blocked(view):
    """The cells that move_box does not let a box drop into."""
    return cells_where(lambda x, y: view.move_box([8 * x + 3, 8 * y - 1, 1, 1], 0, 1))


@contextmanager
def loaded(scene):
    with Device(board="desktop") as device:
        import picogame_scene

        yield picogame_scene.load(pg, scene), device


@pytest.fixture
def tmx(tmp_path, save):
    save(SHEET, "sheet.png")

    def write(*body, cols=4, rows=2, attributes='orientation="orthogonal"'):
        size = f'width="{cols}" height="{rows}" tilewidth="8" tileheight="8"'
        (tmp_path / "map.tmx").write_text(
            f"<map {attributes} {size}>{''.join(body)}</map>", "utf-8"
        )
        return tmp_path / "map.tmx"

    return write


@pytest.fixture
def shows(convert, colors, tmp_path):
    """Converts a map, and checks both its preview and the loaded scene against a picture."""

    def check(source, picture):
        result = convert(source, "--preview", tmp_path / "preview.png")
        expected = colors(picture)
        assert_array_equal(colors(tmp_path / "preview.png"), expected)
        with loaded(result.module.SCENE) as (view, device):
            view.scene.refresh()
            screen = colors(device.picture().convert("RGBA"))
        height, width = expected.shape
        assert_array_equal(screen[:height, :width], np.maximum(expected, 0))
        return result

    return check


def test_sample_level(shows, samples):
    result = shows(samples / "level.tmx", samples / "expected/level_tmx.png")
    assert result.warnings == []
    stored = Path(__file__).with_name("stored")
    kept = [runpy.run_path(str(stored / f"level_v{n}.py"))["SCENE"] for n in (1, 2)]
    for scene in (result.module.SCENE, *kept):
        with loaded(scene) as (view, _):
            solid = [(x, y) for y in range(2) for x in range(8) if view.is_solid(x, y)]
        assert solid == [(0, 1), (7, 1)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_map_as_people_save_it(encoding, newline, convert, samples, tmp_path):
    (tmp_path / "mé dlaždice").mkdir()
    shutil.copy(samples / "sheet_margin2_spacing1.png", tmp_path / "mé dlaždice/list 1.png")
    text = (samples / "level.tmx").read_text().replace("UTF-8", encoding.removesuffix("-sig"))
    text = text.replace("sheet_margin2_spacing1", "mé dlaždice\\list 1").replace("ground", "zem ž")
    (tmp_path / "level.TMX").write_text(text, encoding, newline=newline)
    clean = body(convert(samples / "level.tmx")).replace("'ground'", ascii("zem ž"))
    assert clean.split() == body(convert(tmp_path / "level.TMX")).split()


@pytest.mark.parametrize("compression", [None, "", "zlib", "gzip", "zstd"])
def test_json_map_equals_the_xml_one(compression, tmx, convert, tmp_path):
    gids = [[1, 2 | H, 0, 4], [3 | D | V, 0, 2, 1]]
    data = {"data": np.ravel(gids).tolist()}
    if compression is not None:
        packers = {"zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
        pack = packers.get(compression, bytes)
        text = base64.b64encode(pack(np.array(gids, "<u4").tobytes())).decode()
        data = {"data": text, "encoding": "base64", "compression": compression}
    (tmp_path / "sets").mkdir()
    (tmp_path / "sets/t.tsx").write_text(tileset(SOLID, image="../sheet.png"))
    size = {"width": 4, "height": 2}
    document = size | {
        "tilewidth": 8.0,
        "tileheight": 8,
        "tilesets": [{"firstgid": 1, "source": "sets/t.tsx"}],
        "layers": [{"type": "tilelayer", "name": "l", **size, **data}],
    }
    expected = body(convert(tmx(tileset(SOLID), layer(gids))))
    for name in ("map.tmj", "map.json"):
        (tmp_path / name).write_text(json.dumps(document), "utf-8-sig")
        assert expected == body(convert(tmp_path / name))


def test_ground_is_found_over_a_sky_and_in_a_hidden_layer(tmx, shows):
    sky, ground, walls = [[1] * 4] * 2, [[0] * 4, [2, 0, 0, 0]], [[0, 0, 0, 2], [0] * 4]
    source = tmx(tileset(SOLID), layer(sky), layer(ground), layer(walls, 'visible="0"'))
    result = shows(source, painted(32, 16, (np.tile(TILES[0], (2, 4, 1)), 0, 0), (TILES[1], 0, 8)))
    with loaded(result.module.SCENE) as (view, _):
        assert [(x, y) for y in range(2) for x in range(4) if view.is_solid(x, y)] == [
            (3, 0),
            (0, 1),
        ]


def test_group_hands_down_offset_tint_and_parallax(tmx, shows, colors):
    inner = layer([[0, 0, 1, 0], [0] * 4], 'offsetx="1" parallaxx="0.5"')
    group = f'<group offsetx="2" offsety="3" tintcolor="#ff0000" parallaxx="0.5">{inner}</group>'
    red = TILES[0] * np.uint8([1, 0, 0, 1])
    result = shows(tmx(tileset(), group), painted(32, 16, (red, 19, 3)))
    with loaded(result.module.SCENE) as (view, device):
        view.scene.set_view(-40, 0)
        view.scene.refresh()
        assert_array_equal(colors(device.picture().convert("RGBA"))[3:11, 9:17], colors(red))


def test_repeating_image_layer_is_a_backdrop(tmx, shows, save):
    save(SHEET[:5, :11], "sky.png")
    sky = '<imagelayer name="sky" repeatx="1" parallaxx="0"><image source="sky.png"/></imagelayer>'
    source = tmx(tileset(SOLID), sky, layer([[0] * 4, [0, 0, 0, 2]]))
    pieces = [(SHEET[:5, :11], x, 0) for x in (0, 11, 22)]
    result = shows(source, painted(32, 16, *pieces, (TILES[1], 24, 8)))
    assert result.module.SCENE["needs"] == ("parallax", "repeat_x")
    with loaded(result.module.SCENE) as (view, _):
        assert view.is_solid(*view.tile_xy(25, 9))


def test_tile_larger_than_the_grid_stands_bottom_left(tmx, shows, save):
    tree = np.vstack([SHEET[:, :12], SHEET[:5, 12:24]])
    save(tree, "tree.png")
    trees = tileset("", 'tilewidth="12" tileheight="13"', "tree.png", first=5)
    source = tmx(tileset(), trees, layer([[0, 1, 0, 0], [5 | H, 2, 0, 3]]))
    order = (TILES[0], 8, 0), (tree[:, ::-1], 0, 3), (TILES[1], 8, 8), (TILES[2], 24, 8)
    assert shows(source, painted(32, 16, *order)).warnings == []


def test_a_name_is_found_in_any_case_as_on_windows(tmx, shows, save, tmp_path):
    (tmp_path / "art").mkdir()
    save(SHEET, "art/z\u030caba.png")
    source = tmx(tileset(image="Art\\Žaba.PNG"), layer([[0, 2, 0, 0], [0, 0, 0, 0]]))
    shows(source, painted(32, 16, (TILES[1], 8, 0)))


def test_a_few_numbers_cannot_ask_for_all_memory(tmx, refused, monkeypatch):
    source = tmx(tileset(), layer([[1] * 4] * 2))
    source.write_text(source.read_text().replace('tilewidth="8"', 'tilewidth="8000"', 1))
    assert "cell is too large" in refused(source)
    monkeypatch.setattr("picogame.art.map_sources.MAX_PIXELS", 30_000)
    things = (f'<object gid="1" width="{100 + n}" height="100"/>' for n in range(3))
    assert "too large" in refused(tmx(tileset(), "<objectgroup>", *things, "</objectgroup>"))


@pytest.mark.parametrize("colorful", [False, True])
def test_layer_too_rich_for_one_tilemap_loses_nothing(colorful, tmx, shows, save):
    rows = 1 if colorful else 15
    sheet = np.random.default_rng(1).integers(0, 256 if colorful else 2, (8 * rows, 160, 3)) * 255
    source = save(sheet % 256, "rich.png")
    gids = np.arange(1, 20 * rows + 1).reshape(rows, 20)
    result = shows(tmx(tileset(image="rich.png"), layer(gids), cols=20, rows=rows), source)
    assert result.warnings == []
    with loaded(result.module.SCENE) as (view, _):
        assert [(part.cols, part.rows) for part in view.layers["l"].parts] == (
            [(20, 1)] if colorful else [(20, 15), (20, 3)]
        )


def test_a_painted_map_costs_its_pixels_and_little_more(tmx, convert, save):
    save(np.random.default_rng(2).integers(0, 256, (8 * 40, 8 * 40, 3)), "art.png")
    gids = np.arange(1, 40 * 40 + 1).reshape(40, 40)
    result = Conversion(tmx(tileset(image="art.png"), layer(gids), cols=40, rows=40))
    assert result.flash < 1.05 * 2 * (8 * 40) ** 2


def test_infinite_map_keeps_its_coordinates(tmx, convert):
    chunks = "".join(
        f'<chunk x="{x}" y="-1" width="2" height="1">{cells}</chunk>'
        for x, cells in ((-2, "1,0"), (2, "0,2"))
    )
    source = tmx(tileset(SOLID), f'<layer><data encoding="csv">{chunks}</data></layer>')
    with loaded(convert(source).module.SCENE) as (view, _):
        assert (view.tilemap.x, view.tilemap.y, view.tilemap.cols) == (-16, -8, 6)
        assert view.is_solid(*view.tile_xy(24, -1))


def test_objects_become_sprites_groups_zones_and_points(tmx, shows, tmp_path):
    (tmp_path / "t.tsx").write_text(tileset())
    (tmp_path / "coin.tx").write_text(
        '<template><tileset firstgid="1" source="t.tsx"/><object type="coin" gid="3"/></template>'
    )
    objects = f"""<objectgroup offsetx="1" offsety="2">
      <object name="hero" gid="{1 | H}" x="0" y="8" width="16" height="8">
        <properties><property name="lives" type="int" value="3"/></properties></object>
      <object template="coin.tx" x="16" y="9"/> <object template="coin.tx" x="23" y="13"/>
      <object type="exit" x="4" y="5" width="6" height="7"/>
      <object name="start" x="9" y="8"><point/></object>
    </objectgroup>"""
    hero = TILES[0][:, ::-1].repeat(2, axis=1)
    picture = painted(32, 16, (hero, 1, 2), (TILES[2], 17, 3), (TILES[2], 24, 7))
    result = shows(tmx(tileset(), objects), picture)
    assert result.warnings == []
    with loaded(result.module.SCENE) as (view, _):
        assert view.named["hero"].data == {"lives": 3}
        assert len(view.group("coin")) == 2
        assert view.in_zone(5, 7) == ("exit", 5, 7, 6, 7)
        assert view.point("start") == (10, 10)


ANIMATED = """<tile id="0"><animation>
<frame tileid="0" duration="100"/><frame tileid="3" duration="100"/></animation></tile>"""


SHAPED = '<tile id="0"><objectgroup><object x="1" y="4" width="3" height="4"/></objectgroup></tile>'


def test_every_object_with_data_can_be_reached(tmx, convert):
    objects = (
        '<objectgroup><object id="4" type="door" gid="2"/><object id="7" type="door" gid="2"/>'
    )
    result = convert(tmx(tileset(SOLID), objects, "</objectgroup>"))
    with loaded(result.module.SCENE) as (view, _):
        assert [view.named[name].data["class"] for name in ("door", "door_7")] == ["door"] * 2
        assert view.named["door_7"].data == {"class": "door", "solid": True}


def test_drawing_offset_turns_with_the_object(tmx, shows):
    objects = '<objectgroup><object gid="1" x="10" y="2" rotation="90"/></objectgroup>'
    source = tmx(tileset('<tileoffset x="3" y="1"/>'), objects)
    shows(source, painted(32, 16, (np.rot90(TILES[0], -1), 9, 5)))


def test_animated_object_plays(tmx, convert):
    source = tmx(tileset(ANIMATED), '<objectgroup><object name="flag" gid="1"/></objectgroup>')
    with loaded(convert(source).module.SCENE) as (view, _):
        view.tick(0.15)
        assert view.named["flag"].frame == 1


@pytest.mark.parametrize(
    ("inside", "body", "lost"),
    [
        ("", layer([[1]]) + "<objectgroup/>" + layer([[1]], 'opacity="0.5"'), "dithered"),
        (SHAPED, layer([[1]]), "collision shape"),
        (ANIMATED.replace('3" duration="100', '3" duration="0'), layer([[1]]), "0 ms"),
        ("", layer([[1]], 'mode="add"'), "blend mode"),
        ("", '<imagelayer visible="0"><image source="gone.png"/></imagelayer>', "hidden"),
        ("", "<objectgroup><object><text>Hi</text></object></objectgroup>", "text"),
        ("", '<objectgroup name="solid"><object width="9" height="8"/></objectgroup>', "rounded"),
        (
            "",
            '<objectgroup name="solid"><object><polyline points="0,0 9,9"/></object></objectgroup>',
            "lines",
        ),
    ],
)
def test_what_is_lost_is_reported(inside, body, lost, tmx, convert):
    (warning,) = convert(tmx(tileset(inside), body)).warnings
    assert lost in warning


def test_names_stay_text(tmx, convert):
    name = "'), __import__('sys').exit(), ('\n" * 4
    quoted = name.replace("\n", "&#10;")
    body = f'<objectgroup><object name="{quoted}"/></objectgroup>'
    source = tmx(tileset(), layer([[1]], 'parallaxx="2"').replace('"l"', f'"{quoted}"'), body)
    with loaded(convert(source).module.SCENE) as (view, _):
        assert name in view.layers and list(view.points) == [name]


@pytest.mark.parametrize(
    ("body", "header", "cause"),
    [
        (layer([[1]]), {"cols": 100000}, "too large"),
        (layer([[1]]), {"attributes": 'orientation="isometric"'}, "isometric"),
        (layer([[1]]) * 17, {"cols": 1024, "rows": 1024}, "in all layers"),
        (layer([[9]]), {}, "no such tile"),
        (layer([[1]], 'parallaxx="inf"'), {}, "not a valid"),
        (layer([[1, 1]]).replace("1,1", "1"), {}, "does not hold 2x1"),
        (layer([[1234]]).replace('"csv"', '"base64" compression="zstd"'), {}, "not a valid"),
        (layer([[1234]]).replace('"csv"', '"base64" compression="lz4"'), {}, "as CSV"),
        (layer([[1]], 'offsetx="1e12"'), {}, "the limit is"),
        (has(weight=1.5).replace("1.5", "nan"), {}, "not a valid"),
        ('<tileset firstgid="9" source="gone.tsx"/>', {}, "gone.tsx"),
    ],
)
def test_bad_map_is_refused(body, header, cause, tmx, refused):
    assert cause in refused(tmx(tileset(), body, **header))


def test_all_properties_are_kept(tmx, convert):
    inside = f'<tile id="0" class="ice">{has(friction=0.25, sound="slide", depth=300)}</tile>'
    group = f'<group name="g" class="set">{has(n=1)}{named("a", [[1]], inside=has(n=2))}</group>'
    source = tmx(has(gravity=3), tileset(has(biome="cold") + inside), group, named("a", [[0]]))
    result = convert(source)
    assert result.warnings == []
    with loaded(result.module.SCENE) as (view, _):
        assert view.data == {"gravity": 3}
        layers = {name: (each.kind, each.data) for name, each in view.layers.items()}
        assert layers == {"g": ("set", {"n": 1}), "a": ("", {"n": 2}), "a_2": ("", {})}
        assert view.named["a"] is view.tilemap
        data = {"class": "ice", "friction": 0.25, "sound": "slide", "depth": 300, "biome": "cold"}
        assert (view.tile_data(0, 0), view.tile_data(1, 0)) == (data, {})
        assert view.tile_has(0, 0, "ice") and view.table("a", "sound") == b"\0\1"


def test_a_projects_classes_give_their_defaults(tmx, convert, tmp_path):
    body = {"name": "Body", "members": [{"name": "mass", "value": 1}, {"name": "r", "value": 2}]}
    members = [
        {"name": "hp", "value": 5},
        {"name": "body", "propertyType": "Body", "value": {"r": 3}},
    ]
    types = [body, {"name": "bat", "members": members}, {"name": "Way", "values": ["up"]}]
    (tmp_path / "game.tiled-project").write_text(json.dumps({"propertyTypes": types}))
    heavy = f'<property name="body" type="class" propertytype="Body">{has(mass=9)}</property>'
    objects = f"""<objectgroup><object id="1" type="bat" gid="1"/>
      <object id="2" type="bat"><properties>{heavy}</properties></object></objectgroup>"""
    with loaded(convert(tmx(tileset(), objects)).module.SCENE) as (view, _):
        assert view.find(1).data == {"hp": 5, "body": {"mass": 1, "r": 3}}
        assert view.find(2).data == {"hp": 5, "body": {"mass": 9, "r": 3}}
        assert view.group("bat") == [view.find(1).sprite]


def test_json_from_before_tiled_1_2(convert, save, tmp_path):
    save(SHEET, "sheet.png")
    size = {"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8}
    tiles = {"tiles": {"1": {"type": "rock"}}, "tileproperties": {"1": {"solid": "true"}}}
    door = {"name": "door", "width": 8, "height": 8, "properties": {"to": "cave"}}
    layers = [
        {"type": "tilelayer", "data": [2], **size},
        {"type": "objectgroup", "objects": [door]},
    ]
    tilesets = [{"firstgid": 1, "image": "sheet.png", **size, **tiles}]
    (tmp_path / "old.json").write_text(json.dumps(size | {"tilesets": tilesets, "layers": layers}))
    with loaded(convert(tmp_path / "old.json").module.SCENE) as (view, _):
        assert view.is_solid(0, 0) and view.tile_has(0, 0, "rock")
        assert view.find("door").data == {"to": "cave"}


def test_objects_keep_their_names_classes_and_shapes(tmx, convert):
    objects = """<objectgroup name="o" visible="0" offsetx="100">
      <object id="1" name="a" type="door" width="8" height="8"/>
      <object id="2" name="b" type="door" x="10" width="20" height="10"><ellipse/></object>
      <object id="3" name="beat" type="path" x="5" y="20"><polyline points="0,0 9,-3 4,6"/></object>
      <object id="4" name="slope" y="40"><polygon points="0,0 10,10 0,10"/></object>
      <object id="5" name="bar" x="50" width="20" height="2" rotation="45"/>
      <object id="6" name="start" type="spawn" x="1" y="2" visible="0"><point/></object>
      <object id="7" name="hidden" gid="1" y="70"/></objectgroup>"""
    with loaded(convert(tmx(tileset(), objects)).module.SCENE) as (view, _):
        assert [door.name for door in view.find_all("door")] == ["a", "b"]
        assert view.find("beat").points == [(105, 20), (114, 17), (109, 26)]
        start, hidden = view.find("spawn"), view.find("hidden")
        assert (start.name, start.x, start.y, start.visible) == ("start", 101, 2, False)
        assert (hidden.y, hidden.h, hidden.layer, hidden.sprite.visible) == (62, 8, "o", False)
        hits = {(120, 5): 2, (111, 1): 0, (102, 48): 4, (108, 42): 0, (157, 8): 5, (160, 2): 0}
        assert {at: view.at(*at).id if view.at(*at) else 0 for at in hits} == hits
        view.show("o")
        assert hidden.sprite.visible


@pytest.mark.parametrize(
    ("inside", "body", "flags"),
    [
        (SOLID, layer([[2, 1]]), ()),
        (SOLID.replace("solid", "collides"), layer([[2, 1]]), ()),
        ('<tile id="1" class="Wall"/>', layer([[2, 1]]), ()),
        (SHAPED + f'<tile id="1">{has(solid=False)}</tile>', layer([[1, 2]]), ()),
        ("", named("Collisions", [[1]], 'visible="0"'), ()),
        ("", named("a", [[1]], inside=has(solid=True)), ()),
        ("", f'<group name="walls">{layer([[1]])}</group>', ()),
        (SOLID, layer([[2]]) + named("walls", [[0, 1]]), ()),
        ("", named("rocks", [[1]]) + named("walls", [[0, 1]]), ("--solid", "rocks")),
        ("", '<objectgroup name="collision"><object width="7" height="9"/></objectgroup>', ()),
        (
            SHAPED,
            f'<objectgroup><object gid="1" y="8">{has(solid=True)}</object>'
            '<object gid="1" x="8" y="8"/></objectgroup>',
            (),
        ),
    ],
)
def test_ways_to_make_just_the_first_cell_solid(inside, body, flags, tmx, convert):
    with loaded(convert(tmx(tileset(inside), body), *flags).module.SCENE) as (view, _):
        assert blocked(view) == cells_where(view.is_solid) == [(0, 0)]


def test_a_solid_name_that_names_nothing_is_refused(tmx, refused):
    assert "'rokcs'" in refused(tmx(tileset(), named("rocks", [[1]])), "--solid", "rokcs")


@pytest.mark.parametrize("more", ["", layer([[0, 0, 0, 2]])])
def test_a_platform_stops_only_a_falling_box(more, tmx, convert):
    inside = SOLID + f'<tile id="0">{has(one_way=True)}</tile>'
    source = tmx(tileset(inside), layer([[0] * 4, [1, 2, 0, 0]]), more)
    with loaded(convert(source).module.SCENE) as (view, _):
        assert (view.walls is view.tilemap) == (not more)
        assert view.move_box([2, 0, 4, 4], 0, 20) == pg.HIT_BOTTOM
        assert view.move_box([2, 20, 4, 4], 0, -20) == 0
        assert view.move_box([10, 20, 4, 4], 0, -20) == pg.HIT_TOP


def test_walls_follow_edits(tmx, convert):
    crates = "".join(
        f'<object id="{n}" type="solid" x="16" width="{8 * n}" height="8"/>' for n in (1, 2)
    )
    layers = named("a", [[2, 0]]), named("b", [[2, 2]]), f"<objectgroup>{crates}</objectgroup>"
    with loaded(convert(tmx(tileset(SOLID), *layers)).module.SCENE) as (view, _):
        view.set_tile("b", 0, 1, view.named["b"].get_tile(0, 0))
        view.set_tile("b", 0, 0, 0)
        view.set_tile("b", 1, 0, 0)
        view.remove(view.find(2))
        assert blocked(view) == cells_where(view.is_solid) == [(0, 0), (2, 0), (0, 1)]


def test_a_tiles_shapes_turn_with_it(tmx, convert):
    with loaded(convert(tmx(tileset(SHAPED), layer([[1, 1 | H, 1 | D]]))).module.SCENE) as (
        view,
        _,
    ):
        boxes = [view.tile_data(x, 0)["shapes"][0][1:] for x in range(3)]
        assert boxes == [[1, 4, 3, 4], [4, 4, 3, 4], [4, 1, 4, 3]]


def test_a_tile_can_be_scaled_to_the_grid(tmx, shows):
    small = tileset(size='tilewidth="4" tileheight="4" tilerendersize="grid"')
    shows(
        tmx(small, layer([[1]])), painted(32, 16, (SHEET[:4, :4].repeat(2, 0).repeat(2, 1), 0, 0))
    )


def test_many_turned_tiles_are_turned_by_the_engine(tmx, shows):
    turns = [H, V, D, H | D]
    looks = [
        lambda t: t[:, ::-1],
        lambda t: t[::-1],
        lambda t: t.swapaxes(0, 1),
        lambda t: np.rot90(t, -1),
    ]
    pieces = [(look(TILES[y]), 8 * x, 8 * y) for y in (0, 1) for x, look in enumerate(looks)]
    source = tmx(tileset(), layer([[gid | turn for turn in turns] for gid in (1, 2)]))
    with loaded(shows(source, painted(32, 16, *pieces)).module.SCENE) as (view, _):
        assert {view.tilemap.get_tile(x, y) for x in range(4) for y in (0, 1)} == {1, 2}


def test_a_see_through_layer_is_blended_with_what_is_under_it(tmx, shows):
    picture = Image.new("RGBA", (32, 16), "black")
    picture.paste(Image.fromarray(TILES[0]))
    faint = (TILES[1] * (1, 1, 1, 0.25)).round().astype(np.uint8)
    picture.alpha_composite(Image.fromarray(faint), (3, 0))
    expected = np.array(picture)
    expected[8:], expected[:, 11:] = 0, 0
    source = tmx(tileset(), layer([[1]]), layer([[2]], 'opacity="0.25" offsetx="3"'))
    assert shows(source, expected).warnings == []


@pytest.mark.parametrize("above", ["", layer([[2]], 'opacity="0.001"')])
def test_tiles_animate_by_their_own_times(above, tmx, convert, colors):
    inside = ANIMATED.replace('3" duration="100', '3" duration="250')
    with loaded(convert(tmx(tileset(inside), layer([[1, 4]]), above)).module.SCENE) as (
        view,
        device,
    ):
        for seconds, tile in ((0.09, 0), (0.01, 3), (0.24, 3), (0.01, 0), (35.1, 3)):
            view.tick(seconds)
            view.scene.refresh()
            screen = colors(device.picture().convert("RGBA"))[:8, :16]
            assert_array_equal(screen, colors(np.hstack([TILES[tile], TILES[3]])))


def test_an_object_has_its_own_and_its_layers_opacity(tmx, convert):
    objects = '<objectgroup opacity="0.5"><object id="1" gid="1" opacity="0.4"/></objectgroup>'
    result = convert(tmx(tileset(), objects))
    with loaded(result.module.SCENE) as (view, _):
        assert (view.find(1).sprite.alpha, result.warnings) == (51, [])


def test_actors_go_between_the_layers_and_behind_objects(tmx, convert, colors):
    things = '<objectgroup><object gid="2" x="0" y="10"/></objectgroup>'
    source = tmx(tileset(), layer([[1] * 4] * 2), things, named("roof", [[0, 3]]))
    with loaded(convert(source).module.SCENE) as (view, device):
        hero = view.add(pg.Sprite(pg.Bitmap(b"\xff" * 2 * 24 * 4, 24, 4), 0, 3))

        def seen():
            view.scene.refresh()
            return [device.pixel(x, 6) == 0xFFFF for x in (4, 12, 20)]

        assert seen() == [False, False, True]
        hero.move(0, 6)
        view.find_all()[0].sprite.y = 8
        assert seen() == [True, False, True]
        view.show("roof", False)
        assert seen() == [True, True, True]


def test_pal4_halves_each_tileset_and_keeps_their_colours_apart(tmx, save, convert, colors):
    shades = np.arange(64, dtype=np.uint8).reshape(8, 8) % 12 * 16 + 16
    sets, tiles = [], []
    for channel in range(2):
        tiles.append(np.full((8, 8, 4), (0, 0, 0, 255), np.uint8))
        tiles[-1][..., channel] = shades
        save(tiles[-1], f"{channel}.png")
        sets.append(tileset(image=f"{channel}.png", first=channel + 1))
    source = tmx(*sets, layer([[1, 0]]), layer([[0, 2]]), cols=2, rows=1)
    result = convert(source, "--format", "pal4")
    assert result.warnings == []
    with loaded(result.module.SCENE) as (view, device):
        view.scene.refresh()
        assert [view._arts[key].bitmap.format for key in view._arts].count(pg.PAL4) >= 2
        screen = colors(device.picture().convert("RGBA"))
    assert_array_equal(screen[:8, :16], colors(np.hstack(tiles)))
