"""What a StripDraw callback may do, and what it may not."""

import picogame as pg
from kit import BLUE, GREEN, RED, Screen, move_away, raises, same, shrink, square


def once(action, *layers):
    """A screen whose first strip callback runs `action(screen, view)`, under the layers."""
    waiting = [action]

    def callback(view, *box):
        if waiting:
            waiting.pop()(screen, view)

    screen = Screen(pg.StripDraw(callback, 0, 0, 64, 48, always_dirty=False), *layers)
    return screen


def test_a_callback_must_be_callable():
    raises(TypeError, pg.StripDraw, None)


def test_any_exception_comes_out_and_the_next_refresh_is_full():
    for kind in (KeyError, KeyboardInterrupt, SystemExit):
        error = kind()

        def fail(screen, view, error=error):
            raise error

        screen = once(fail)
        assert raises(kind, screen.show) is error
        same(screen.scene.refresh(), [0, 0, 64, 48])


def test_a_frame_cannot_start_another_or_change_its_list():
    sprite, other = pg.Sprite(square()), Screen()

    def meddle(screen, view):
        for _ in range(40):
            raises(RuntimeError, screen.scene.add, sprite)
        raises(RuntimeError, screen.scene.add_all, ())
        raises(RuntimeError, screen.scene.remove, sprite)
        raises(RuntimeError, screen.scene.refresh)
        raises(RuntimeError, other.scene.refresh)
        raises(RuntimeError, pg.render, other.target, [], None, 0, 0, 1, 1)
        other.scene.add(sprite)

    same(once(meddle, sprite).show().count(RED), 64)
    same(other.show().count(RED), 64)


def test_other_changes_show_in_full_after_the_next_refresh():
    sprite = pg.Sprite(square(), 4, 4)
    for change in (
        lambda screen, view: screen.scene.set_view(9, 9),
        lambda screen, view: sprite.move(30, 30),
        lambda screen, view: setattr(sprite, "bitmap", square(BLUE, 20)),
        lambda screen, view: pg.invert(screen.target, True),
    ):
        once(change, sprite).show().check_fresh()


def test_a_view_works_only_inside_its_callback():
    views = []
    screen = once(lambda screen, view: views.append(view)).show()
    raises(RuntimeError, views[0].clear, RED)
    raises(RuntimeError, views[0].pixel, 0, 0, RED)
    raises(RuntimeError, views[0].text, 0, 0, "a", RED, pg.FONT)
    raises(ValueError, screen.scene.add, views[0])
    other = once(lambda screen, view: raises(RuntimeError, views[0].clear, RED))
    same(other.show().count(RED), 0)


def test_pieces_lie_inside_the_layer_and_hold_what_is_below():
    pieces = []

    def callback(view, x, y, width, height):
        same((view.width, view.height), (width, height))
        pieces.append((x, width, height))
        view.pixel(12 - x, 12 - y, BLUE)

    strip = pg.StripDraw(callback, 10, 10, 10, 20, always_dirty=False)
    screen = Screen(strip, background=GREEN).show()
    same({piece[:2] for piece in pieces}, {(10, 10)})
    same((sum(piece[2] for piece in pieces), screen.count(GREEN)), (20, 64 * 48 - 1))
    strip.invalidate(8, 1, 99, 2)
    same(screen.scene.refresh(), [18, 11, 20, 13])
    raises(ValueError, strip.invalidate, 1, 2)


def test_a_callback_runs_under_an_opaque_layer_too():
    heights = []
    strip = pg.StripDraw(lambda view, *box: heights.append(view.height), 0, 0, 64, 48)
    Screen(strip, pg.Canvas(64, 16)).show()
    same(sum(heights), 48)


def test_buffers_may_move_during_a_frame():
    data, pixels = bytearray(b"\xf8\0" * 64), bytearray(128)
    canvas = pg.Canvas(8, 8, buffer=pixels)
    canvas.clear(BLUE)
    canvas.move(0, 30)

    def move(screen, view):
        screen.soil = [move_away(buffer) for buffer in (data, pixels, screen.buffer)]

    screen = once(move, pg.Sprite(pg.Bitmap(data, 8, 8), 0, 4), canvas).show()
    same((screen.count(RED), screen.count(BLUE)), (64, 64))


def test_a_buffer_that_shrinks_ends_the_frame():
    data = bytearray(128)
    sprite = pg.Sprite(pg.Bitmap(data, 8, 8))
    raises(ValueError, once(lambda screen, view: shrink(screen.buffer, 2)).show)
    raises(ValueError, once(lambda screen, view: shrink(data, 2), sprite).show)


def test_render_keeps_its_layers_when_their_list_is_emptied():
    layers = [pg.StripDraw(lambda *piece: layers.clear(), 0, 0, 64, 48)]
    layers += [pg.Sprite(square(RED, 2), 0, 2 * i) for i in range(24)]
    screen = Screen()
    pg.render(screen.target, layers, None, 0, 0, 64, 48)
    same(screen.count(RED), 96)
