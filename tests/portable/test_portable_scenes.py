"""Scenes leave no stale pixel, and report what they wrote."""

from array import array

import picogame as pg
from kit import BLUE, GREEN, RED, Screen, counting, raises, same, square


def test_a_canvas_in_two_places_updates_in_both():
    canvas = pg.Canvas(9, 9)
    screen = Screen(canvas)
    screen.scene.add(canvas, fixed=True)
    screen.scene.set_view(20, 20)
    screen.show()
    canvas.clear(RED)
    same(screen.show().count(RED), 2 * 81)
    screen.scene.remove(canvas)
    same((screen.show().pixel(0, 0), screen.count(RED)), (RED, 81))


def test_a_transposed_oblong_tile_stays_in_its_cell():
    tiles = pg.Tilemap(pg.Bitmap(counting(8, 4), 8, 4), 1, 1)
    screen = Screen(tiles).show()
    tiles.set_tile(0, 0, 0, transpose=True)
    same(screen.show().count(0), 64 * 48 - 16)
    screen.check_fresh()


def test_screen_layers_ignore_the_view():
    strip = pg.StripDraw(lambda view, *box: view.clear(RED), 5, 5, 10, 10)
    triangles = pg.Triangles(array("h", [30, 0, 40, 0, 30, 10]), array("H", [BLUE]))
    triangles.count = 1
    screen = Screen(strip, triangles).show()
    screen.scene.set_view(-7, 3)
    strip.x = 12
    screen.check_fresh()
    same((screen.count(RED), screen.pixel(12, 5), screen.pixel(30, 0)), (100, RED, BLUE))


def test_changes_that_do_not_show_write_nothing():
    sprites = [pg.Sprite(square(), 100 + i, 0) for i in range(33)]
    seen = pg.Sprite(square(), 3, 3)
    scene = Screen(seen, *sprites).show().scene
    for sprite in sprites:
        sprite.x += 1
    seen.fx, seen.frame, seen.visible, seen.bitmap = 3.5, 0, True, seen.bitmap
    same(scene.refresh(), None)


def test_a_sprite_back_in_its_place_writes_nothing():
    sprite = pg.Sprite(square(), 3, 3)
    scene = Screen(sprite).show().scene
    sprite.visible = False
    sprite.x = 30
    sprite.visible = True
    scene.set_view(-27, 0)
    same(scene.refresh(), None)
    for touches in (1, 16, 256, 4096):
        for _ in range(touches):
            sprite.touch()
        same(scene.refresh(), [3, 3, 11, 11])


def test_a_stray_burst_does_not_displace_the_others():
    for places in ((5, 1 << 24), (1 << 24, 5), (-(1 << 31), 5)):
        particles = pg.Particles(2)
        for x in places:
            particles.emit(x, 5, 1, speed=0, color=RED)
        screen = Screen(particles).show()
        same((screen.pixel(5, 5), screen.count(RED)), (RED, 1))


def test_a_target_that_is_made_again_is_not_overrun():
    class Target(pg.Framebuffer):
        def __init__(self, buffer, height):
            super().__init__(buffer, 8, height)

    memory = bytearray(128)
    target = Target(bytearray(128), 8)
    scene = pg.Scene(target, background=RED)
    try:
        target.__init__(memoryview(memory)[:32], 2)
    except RuntimeError:  # CPython refuses
        same(scene.refresh(), [0, 0, 8, 8])
    else:
        same(scene.refresh(), [0, 0, 8, 2])
    same(memory[32:], bytearray(96))


def test_refresh_returns_one_list_whatever_is_done_to_it():
    scene = Screen(top=2, left=-5, right=4).scene
    written = scene.refresh()
    same(written, [0, 2, 60, 48])
    for spoil in (written.clear, lambda: written.extend("abcdef")):
        spoil()
        scene.invalidate()
        assert scene.refresh() is written
        same(written, [0, 2, 60, 48])
    same(Screen(top=30, bottom=30).scene.refresh(), None)


def test_only_layers_can_be_added():
    screen = Screen()
    for wrong in (None, 3, square(), screen.scene):
        raises(ValueError, screen.scene.add, wrong)
        raises(ValueError, screen.scene.remove, wrong)
        raises(ValueError, pg.render, screen.target, [wrong] * 9, None, 0, 0, 0, 0)
    raises(TypeError, screen.scene.add_all, 5)
    raises(TypeError, pg.render, screen.target, "ab", None, 0, 0, 1, 1)
    screen.scene.add_all(pg.Sprite(square(), 8 * i, 0) for i in range(3))
    same(screen.show().count(RED), 3 * 64)


def test_render_paints_just_its_area():
    screen = Screen()
    sprites = [pg.Sprite(square(RED, 2), 2 * i, 0) for i in range(20)]
    pg.render(screen.target, sprites, None, -(1 << 30), -5, 30, 3, background=GREEN)
    same((screen.count(RED), screen.count(GREEN)), (60, 30))
    for area in ((9, 9, 5, 20), (0, 0, -0x7FFFFFFF, 5), (64, 0, 0x7FFFFFFF, 48)):
        pg.render(screen.target, (), None, *area, background=BLUE)
    same(screen.count(BLUE), 0)


def test_parallax_is_an_exact_fraction():
    for camera in (1, 2, 3, 3000, 30002, -7):
        x, y = camera // 3, camera * 7 // 10
        screen = Screen()
        screen.scene.add(pg.Sprite(square(RED, 1), x + 5, y + 5), parallax=(1 / 3, 0.7))
        screen.scene.add(pg.Sprite(square(BLUE, 1), 2 * camera, 2 * camera), parallax=2)
        screen.scene.set_view(-camera, -camera)
        same((screen.show().pixel(5, 5), screen.pixel(0, 0)), (RED, BLUE))
    sprite = pg.Sprite(square())
    raises(ValueError, screen.scene.add, sprite, parallax=65536)
    raises(TypeError, screen.scene.add, sprite, parallax=(1, 2, 3))
    raises(ValueError, screen.scene.remove, sprite)


def test_a_repeating_map_has_no_end():
    tiles = pg.Tilemap(pg.Bitmap(counting(2, 1), 1, 1, frames=2), 2, 1, repeat_x=True)
    tiles.load(b"\1\0")
    screen = Screen(tiles)
    screen.scene.set_view(-1001, 0)
    same([screen.show().pixel(x, 0) for x in range(3)] + [screen.pixel(0, 1)], [1, 2, 1, 0])


def test_move_box_stops_at_solid_tiles():
    tiles = pg.Tilemap(square(), 4, 4)
    tiles.set_tile(3, 0, 1)
    tiles.set_tile(2, 3, 2)
    box = [0, 0, 8, 8]
    same((tiles.move_box(box, 99, 99), box), (pg.HIT_RIGHT | pg.HIT_BOTTOM, [16, 16, 8, 8]))
    same((tiles.move_box(box, 0, 9, b"\0\1\0"), box[1]), (0, 25))
    same(tiles.move_box([0, 0, 8, 8], 99, 0, bytearray()), 0)
    sprite = pg.Sprite(square(), 4.25, 4)
    sprite.anchor = 0.5, 0.5
    same((tiles.move_box(sprite, 99, 0), sprite.fx), (pg.HIT_RIGHT, 20.25))
    for wrong in ((0, 0, 8, 8), [0, 0, 8], [0.5, 0, 8, 8]):
        raises(TypeError, tiles.move_box, wrong, 1, 1)


def test_bursts_show_where_they_were_made_however_far_apart():
    places = (500000000, -500000000), (0, 0), (4194310, 7), (-9000000, 9000000)
    sparks = pg.Particles(8, size=2)
    screen = Screen(sparks)
    for life, (x, y) in enumerate(places):
        sparks.emit(x, y, 2, 0, life + 1, RED)
    sparks.tick()
    for gone in range(len(places) + 1):
        for number, (x, y) in enumerate(places):
            screen.scene.set_view(9 - x, 5 - y)
            shown = screen.show().pixel(9, 5), screen.count(RED)
            same(shown, (RED, 4) if number >= gone else (0, 0))
        sparks.tick()


def test_layers_that_come_and_go_between_refreshes_keep_their_order():
    art = square(RED, 1), square(GREEN, 1)
    for count in 3, 300:
        queue = [pg.Sprite(art[0], i % 60, 0) for i in range(count)]
        screen = Screen(*queue, height=2).show()
        for i in range(count):
            screen.scene.remove(queue[i])
            raises(ValueError, screen.scene.remove, queue[i])
            queue[i] = screen.scene.add(pg.Sprite(art[i == count - 1], 0, 1))
        same((screen.show().count(RED), screen.pixel(0, 1)), (0, GREEN))
