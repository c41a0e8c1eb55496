"""What a game learns from a Tiled map: properties, objects and walls."""

import json

import numpy as np
import picogame as pg
import pytest
from tiled_maps import SHAPED, SOLID, TILES, D, H, has, layer, loaded, named, painted, tileset


def cells_where(test, cols=4, rows=2):
    return [(x, y) for y in range(rows) for x in range(cols) if test(x, y)]


def blocked(view):
    """The cells that move_box does not let a box drop into."""
    return cells_where(lambda x, y: view.move_box([8 * x + 3, 8 * y - 1, 1, 1], 0, 1))


def test_ground_is_found_over_a_sky_and_in_a_hidden_layer(tmx, shows):
    sky, ground, walls = [[1] * 4] * 2, [[0] * 4, [2, 0, 0, 0]], [[0, 0, 0, 2], [0] * 4]
    source = tmx(tileset(SOLID), layer(sky), layer(ground), layer(walls, 'visible="0"'))
    result = shows(source, painted(32, 16, (np.tile(TILES[0], (2, 4, 1)), 0, 0), (TILES[1], 0, 8)))
    with loaded(result.module.SCENE) as (view, _):
        assert [(x, y) for y in range(2) for x in range(4) if view.is_solid(x, y)] == [
            (3, 0),
            (0, 1),
        ]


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


def test_every_object_with_data_can_be_reached(tmx, convert):
    objects = (
        '<objectgroup><object id="4" type="door" gid="2"/><object id="7" type="door" gid="2"/>'
    )
    result = convert(tmx(tileset(SOLID), objects, "</objectgroup>"))
    with loaded(result.module.SCENE) as (view, _):
        assert [view.named[name].data["class"] for name in ("door", "door_7")] == ["door"] * 2
        assert view.named["door_7"].data == {"class": "door", "solid": True}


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
