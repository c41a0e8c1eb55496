"""picogame3d, and the libraries that follow the original's: road, iso, mode7 and ray."""

import math
import subprocess
import sys
from array import array

import picogame as pg
import pytest

NAMES = "sky", "road_a", "road_b", "rumble_a", "rumble_b", "dash"
COLORS = {name: 10 + i for i, name in enumerate(NAMES)}
ROOM = ["1111111", "1000001", "1000002", "1000003", "1111111"]
WALLS = {1: (10, 11), 3: (30, 31)}
SKY, FLOOR = 1, 2


def painted(width, height, paint):
    pixels = array("H", bytes(2 * width * height))
    paint(pg.Canvas(width, height, buffer=pixels))
    return [pixels[y * width : y * width + width].tolist() for y in range(height)]


def test_picogame3d_has_the_engines_calls_even_outside_the_simulator(rig):
    module = rig.module("picogame3d")
    for name in ("project", "project_mesh", "raycast", "road_edges", "tcolumns"):
        assert getattr(module, name) is getattr(pg, name)
    assert (module.FLOAT, module.mode7, module.road) == (pg.FPU, pg.Canvas.mode7, pg.Canvas.road)
    subprocess.run([sys.executable, "-I", "-c", "from picogame3d import tcolumns"], check=True)


def test_picogame3d_has_what_it_can_on_the_original_engine(rig, original_engine, monkeypatch):
    del original_engine.tcolumns, original_engine.project_mesh
    monkeypatch.setitem(sys.modules, "picogame", original_engine)
    module = rig.road.__builtins__["__import__"]("picogame3d")
    assert module.raycast is pg.raycast and not hasattr(module, "tcolumns")


def test_a_straight_road(rig):
    road = rig.road.Road(pg, 200, 100, 36, COLORS, curves=(), depth=640, band=40, dash_band=20)
    road.tick(0, 10)
    assert (road.rows, road.horizon_now, road.curve_at(99)) == (64, 36, 0)
    assert [road.half_of(row) for row in (0, 31, 63)] == [6, 28, 94]
    assert road.edges_of(31) == (62, 118)
    rows = painted(200, 70, lambda view: road.draw(view, 30))
    assert rows[5] == [10] * 200
    assert rows[6 + 31] == [0] * 62 + [14] * 3 + [12] * 50 + [14] * 3 + [0] * 82
    assert rows[6] == [0] * 83 + [13] + [11] * 11 + [13] + [0] * 104  # too narrow for a dash
    road.tick(60, 10)
    (row,) = painted(200, 1, lambda view: road.draw(view, 36 + 31))
    assert row[62:118] == [13] * 3 + [11] * 24 + [15] * 2 + [11] * 24 + [13] * 3


@pytest.mark.parametrize("least, middle", [(39, 15), (40, 11)])
def test_a_road_of_other_proportions(rig, least, middle):
    shape = {"half_width": 0.2, "hw_min": 40, "edge_frac": 0.25, "dash_frac": 0.1, "world_step": 2}
    road = rig.road.Road(pg, 200, 10, 0, COLORS, curves=(), dash_min_hw=least, **shape)
    road.tick(20)
    (row,) = painted(200, 1, lambda view: road.draw(view, 9))
    assert row[60:140] == [13] * 10 + [11] * 26 + [middle] * 8 + [11] * 26 + [13] * 10
    assert road.row_of(5) == 7


def test_a_road_bends_by_its_curves_and_repeats(rig):
    road = rig.road.Road(pg, 320, 240, 100, COLORS, curves=((5000, 80), (1000, 20)), hill_amp=10)
    halves = array(
        "i", [int((6 + (0.47 * 320 - 6) * ((i + 1) / 140) ** 2) * 65536) for i in range(150)]
    )
    shape = array("i", (92160, 368640, 531, 132, 6, 2, 139))
    left, right = array("h", range(150)), array("h", range(150))
    pg.road_edges(left, right, halves, 150, 165 << 16, 700, shape)
    for dist in (700, 700.5 + 4096 * 10**6, 700 - 4096):
        road.tick(dist, -5)
        assert [road.edges_of(row) for row in range(road.rows)] == list(
            zip(left, right, strict=True)
        )
    assert road.curve_at(1024) == pytest.approx(0.8)
    assert road.curve_at(256) == pytest.approx(0.8 * math.sin(math.pi / 8) + 0.2)


def test_a_roads_hills_and_rows(rig):
    road = rig.road.Road(pg, 320, 240, 100, COLORS, hill_amp=10)
    for grade, horizon in ((0.55, 95), (-0.55, 105)):
        road.set_grade(grade)
        assert road.horizon_now == horizon
        assert painted(1, 2, lambda view: road.draw(view, road.horizon_now - 1)) == [[10], [0]]
    rows = [road.row_of(z) for z in (0, 5.9, 6, 839, 840, -1, -60, -61)]
    assert rows == [139, 139, 138, 0, None, 140, 149, None]


@pytest.mark.parametrize("horizon, curves", [(240, ()), (100, [(64, 1)] * 3)])
def test_an_impossible_road(rig, horizon, curves):
    with pytest.raises(ValueError, match="horizon|two curves"):
        rig.road.Road(pg, 320, 240, horizon, COLORS, curves=curves)


def test_iso_coordinates(rig):
    view = rig.iso.IsoView(100, 50, 16, 8)
    assert view.to_screen(2, 1, 5) == (116, 69) and view.to_screen(0, 0.1) == (99, 50)
    assert view.screen_to_grid(108, 78) == (2, 1.5)
    assert (view.depth(2, 1), view.depth(2, 1, 5)) == (768, 773)
    view.ox, view.oy, view.tw, view.th = 1, 2, 3, 4
    assert view.to_screen(2, 1) == (4, 14)


def test_iso_blocks(rig):
    view = rig.iso.IsoView(100, 50, 16, 8)
    a, b, c, d = (116, 53), (132, 61), (116, 69), (100, 61)
    top, right, left = (a, b, c, d), (b, c, (116, 74), (132, 66)), (d, c, (116, 74), (100, 66))
    assert view.cube_faces(1, 0, 5) == (top, right, left)
    corners, colors = array("h", range(72)), array("H", range(12))
    assert view.emit_blocks([(0, 0, 0, (1, 2, 3)), (1, 0, 5, (4, 5, 6))], corners, colors) == 12
    wanted = [n for face in (left, right, top) for i in (0, 1, 2, 0, 2, 3) for n in face[i]]
    assert corners[36:].tolist() == wanted
    assert colors.tolist() == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6]


def test_the_floors_camera(rig):
    texture = pg.Bitmap(array("H", range(1, 257)), 16, 16)
    camera = rig.mode7.Camera(0.5)
    for x, angle, rays in (
        (0.25, 0, (65536, -32768, 0, 2048)),
        (2**20 + 0.25, math.pi, (-65535, 32768, 0, -2048)),
    ):
        drawn = painted(32, 9, lambda on: camera.draw(on, texture, x, 0.5, angle, 12, 3, 10))  # noqa: B023
        wanted = painted(32, 9, lambda on: on.mode7(texture, 12, 10, 3 << 16, *rays, 16384, 32768))  # noqa: B023
        assert drawn == wanted and not any(drawn[2]) and all(drawn[3])
    assert rig.mode7.Camera().fov == 0.66


@pytest.fixture
def caster(rig):
    return rig.ray.Raycaster(ROOM, WALLS, SKY, FLOOR)


def test_a_raycaster_has_nothing_to_show_before_a_cast(caster):
    assert (caster.map, caster.mw, caster.mh, caster.wall) == (ROOM, 7, 5, WALLS)
    assert (caster.sky, caster.floor, caster.fov, caster.stride) == (SKY, FLOOR, 0.66, 2)
    assert painted(2, 1, lambda view: caster.draw(view, 0, 0, 2, 1)) == [[0, 0]]
    assert caster.project_sprite(3, 2) is None


def test_casting_and_drawing(caster):
    caster.cast(2, 2.5, 0, 63, 40)
    assert [len(each) for each in (caster.top, caster.bot, caster.col, caster.zbuf)] == [32] * 4
    assert (caster.top[16], caster.bot[16], caster.zbuf[16]) == (15, 25, 4 << 16)
    assert [caster.col[i] for i in (0, 16, 21, 31)] == [11, 10, 30, 11]  # type 2 looks like 1
    rows = painted(1, 30, lambda view: caster.draw(view, 32, 5, 1, 30))
    assert rows == [[SKY]] * 10 + [[10]] * 10 + [[FLOOR]] * 10
    caster.cast(2, 2.5, math.pi / 2, 8, 40)
    assert (len(caster.top), caster.col[2], caster.zbuf[2]) == (4, 11, 3 << 15)


def test_an_unchanged_pose_is_cast_again_only_after_set_cell(caster):
    caster.cast(2, 2.5, 0, 64, 40)
    caster.top[16] = 99
    caster.set_cell(-1, 2, 1)
    caster.cast(2, 2.5, 0, 64, 40)
    assert caster.top[16] == 99 and not caster.solid(4, 2)
    caster.set_cell(4, 2, 3)
    caster.cast(2, 2.5, 0, 64, 40)
    assert (caster.top[16], caster.col[16]) == (10, 30)
    assert (caster.map[2], ROOM[2]) == ("1000302", "1000002")
    assert all(caster.solid(*at) for at in ((4.5, 2.5), (-0.5, 1), (7, 1), (1, 5)))


def test_an_attached_layer_is_repainted_where_columns_changed(rig, caster):
    scene = rig.start()
    layer = scene.add(pg.StripDraw(caster.draw, 20, 0, 300, 240, always_dirty=False))
    scene.refresh()
    caster.attach(layer)
    caster.cast(2, 2.5, 0, 320, 240)
    assert scene.refresh() == [20, 0, 320, 240]
    caster.set_cell(1, 1, 1)  # behind the eye
    caster.cast(2, 2.5, 0, 320, 240)
    assert scene.refresh() is None
    caster.set_cell(5, 2, 3)
    caster.cast(2, 2.5, 0, 320, 240)
    assert scene.refresh() == [120, 0, 202, 240]
    caster.sky = 9
    caster.cast(2, 2.5, 0, 320, 240)
    assert scene.refresh() == [20, 0, 320, 240]


def test_sprites_are_projected_or_hidden(caster):
    caster.cast(2, 2.5, 0, 320, 240)
    assert caster.project_sprite(4, 3) == (220, 120, 2)
    assert caster.project_sprite(3, 1.25) == (-143, 240, 1)
    assert caster.project_sprite(6.1, 2.5) and caster.project_sprite(6.3, 2.5, 0.4)
    assert not any(caster.project_sprite(*at) for at in ((6.3, 2.5), (2.01, 2.5), (5, -9)))
