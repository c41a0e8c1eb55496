"""Tiled's files in each of their forms, and what is refused or reported of them."""

import base64
import gzip
import json
import runpy
import shutil
import zlib
from pathlib import Path

import numpy as np
import pytest
import zstandard
from tiled_maps import (
    ANIMATED,
    SHAPED,
    SHEET,
    SOLID,
    TILES,
    D,
    H,
    V,
    has,
    layer,
    loaded,
    painted,
    tileset,
)


def body(result):
    """A module's text, less the line that names its source."""
    return result.path.read_text().partition("\n")[2]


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
