"""picogame_floor, picogame_walls and picogame_blocks."""

from array import array

import picogame as pg
import pytest

RED, GREEN, BLUE, WHITE = (
    pg.rgb565(*c) for c in ((255, 0, 0), (0, 255, 0), (0, 0, 255), [255] * 3)
)
ROOM = ("#######", "#.....#", "#.....2", "#.....#", "#######")


@pytest.fixture
def scene(rig):
    return rig.start(background=BLUE)


@pytest.fixture
def post(rig):
    sprite = pg.Sprite(rig.shapes.rect(4, 8, WHITE))
    sprite.anchor = 0.5, 1
    return sprite


@pytest.mark.parametrize("x, y, angle", [(10, 20, 0), (60, 0, 135), (40, 50, -90), (-160, 99, -20)])
def test_a_placed_sprite_stands_on_its_texel(rig, scene, post, x, y, angle):
    texels = bytes(40 <= i % 64 < 48 and 16 <= i // 64 < 24 for i in range(64 * 32))
    texture = pg.Bitmap(texels, 64, 32, format=pg.PAL8, palette=array("H", [GREEN, RED]))
    camera = rig.floor.Floor(scene, texture, 60, 16)
    camera.x, camera.y, camera.angle = x, y, angle
    camera.update()
    scene.refresh()
    spot = (44, 20) if x > 0 else (44 - 128, 20 + 64)  # the texture repeats
    assert camera.place(post, *spot, 4) and rig.device.pixel(post.x, post.y) == RED
    assert rig.filled(0, 59, 320, 1, BLUE) and BLUE not in rig.pixels(0, 60, 320, 1)[0]
    camera.move(200)
    assert not camera.place(post, *spot) and not post.visible


def test_the_floor_needs_powers_of_two(rig, scene):
    with pytest.raises(ValueError, match="powers of two"):
        rig.floor.Floor(scene, rig.shapes.rect(24, 16, RED))


def test_walls(rig, scene):
    eye = rig.walls.Walls(scene, ROOM, [RED, GREEN])
    eye.x, eye.y = 2, 2.5
    eye.update()
    scene.refresh()
    column = [row[0] for row in rig.pixels(160, 0, 1, 240)]
    assert column == [BLUE] * 90 + [GREEN] * 60 + [BLUE] * 90
    assert rig.device.pixel(0, 120) == rig.device.pixel(319, 120) == pg.rgb565(23 << 3, 0, 0)
    eye.update()
    assert scene.refresh() is None
    eye.set_cell(4, 2, 1)
    eye.update()
    scene.refresh()
    assert rig.pixels(160, 59, 1, 2) == [[BLUE], [RED]]


def test_walking_slides_along_walls_and_never_through(rig, scene):
    eye = rig.walls.Walls(scene, ROOM, [RED, GREEN])
    eye.move(50, 50)
    assert 5.5 <= eye.x < 6 and 3.5 <= eye.y < 4
    assert (eye.cell(6.5, 2.5), eye.cell(1, 1), eye.cell(-0.5, 1)) == (2, 0, 1)


def test_walls_hide_sprites(rig, scene, post):
    eye = rig.walls.Walls(scene, ROOM, [RED])
    assert eye.place(post, 3.5, 1.5) and (post.x, post.y, post.scale) == (160, 180, 7.5)
    eye.set_cell(2, 1, 1)
    eye.update()
    assert not eye.place(post, 3.5, 1.5) and not eye.place(post, 1.1, 1.5) and not post.visible


@pytest.mark.parametrize("kind", ["walls", "floor"])
def test_a_near_sprite_covers_a_far_one_but_not_the_hud(rig, scene, kind):
    if kind == "walls":
        eye, unit = rig.walls.Walls(scene, ROOM, [BLUE]), 1
    else:
        eye, unit = rig.floor.Floor(scene, rig.shapes.rect(8, 8, BLUE), 120, 4), 8
    sprites = [eye.add(pg.Sprite(rig.shapes.rect(8, 8, color))) for color in (RED, GREEN)]
    scene.add(pg.Sprite(rig.shapes.rect(2, 2, WHITE), 162, 130))
    for near, color in enumerate((RED, GREEN)):
        eye.place(sprites[near], eye.x + 2 * unit, eye.y, unit)
        eye.place(sprites[1 - near], eye.x + 3 * unit, eye.y, unit)
        scene.refresh()
        assert (rig.device.pixel(160, 130), rig.device.pixel(162, 130)) == (color, WHITE)


def test_iso_coordinates(rig, scene, post):
    view = rig.blocks.Blocks(scene, rig.iso.IsoView(100, 50, 16, 8), 1, 1)
    for cell in ((0, 0), (3, 1), (-2, 5)):
        view.place(post, *cell)
        assert {view.to_cell(post.x + dx, post.y) for dx in (-14, 0, 14)} == {cell}
    assert view.to_cell(100, 49) == (-1, -1)


def test_nearer_blocks_cover_farther_ones(rig, scene):
    blocks = rig.blocks.Blocks(scene, rig.iso.IsoView(100, 50, 16, 8), 2, 2)
    blocks.set(1, 1, 16, RED)
    blocks.set(0, 0, 0, GREEN)
    scene.refresh()
    left, right = pg.rgb565(23 << 3, 0, 0), pg.rgb565(15 << 3, 0, 0)
    assert [rig.device.pixel(*at) for at in ((100, 58), (92, 70), (108, 70))] == [RED, left, right]
    blocks.set(1, 1, 0, None)
    scene.refresh()
    assert [rig.device.pixel(*at) for at in ((100, 58), (92, 70))] == [GREEN, BLUE]
