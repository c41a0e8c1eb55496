"""LDtk projects, loaded by picogame_scene on a virtual board and compared with LDtk's rules."""

import json
from contextlib import ExitStack

import numpy as np
import picogame as pg
import pytest
from numpy.testing import assert_array_equal
from picogame.sim import Device
from PIL import Image

SHEET = np.random.default_rng(0).integers(1, 4, (8, 24, 4), np.uint8) * 80
SHEET[..., 3] = 255
SHEET[:, 20:, 3] = 0
TILES = np.split(SHEET, 3, axis=1)
VALUES = [
    {"value": value, "identifier": name, "color": "#FF0000", "groupUid": value}
    for value, name in ((1, "dirt"), (2, "ladder"), (7, "one_way"))
]
DEFS = {
    "layers": [
        {
            "uid": 1,
            "intGridValues": VALUES,
            "intGridValuesGroups": [{"uid": 1, "identifier": "soft"}],
        }
    ],
    "entities": [
        {"uid": 2, "identifier": "Door", "width": 8, "height": 8, "pivotX": 0.5, "pivotY": 1}
    ],
    "tilesets": [
        {
            "uid": 3,
            "identifier": "Tiles",
            "relPath": "sheet.png",
            "tileGridSize": 8,
            "enumTags": [{"enumValueId": "Hot", "tileIds": [0]}],
            "customData": [{"tileId": 2, "data": "moss"}],
        }
    ],
}


def layer(name, kind, **more):
    empty = {"gridTiles": [], "autoLayerTiles": [], "entityInstances": [], "layerDefUid": 1}
    size = {"__cWid": 3, "__cHei": 2, "__gridSize": 8}
    return {"__identifier": name, "__type": kind, **size, **empty, **more}


def tiles(key, *entries):
    placed = [{"t": t, "src": [8 * t, 0], "px": [x, y], "f": f} for t, x, y, f in entries]
    return {"__tilesetDefUid": 3, key: placed}


def fields(**values):
    return [{"__identifier": name, "__value": value} for name, value in values.items()]


def doors(*entities):
    door = {"__identifier": "Door", "defUid": 2, "px": [12, 16]}
    return layer("Things", "Entities", entityInstances=[door | each for each in entities])


def level(name, *layers, **more):
    head = {"identifier": name, "iid": name + "-iid", "uid": name, "pxWid": 24, "pxHei": 16}
    return {**head, "__bgColor": "#000000", "layerInstances": layers, **more}


@pytest.fixture
def project(tmp_path, save):
    save(SHEET, "sheet.png")

    def write(*levels, **more):
        document = {"jsonVersion": "1.5.3", "defs": DEFS, "levels": levels, **more}
        (tmp_path / "game.ldtk").write_text(json.dumps(document), "utf-8-sig")
        return tmp_path / "game.ldtk"

    return write


@pytest.fixture
def load(convert, colors, tmp_path):
    """Gives the view, and a function that gives what the screen shows of the level."""
    with ExitStack() as stack:

        def load(source):
            scene = convert(source).module.SCENE
            device = stack.enter_context(Device(board="desktop", drive=tmp_path))
            import picogame_scene

            view = picogame_scene.load(pg, scene)

            def screen():
                view.scene.refresh()
                return colors(device.picture().convert("RGBA"))[:16, :24]

            return view, screen

        yield load


def test_tiles_stack_flip_and_leave_the_grid(project, load, colors):
    auto = tiles("autoLayerTiles", (0, 0, 0, 0), (2, 0, 0, 1), (1, 13, 5, 2))
    top = tiles("gridTiles", (2, 16, 8, 3))
    view, screen = load(
        project(level("A", layer("Top", "Tiles", **top), layer("Auto", "AutoLayer", **auto)))
    )
    picture = Image.new("RGBA", (24, 16), "black")
    pieces = TILES[0], TILES[2][:, ::-1], TILES[1][::-1], TILES[2][::-1, ::-1]
    for piece, place in zip(pieces, ((0, 0), (0, 0), (13, 5), (16, 8)), strict=True):
        picture.alpha_composite(Image.fromarray(piece), place)
    assert_array_equal(screen(), colors(picture))
    assert view.tile_data(0, 0) == {"Hot": True, "data": "moss"}


OLD_GRID = [{"coordId": 3, "v": 0}, {"coordId": 4, "v": 1}, {"coordId": 5, "v": 6}]


@pytest.mark.parametrize("cells", [{"intGridCsv": [0, 0, 0, 1, 2, 7]}, {"intGrid": OLD_GRID}])
def test_int_grid_keeps_its_values_and_stops_boxes(cells, project, load):
    view, screen = load(project(level("A", layer("Collisions", "IntGrid", **cells))))
    assert [view.named["Collisions"].get_tile(x, 1) for x in range(3)] == [1, 2, 7]
    assert view.tile_data(0, 1) == {"class": "dirt", "soft": True, "solid": True}
    assert view.tile_has(1, 1, "ladder")
    assert [bool(view.move_box([x, 0, 4, 4], 0, 20)) for x in (0, 8, 16)] == [True, False, True]
    assert [bool(view.move_box([x, 20, 4, 4], 0, -20)) for x in (0, 8, 16)] == [True, False, False]
    assert screen()[8, 0] == 0xF800


def test_entities_fields_and_references_across_level_files(project, load, tmp_path):
    to = {"entityIid": "back", "levelIid": "B-iid"}
    values = fields(to=to, path=[{"cx": 2, "cy": 1}], key=None, name="gate", price=1.5)
    far = level(
        "B", doors({"iid": "back", "px": [4, 8]}), worldX=24, fieldInstances=fields(dark=True)
    )
    (tmp_path / "b.ldtkl").write_text(json.dumps(far))
    neighbours = {"__neighbours": [{"levelIid": "B-iid", "dir": "e"}]}
    near = level("A", doors({"iid": "gate", "fieldInstances": values}), **neighbours)
    view, _ = load(project(near, level("B", layerInstances=None, externalRelPath="b.ldtkl")))
    door = view.find("gate")
    assert (door.kind, door.x, door.y, door.w, door.h) == ("Door", 8, 8, 8, 8)
    assert door.data | {"to": 0} == {
        "to": 0,
        "path": [[20, 12]],
        "key": None,
        "name": "gate",
        "price": 1.5,
    }
    assert view.neighbours == [["e", "B", 24, 0, 24, 16]]
    back = view.go(*door.data["to"])
    assert (view.name, view.data, back.x, back.y) == ("B", {"dark": True}, 0, 0)


def test_a_reference_may_lead_within_the_only_level(project, load):
    to = fields(to={"entityIid": "b", "levelIid": "A-iid"})
    view, _ = load(project(level("A", doors({"fieldInstances": to}, {"iid": "b", "px": [4, 8]}))))
    assert view.go(*view.find("Door").data["to"]).x == 0


def test_worlds_may_reuse_a_levels_name_and_lie_in_a_row(project, load):
    first = {
        "identifier": "Up",
        "worldLayout": "LinearVertical",
        "levels": [level("A"), level("B")],
    }
    second = {"identifier": "Down", "levels": [level("A", uid=9, iid="other")]}
    view, _ = load(project(worlds=[first, second]))
    assert view.levels == ["A", "B", "Down/A"]
    assert view.neighbours == [["s", "B", 0, 16, 24, 16]]
    view.go("Down/A")
    assert view.name == "Down/A"


@pytest.mark.parametrize(
    ("mode", "picture", "place"),
    [
        ("Stretch", TILES[0].repeat(2, 1), (4, 8)),
        ("FitInside", TILES[0], (8, 8)),
        ("Cover", TILES[0].repeat(2, 0).repeat(2, 1)[8:], (4, 8)),
        ("Repeat", np.tile(TILES[0], (1, 2, 1)), (4, 8)),
        ("NineSlice", TILES[0][:, [0, 1, *[2, 3, 4, 5] * 3, 6, 7]], (4, 8)),
    ],
)
def test_an_entitys_tile_fits_its_size(mode, picture, place, project, load, colors):
    door = DEFS["entities"][0] | {"tileRenderMode": mode, "nineSliceBorders": [2] * 4}
    entity = {"width": 16, "__tile": {"tilesetUid": 3, "x": 0, "y": 0, "w": 8, "h": 8}}
    _, screen = load(project(level("A", doors(entity)), defs=DEFS | {"entities": [door]}))
    expected = Image.new("RGBA", (24, 16), "black")
    expected.paste(Image.fromarray(picture), place)
    assert_array_equal(screen(), colors(expected))


def test_a_background_picture_is_cut_and_scaled(project, load, colors):
    place = {"cropRect": [4, 0, 12, 8], "scale": [2, 2], "topLeftPx": [0, 0]}
    _, screen = load(project(level("A", bgRelPath="sheet.png", bgPos="Cover", __bgPos=place)))
    assert_array_equal(screen(), colors(SHEET[:, 4:16].repeat(2, 0).repeat(2, 1)))


@pytest.mark.parametrize(
    ("levels", "cause"),
    [
        ([], "has no levels"),
        ([level("A", layerInstances=None, externalRelPath="gone.ldtkl")], "gone.ldtkl"),
        ([level("A", layer("G", "IntGrid", intGridCsv=[300] * 6))], "past 255"),
        ([level("A", layer("G", "IntGrid", intGridCsv=[1] * 5))], "not a valid LDtk"),
        ([level("A", layer("G", "Tiles", __cWid=5000))], "too large"),
    ],
)
def test_bad_project_is_refused(levels, cause, project, refused):
    assert cause in refused(project(*levels))
