"""Animated tiles, and one-way platforms."""

from array import array

import picogame as pg
from kit import BLUE, GREEN, RED, Screen, raises, same, square


def tileset():
    """Three plain frames: red, green and blue."""
    pixels = (b"\0" * 8 + b"\1" * 8 + b"\2" * 8) * 8
    palette = array("H", (RED, GREEN, BLUE))
    return pg.Bitmap(pixels, 8, 8, format=pg.PAL8, palette=palette, frames=3)


def test_a_tile_shows_another_frame_and_keeps_its_number():
    tiles = pg.Tilemap(tileset(), 8, 6)
    tiles.set_tile(1, 1, 1)
    tiles.set_tile(6, 4, 1)
    screen = Screen(tiles).show()
    tiles.set_frame(1, 2)
    tiles.set_frame(2, 0)
    same((screen.show().count(BLUE), screen.count(GREEN), tiles.get_tile(1, 1)), (128, 0, 1))
    tiles.set_frame(1, 1)
    same(screen.show().count(GREEN), 128)


def test_only_the_cells_of_that_tile_are_repainted():
    tiles = pg.Tilemap(tileset(), 8, 6)
    for row in range(6):
        tiles.set_tile(row, row, 1)
    screen = Screen(tiles).show()
    screen.buffer[:] = bytes(len(screen.buffer))
    tiles.set_frame(1, 2)
    same((screen.show().count(BLUE), screen.count(RED)), (6 * 64, 0))
    tiles.set_frame(1, 2)
    same(screen.scene.refresh(), None)
    tiles.set_frame(2, 0)  # no cell holds it
    same(screen.scene.refresh(), None)


def test_a_tile_that_shows_no_frame_uncovers_what_is_below():
    tiles = pg.Tilemap(tileset(), 8, 6)
    screen = Screen(pg.Sprite(square(BLUE)), tiles, background=GREEN).show()
    tiles.set_frame(0, -1)
    same((screen.show().count(BLUE), screen.count(GREEN)), (64, 64 * 47))


def test_a_number_past_the_tileset_can_show_a_frame():
    tiles = pg.Tilemap(tileset(), 2, 1)
    tiles.fill(200)
    screen = Screen(tiles).show()
    tiles.set_frame(200, 1)
    same(screen.show().count(GREEN), 128)


def test_frames_and_tiles_have_limits():
    tiles = pg.Tilemap(tileset(), 2, 1)
    raises(ValueError, tiles.set_frame, 256, 0)
    raises(ValueError, tiles.set_frame, 0, 256)
    raises(TypeError, tiles.set_frame, 0, 1.5)
    same(Screen(tiles).show().count(RED), 128)


def test_a_platform_stops_only_a_fall():
    tiles = pg.Tilemap(tileset(), 3, 3)
    tiles.set_tile(1, 1, 2)
    for start, step, end, hits in (
        ((9, -50), (0, 99), (9, 4), pg.HIT_BOTTOM),
        ((9, 5), (0, 20), (9, 25), 0),
        ((9, 20), (0, -20), (9, 0), 0),
        ((0, 9), (20, 0), (20, 9), 0),
    ):
        box = [start[0], start[1], 4, 4]
        same(tiles.move_box(box, step[0], step[1], platforms=b"\0\0\1"), hits)
        same(tuple(box[:2]), end)
    raises(TypeError, tiles.move_box, box, 1, 1, platforms=2)
    same(box, [20, 9, 4, 4])


def test_any_byte_but_zero_is_solid():
    tiles = pg.Tilemap(tileset(), 1, 1)
    for byte in range(1, 256):
        same(tiles.move_box([0, 9, 4, 4], 0, -5, bytes((byte,)), b""), pg.HIT_TOP)


def test_cells_are_borrowed_until_the_first_edit():
    cells = bytes((0, 1, 2, 1))
    for edit in (
        lambda tiles: tiles.set_tile(0, 0, 2),
        lambda tiles: tiles.fill(2),
        lambda tiles: tiles.load(b"\2\2\2\2"),
    ):
        tiles = pg.Tilemap(tileset(), 2, 2, cells=cells)
        screen = Screen(tiles).show()
        same((screen.pixel(0, 0), screen.pixel(0, 8), screen.count(GREEN)), (RED, BLUE, 128))
        edit(tiles)
        same((screen.show().pixel(0, 0), tiles.get_tile(0, 1), cells[0]), (BLUE, 2, 0))


def test_borrowed_cells_must_be_enough_bytes():
    raises(ValueError, pg.Tilemap, tileset(), 2, 2, cells=b"\0\0\0")
    raises(TypeError, pg.Tilemap, tileset(), 2, 2, cells=bytearray(4))
    raises(TypeError, pg.Tilemap, tileset(), 2, 2, cells=[0, 0, 0, 0])
