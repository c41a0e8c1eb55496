"""The layers and pictures of Tiled maps, on a virtual board, compared with Tiled's rules."""

import numpy as np
import picogame as pg
import pytest
from numpy.testing import assert_array_equal
from picogame.art import Conversion
from PIL import Image
from tiled_maps import (
    ANIMATED,
    SHEET,
    SOLID,
    TILES,
    D,
    H,
    V,
    layer,
    loaded,
    named,
    painted,
    tileset,
)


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


def test_drawing_offset_turns_with_the_object(tmx, shows):
    objects = '<objectgroup><object gid="1" x="10" y="2" rotation="90"/></objectgroup>'
    source = tmx(tileset('<tileoffset x="3" y="1"/>'), objects)
    shows(source, painted(32, 16, (np.rot90(TILES[0], -1), 9, 5)))


def test_animated_object_plays(tmx, convert):
    source = tmx(tileset(ANIMATED), '<objectgroup><object name="flag" gid="1"/></objectgroup>')
    with loaded(convert(source).module.SCENE) as (view, _):
        view.tick(0.15)
        assert view.named["flag"].frame == 1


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
