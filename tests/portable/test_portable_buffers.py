"""Borrowed buffers that are short, misaligned, read-only or resized."""

from array import array

import picogame as pg
from kit import GREEN, RED, Screen, counting, move_away, raises, same, shrink


def test_short_buffers():
    raises(ValueError, pg.Bitmap, bytes(127), 8, 8)
    raises(ValueError, pg.Bitmap, bytes(8), 65535, 65535)
    raises(ValueError, pg.Bitmap, bytes(5), 9, 3, format=pg.MONO)
    raises(ValueError, pg.Canvas, 8, 8, buffer=bytearray(127))
    raises(ValueError, pg.Framebuffer, bytearray(127), 8, 8)
    raises(ValueError, pg.Tilemap(pg.Bitmap(bytes(2), 1, 1), 2, 2).load, bytes(3))


def test_only_bitmaps_may_be_read_only_or_at_odd_addresses():
    odd = memoryview(bytearray(1) + counting())[1:]
    raises(ValueError, pg.Framebuffer, odd, 8, 8)
    raises(ValueError, pg.Canvas, 8, 8, buffer=odd)
    raises(TypeError, pg.Canvas, 8, 8, buffer=bytes(128))
    pg.Framebuffer(odd, 8, 8, rgb332=True)
    same(Screen(pg.Sprite(pg.Bitmap(odd, 8, 8)), width=8, height=8).show().buffer, counting())
    paletted = pg.Bitmap(b"\2", 1, 1, format=pg.PAL8, palette=odd)
    same(Screen(pg.Sprite(paletted)).show().pixel(0, 0), 3)


def test_an_index_past_the_palette_is_black():
    sprite = pg.Sprite(pg.Bitmap(b"\0\xff", 2, 1, format=pg.PAL8, palette=array("H", [RED])))
    screen = Screen(sprite, background=GREEN)
    for sprite.tint in (0, 0xFFFF):
        same((screen.show().pixel(0, 0), screen.pixel(1, 0)), (RED, 0))


def test_packed_formats():
    palette = array("H", [GREEN, RED])
    for data, kind in ((b"\x10\x10", pg.PAL4), (b"\xa0", pg.MONO)):
        screen = Screen(pg.Sprite(pg.Bitmap(data, 3, 1, format=kind, palette=palette))).show()
        same([screen.pixel(x, 0) for x in range(4)], [RED, GREEN, RED, 0])
    same(Screen(pg.Sprite(pg.Bitmap(b"\x80", 1, 1, format=pg.MONO))).show().pixel(0, 0), 0xFFFF)
    raises(ValueError, pg.Bitmap, b"\0", 1, 1, format=pg.PAL4)


def test_a_bitmap_follows_its_buffers():
    data, palette = bytearray(b"\1" * 64), bytearray(b"\0\0\xf8\0")
    bitmap = pg.Bitmap(data, 8, 8, format=pg.PAL8, palette=palette)
    canvas = pg.Canvas(8, 8)
    canvas.move(20, 0)
    screen = Screen(pg.Tilemap(bitmap, 1, 1), pg.Sprite(bitmap, 10, 0), canvas)
    move_away(data), move_away(palette)
    same(screen.show().count(RED), 2 * 64)
    move_away(data)
    canvas.blit(bitmap, 0, 0)
    same(screen.show().count(RED), 3 * 64)


def test_a_bitmap_that_shrank_is_an_error_until_it_grows_again():
    data = bytearray(b"\xf8\0" * 64)
    sprite = pg.Sprite(pg.Bitmap(data, 8, 8))
    screen = Screen(sprite)
    shrink(data, 8)
    raises(ValueError, screen.show)
    raises(ValueError, pg.Canvas(8, 8).blit, sprite.bitmap, 0, 0)
    raises(ValueError, pg.render, screen.target, [sprite], None, 0, 0, 8, 8)
    data.extend(b"\xf8\0" * 60)
    same(screen.show().count(RED), 64)


def test_a_framebuffer_follows_its_buffer():
    screen = Screen(background=RED, width=8, height=8)
    move_away(screen.buffer)
    same(screen.show().count(RED), 64)
    shrink(screen.buffer, 8)
    raises(ValueError, screen.show)


def test_a_canvas_follows_its_buffer():
    pixels = bytearray(128)
    canvas = pg.Canvas(8, 8, buffer=pixels)
    screen = Screen(canvas)
    move_away(pixels)
    canvas.clear(RED)
    move_away(pixels)
    same(screen.show().count(RED), 64)
    shrink(pixels, 8)
    raises(ValueError, canvas.clear, 0)
    raises(ValueError, canvas.pixel, 7, 7, 0)
    raises(ValueError, canvas.text, 0, 0, "a", 0, pg.FONT)
    screen.scene.invalidate()
    raises(ValueError, screen.show)


def test_a_flag_may_move_the_canvas_that_it_is_given_to():
    pixels = bytearray(128)

    class Mover:
        def __bool__(self):
            move_away(pixels)
            return False

    pg.Canvas(8, 8, buffer=pixels).blit(pg.Bitmap(counting(), 8, 8), 0, 0, 0, Mover())
    same(pixels[:128], counting())


def test_triangles_follow_their_arrays():
    verts, colors = bytearray(array("h", [0, 0, 7, 0, 0, 7])), bytearray(b"\xf8\0")
    triangles = pg.Triangles(verts, colors)
    triangles.count = 5
    same(triangles.count, 1)
    move_away(verts)
    screen = Screen(triangles)
    same(screen.show().count(RED), 36)
    shrink(colors, 0)
    screen.scene.invalidate()
    raises(ValueError, screen.show)
    triangles.count = 1
    same((triangles.count, screen.show().count(RED)), (0, 0))


def test_counts_are_cut_to_the_shortest_array():
    top, bottom, colors = (array("H", [7] * 4) for _ in range(3))
    walls, distances = array("H", [1, 2, 3, 4]), array("i", [0, 0])
    view = (32768, 32768, 65536, 0, 0, 0, 48, 1, 1000, walls, top, bottom, colors, distances)
    same(pg.raycast(b"\0", 1, 1, *view), None)
    same(list(colors), [3, 3, 7, 7])
    same(pg.raycast(b"\0", 1, 1, *view, runs=array("H", [0] * 20)), 1)
    raises(ValueError, pg.raycast, b"\0\0\0", 2, 2, *view)
    raises(ValueError, pg.raycast, b"\0", 65536, 65536, *view)

    kind = "f" if pg.FPU else "i"
    xs, ys = array("h", [7, 7]), array("h", [7])
    pg.project(array(kind, [0] * 15), array(kind, [0] * 6), 1000, xs, ys)
    same((list(xs), list(ys)), ([-32768, 7], [-32768]))
    raises(ValueError, pg.project, array(kind, [0] * 14), array(kind, [0] * 3), 1, xs, ys)


def test_project_in_fixed_point_may_write_over_its_camera():
    if not pg.FPU:
        camera = array("i", [n << 16 for n in (0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 100, 160, 120, 0)])
        rows = array("h", [0] * 8)
        pg.project(camera, array("i", [1 << 16, 1 << 16, 2 << 16] * 8), 8, camera, rows)
        same(list(rows), [70] * 8)
