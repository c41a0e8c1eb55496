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
from numpy.testing import assert_array_equal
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
    assert len(result.module.SCENE["layers"][0]) == 8  # all that the original's loader reads
    stored = runpy.run_path(str(Path(__file__).with_name("stored") / "level_v1.py"))
    for scene in (result.module.SCENE, stored["SCENE"]):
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
    (tmp_path / "úroveň 1.TMX").write_text(text, encoding, newline=newline)
    clean = convert(samples / "level.tmx").module.SCENE
    assert clean == convert(tmp_path / "úroveň 1.TMX").module.SCENE


@pytest.mark.parametrize("compression", [None, "", "zlib", "gzip"])
def test_json_map_equals_the_xml_one(compression, tmx, convert, tmp_path):
    gids = [[1, 2 | H, 0, 4], [3 | D | V, 0, 2, 1]]
    data = {"data": np.ravel(gids).tolist()}
    if compression is not None:
        pack = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress}[compression]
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
    expected = convert(tmx(tileset(SOLID), layer(gids))).module.SCENE
    for name in ("map.tmj", "map.json"):
        (tmp_path / name).write_text(json.dumps(document), "utf-8-sig")
        assert expected == convert(tmp_path / name).module.SCENE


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
    options = {"parallax": (0, 1), "repeat_x": True, "name": "sky"}
    assert result.module.SCENE["layers"][0][7:] == (None, options)
    with loaded(result.module.SCENE) as (view, _):
        assert view.is_solid(*view.tile_xy(25, 9))


def test_tile_larger_than_the_grid_stands_bottom_left(tmx, shows, save):
    tree = np.vstack([SHEET[:, :12], SHEET[:5, 12:24]])
    save(tree, "tree.png")
    trees = tileset("", 'tilewidth="12" tileheight="13"', "tree.png", first=5)
    source = tmx(tileset(), trees, layer([[0, 1, 0, 0], [5 | H, 2, 0, 3]]))
    order = (TILES[0], 8, 0), (tree[:, ::-1], 0, 3), (TILES[1], 8, 8), (TILES[2], 24, 8)
    assert shows(source, painted(32, 16, *order)).warnings == []


@pytest.mark.parametrize("colorful", [False, True])
def test_layer_too_rich_for_one_tilemap_loses_nothing(colorful, tmx, shows, save):
    rows = 1 if colorful else 15
    sheet = np.random.default_rng(1).integers(0, 256 if colorful else 2, (8 * rows, 160, 3)) * 255
    source = save(sheet % 256, "rich.png")
    gids = np.arange(1, 20 * rows + 1).reshape(rows, 20)
    result = shows(tmx(tileset(image="rich.png"), layer(gids), cols=20, rows=rows), source)
    assert "one Tilemap" in result.warnings[0]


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


def test_every_object_with_data_can_be_reached(tmx, convert):
    objects = (
        '<objectgroup><object id="4" type="door" gid="2"/><object id="7" type="door" gid="2"/>'
    )
    result = convert(tmx(tileset(SOLID), objects, "</objectgroup>"))
    with loaded(result.module.SCENE) as (view, _):
        assert list(view.named) == ["door", "door_7"]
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
        ("", layer([[1]], 'opacity="0.5"'), "50% opaque"),
        ('<tile id="0"><objectgroup/></tile>', layer([[1]]), "collision shapes"),
        (ANIMATED, layer([[1]]), "animated"),
        (SOLID.replace("bool", "string"), layer([[2]]), "'solid' is left out"),
        ("", '<objectgroup parallaxx="2"><object gid="1"/></objectgroup>', "parallax"),
        ("", "<objectgroup><object><text>Hi</text></object></objectgroup>", "text"),
        ("", '<objectgroup><object><polygon points="0,0 4,4"/></object></objectgroup>', "boxes"),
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
    scene = convert(source).module.SCENE
    assert (scene["layers"][0][8]["name"], *scene["points"]) == (name, name)


@pytest.mark.parametrize(
    ("body", "header", "cause"),
    [
        (layer([[1]]), {"cols": 100000}, "too large"),
        (layer([[1]]), {"attributes": 'orientation="isometric"'}, "only orthogonal"),
        (layer([[1]]) * 17, {"cols": 1024, "rows": 1024}, "in all layers"),
        (layer([[9]]), {}, "no such tile"),
        (layer([[1]], 'parallaxx="inf"'), {}, "not a valid"),
        (layer([[1, 1]]).replace("1,1", "1"), {}, "does not hold 2x1"),
        (layer([[1]]).replace('"csv"', '"base64" compression="zstd"'), {}, "CSV or zlib"),
        ('<tileset firstgid="9" source="gone.tsx"/>', {}, "gone.tsx"),
    ],
)
def test_bad_map_is_refused(body, header, cause, tmx, refused):
    assert cause in refused(tmx(tileset(), body, **header))
