"""Ceilings, textured walls and meshes."""

from array import array

import picogame as pg
from kit import counting, raises, same

ONE = 65536
SQUARE = (-1, -1, 4, 1, -1, 4, 1, 1, 4, -1, 1, 4)


def words(count):
    return array("H", [0] * count)


def painted(width, height, paint):
    pixels = words(width * height)
    paint(pg.Canvas(width, height, buffer=pixels))
    return [list(pixels[y * width : y * width + width]) for y in range(height)]


def numbers(values):
    return array("f", values) if pg.FPU else array("i", [int(v * ONE) for v in values])


def test_a_ceiling_mirrors_the_floor():
    view = (pg.Bitmap(counting(), 8, 8), 14, 10, 3 * ONE, -ONE, ONE, 9000, 500, 77, 999)
    floor = painted(8, 9, lambda canvas: canvas.mode7(*view))
    same(painted(8, 9, lambda canvas: pg.Canvas.mode7(canvas, *view, up=True)), floor[::-1])
    assert floor[4] == [0] * 8 and all(floor[5])


def test_wallx_tells_where_each_side_was_met():
    for ray, wanted in (((1, 0), 0xBFFF), ((-1, 0), 0x4000), ((0, 1), 0x2000), ((0, -1), 0xDFFF)):
        wallx = words(1)
        view = (b"\0", 1, 1, 0x2000, 0x4000, ray[0] * ONE, ray[1] * ONE, 0, 0, 8, 1, 2, words(4))
        pg.raycast(*(view + (words(2), words(2), words(2), array("i", [0, 0]), None, wallx)))
        same(wallx[0], wanted)


def walls(canvas, dists, wallx, kinds, *more, **options):
    """Texel v is row * 4 + column. It shows as 1000 + v, plus 50 for each level of light."""
    palette = array("H", range(1000, 1256))
    texture = pg.Bitmap(bytes(range(16)), 4, 4, format=pg.PAL8, palette=palette)
    lights = bytes((i + i // 256 * 50) % 256 for i in range(768))
    columns = array("i", dists), array("H", wallx), array("H", kinds)
    pg.tcolumns(canvas, *(columns + (99, texture, lights, 4) + more), **options)


def test_walls_show_their_row_of_the_texture_in_their_light():
    columns = [ONE, ONE, ONE, 2 * ONE, ONE // 2, ONE], [0, 40000, 0, 0, 0, 0], [2, 5, 1, 3, 2, 6]
    rows = painted(7, 4, lambda canvas: walls(canvas, *(columns + (1, 2, 3, 16))))
    same(rows[0], [1050, 1112, 0, 0, 1001, 0, 0])
    same(rows[1], [1051, 1113, 0, 1100, 1001, 0, 0])
    same(rows[2], [1052, 1114, 0, 1102, 1002, 0, 0])
    same(rows[3], [1053, 1115, 0, 0, 1002, 0, 0])


def test_walls_are_shifted_and_cut_only_by_the_canvas():
    one = [ONE // 2], [0], [2]
    rows = painted(3, 9, lambda canvas: walls(canvas, *(one + (3, 2, 1, 15, -1, 2, 0, None))))
    same(rows, [[1000 + y // 2] * 2 + [0] for y in range(8)] + [[0] * 3])
    same(painted(1, 1, lambda canvas: walls(canvas, [-5], [0], [2], nlights=1)), [[1001]])


def test_walls_need_pal8_and_all_their_lights():
    canvas = pg.Canvas(2, 2)
    raises(ValueError, walls, canvas, [ONE], [0], [2])
    texture = pg.Bitmap(counting(), 8, 8)
    raises(ValueError, pg.tcolumns, canvas, b"", b"", b"", 0, texture, bytes(8192), 4)
    raises(TypeError, walls, None, [ONE], [0], [2])


def mesh(points, indices, n=None, room=None, scratch=None):
    """The corners and colours that come out. Triangle i has the colour i."""
    n = len(indices) // 3 if n is None else n
    room = n if room is None else room
    scratch = 8 * (room + len(points) // 3) if scratch is None else scratch
    camera = numbers((0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 40, 50, 30, 1))
    corners, colors = array("h", [0] * 6 * room), words(room)
    given = camera, numbers(points), n, array("H", range(9)), corners, colors
    shown = pg.project_mesh(*(given + (bytearray(scratch), array("H", indices))))
    return list(corners[: 6 * shown]), list(colors[:shown])


def test_a_mesh_drops_what_faces_away_or_is_too_near():
    indices = (0, 2, 1, 0, 1, 2, 0, 1, 1, 0, 1, 4)
    same(mesh(SQUARE + (0, 1, 0.5), indices), ([40, 40, 60, 40, 60, 20], [1]))
    same(mesh(SQUARE + (0, 1, 0.5), indices, room=1)[1], [1])
    same(mesh(SQUARE, indices, -1, 1), ([], []))


def test_a_mesh_is_sorted_from_far_to_near_with_ties_in_order():
    same(mesh(SQUARE + (0, 1, 5, 0, 1, 3), (0, 1, 5, 0, 1, 2, 0, 1, 4, 0, 2, 3))[1], [2, 1, 3, 0])


def test_a_mesh_refuses_short_buffers_and_bad_indices():
    both = (0, 1, 2, 0, 2, 3)
    raises(ValueError, mesh, SQUARE, (0, 1, 4))
    raises(ValueError, mesh, SQUARE, both, n=3)
    raises(ValueError, mesh, SQUARE, both * 5)
    raises(ValueError, mesh, SQUARE, both, room=1)
    for size in (0, 15, 47):
        raises(ValueError, mesh, SQUARE, both, scratch=size)


def test_a_mesh_whose_buffers_overlap_does_no_harm():
    camera = numbers((0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 400, 500, 300, 1))
    indices, shared = array("H", (0, 1, 2) * 8), words(64)
    same(pg.project_mesh(camera, numbers(SQUARE), 8, indices, shared, shared, shared, indices), 8)
