"""Arguments, attributes and subclasses."""

import picogame as pg
from kit import RED, WHITE, Screen, raises, same, square


def test_arguments_go_by_name():
    sprite = pg.Sprite(y=2.5, bitmap=square(), flip_y="yes", visible=[])
    same((sprite.fy, sprite.flip_y, sprite.visible), (2.5, True, False))
    sprite.move(y=7, x=6)
    assert sprite.overlaps(other=(7, 8), inset=1)
    pg.Canvas(4, 4).blit(square(), 0, 0, flip_x=True)
    same(pg.Crowd(sprites=[sprite]).sprites, (sprite,))
    particles = pg.Particles(capacity=4)
    particles.emit(1, 1, 1, speed=0)
    same(Screen(particles).show().pixel(1, 1), WHITE)


def test_render_takes_both_names_for_its_list():
    for name in ("layers", "sprites"):
        screen = Screen()
        given = {name: (pg.Sprite(square()),)}
        pg.render(screen.target, buffer=None, x0=0, y0=0, x1=4, y1=99, **given)
        same(screen.count(RED), 4 * 8)


def test_wrong_calls_name_their_cause():
    sprite = pg.Sprite(square())
    assert "y" in str(raises(TypeError, sprite.move, 1))
    assert "x" in str(raises(TypeError, sprite.move, 1, x=2))
    assert "speed" in str(raises(TypeError, sprite.move, 1, 2, speed=3))
    assert "Bitmap" in str(raises(TypeError, pg.Sprite, sprite))
    assert "frames" in str(raises(ValueError, pg.Bitmap, bytes(600), 1, 1, frames=256))
    assert "32" in str(raises(ValueError, pg.Bitmap, bytes(31), 4, 4))
    raises(TypeError, sprite.move, 1, 2, 3)
    raises(TypeError, sprite.touch, *range(40))
    raises(TypeError, pg.Sprite, square(), 0, 0, 0)
    raises(TypeError, pg.collide, 0, 0, 1, 1, 0, 0, 1)


def test_the_short_ways_to_a_method_agree_with_the_long_one():
    tiles = pg.Tilemap(square(), 3, 3)
    tiles.tile(True, 2, 7)
    same((tiles.tile(1, 2), tiles.tile(True, 2), tiles.tile(ty=2, tx=1, value=None)), (7, 7, 7))
    assert "ty" in str(raises(TypeError, tiles.tile, 1, 2.0))
    assert "tx" in str(raises(TypeError, tiles.tile, tiles, 2))
    same(pg.rgb565(255, b=False, g=0), RED)
    assert "b" in str(raises(TypeError, pg.rgb565, 1, 2))
    sprite = pg.Sprite(square())
    sprite.move(1.5, y=1 << 24)
    same((sprite.fx, sprite.y), (1.5, (1 << 23) - 1))
    raises(AttributeError, setattr, tiles, "tile", 1)


def test_drawing_within_the_last_edit_is_shown():
    canvas = pg.Canvas(4, 4)
    screen = Screen(canvas)
    canvas.clear(RED)
    canvas.pixel(0, 0, WHITE)
    same(screen.show().count(WHITE), 1)
    canvas.pixel(1, 1, WHITE)
    canvas.fill_rect(1, 1, 2, 1, WHITE)
    same(screen.show().count(WHITE), 3)


def test_a_method_refuses_another_kind_of_self():
    for other in (square(), 5, None, "text"):
        raises(TypeError, pg.Sprite.move, other, 1, 2)
        raises(TypeError, pg.Canvas.fill_rect, other, 0, 0, 1, 1, 0)
        raises(TypeError, pg.Scene.refresh, other)
        raises(TypeError, pg.Display.render, other, [], None, None, 0, 0, 1, 1)
    raises(TypeError, type(pg.FONT))


def test_attributes_are_fixed():
    sprite = pg.Sprite(square())
    raises(AttributeError, setattr, sprite, "speed", 1)
    raises(AttributeError, setattr, sprite, "move", 1)
    raises(AttributeError, getattr, sprite, "speed")
    raises(AttributeError, delattr, sprite, "data")
    raises(AttributeError, setattr, sprite.bitmap, "width", 1)
    assert "flash" in dir(sprite) and "move" in dir(sprite)
    assert hasattr(pg.Scene, "remove") and not hasattr(pg, "vblank")


def test_a_subclass_of_a_target_is_a_target():
    class Small(pg.Framebuffer):
        def __init__(self):
            self.pixels = bytearray(2)
            super().__init__(self.pixels, 1, 1)

    target = Small()
    scene = pg.Scene(target, background=RED)
    same((scene.refresh(), target.pixels, target.width), ([0, 0, 1, 1], b"\xf8\0", 1))
    assert scene.display is target


def test_what_is_no_display_is_refused():
    strip = bytearray(640)
    for wrong in (None, 5, strip, square()):
        raises(TypeError, pg.Scene, wrong, strip, strip)
        raises(TypeError, pg.render, wrong, [], strip, 0, 0, 1, 1)
        raises(TypeError, pg.invert, wrong, True)
        raises(TypeError, pg.Display, wrong)


def test_a_flag_that_raises_changes_nothing():
    class Undecided:
        def __bool__(self):
            raise KeyError

    sprite = pg.Sprite(square())
    raises(KeyError, setattr, sprite, "visible", Undecided())
    raises(KeyError, setattr, sprite, "flash", Undecided())
    same((sprite.visible, sprite.flash), (True, 0))
