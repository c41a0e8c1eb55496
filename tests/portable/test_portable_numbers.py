"""Numbers at and past their limits."""

import picogame as pg
from kit import INFINITY, NAN, RED, Screen, counting, raises, same, square


def stored(name, value):
    sprite = pg.Sprite(square())
    setattr(sprite, name, value)
    return getattr(sprite, name)


def test_positions_saturate():
    for value in (1 << 23, 1 << 24, 1e30, 0x7FFFFFFF):
        same(stored("x", value), (1 << 23) - 1)
        same(stored("y", -value), -(1 << 23))
    same(Screen(pg.Sprite(square(), 1 << 24, 0)).show().count(RED), 0)


def test_halves_round_away_from_zero():
    same(stored("fx", 1.5 / 256), 2 / 256)
    same(stored("fx", -1.5 / 256), -2 / 256)
    same(stored("fx", 1e-30), 0.0)
    same(stored("x", -0.25), -1)
    same(stored("angle", -0.5), -1.0)


def test_nan_and_infinity_change_nothing():
    sprite = pg.Sprite(square(), 3, 4)
    for bad in (NAN, INFINITY, -INFINITY):
        for name in ("x", "y", "fx", "fy", "scale", "angle"):
            raises(ValueError, setattr, sprite, name, bad)
        raises(ValueError, setattr, sprite, "anchor", (0.5, bad))
        raises(ValueError, sprite.move, 9, bad)
        raises(ValueError, pg.Particles, 1, gravity=bad)
        raises(ValueError, pg.value2d, bad, 0)
        raises(ValueError, pg.fbm1d, 0, gain=bad)
    same((sprite.x, sprite.y, sprite.scale, sprite.angle), (3, 4, 1.0, 0.0))
    same(sprite.anchor, (0.0, 0.0))


def test_scale_is_clamped():
    # CircuitPython's own 65535 / 256 is not exact.
    same(round(stored("scale", 1e30) * 256), 65535)
    same(round(stored("scale", 1 << 24) * 256), 65535)
    same(stored("scale", -1), 1 / 256)


def test_angles_are_reduced():
    same(stored("angle", -390), -30.0)
    same(stored("angle", float(1 << 40)), float((1 << 40) % 360))
    same(stored("angle", -float(3 << 70)), -float((3 << 70) % 360))


def test_a_huge_turned_sprite_covers_the_screen():
    sprite = pg.Sprite(square(RED, 40), 32, 24)
    sprite.anchor, sprite.scale, sprite.angle = (0.5, 0.5), 255, 45
    same(Screen(sprite).show().count(RED), 64 * 48)


def test_quarter_turns_lose_no_pixel():
    for angle in (90, 180, 270):
        sprite = pg.Sprite(pg.Bitmap(counting(), 8, 8), 20, 20)
        sprite.angle = angle
        same(sorted(pixel for pixel in Screen(sprite).show().pixels() if pixel), list(range(1, 65)))


def test_any_frame_number_is_kept_and_wraps():
    sprite = pg.Sprite(pg.Bitmap(counting(3, 1), 1, 1, frames=3))
    screen = Screen(sprite)
    for frame, pixel in ((256, 2), (-1, 3), (0x7FFFFFFF, 2)):
        sprite.frame = frame
        same((sprite.frame, screen.show().pixel(0, 0)), (frame, pixel))


def test_tile_values():
    tiles = pg.Tilemap(square(), 2, 2)
    for bad in (300, 256, -2, -128):
        raises(ValueError, tiles.set_tile, 0, 0, bad)
        raises(ValueError, tiles.tile, 0, 0, bad)
        raises(ValueError, tiles.fill, bad)
    tiles.tile(1, 1, -1)
    same((tiles.tile(1, 1), tiles.tile(1, 1, None), tiles.get_tile(2, 0)), (255, 255, 0))


def test_effects_exclude_each_other():
    sprite = pg.Sprite(square())
    sprite.tint = RED
    for off in (0, None, False, pg.rgb565(0, 0, 0)):
        sprite.flash = off
    same((sprite.tint, sprite.flash), (RED, 0))
    sprite.dither = 99
    same((sprite.tint, sprite.dither, sprite.shadow), (0, 16, False))
    raises(TypeError, setattr, sprite, "flash", 1.5)
    same(sprite.dither, 16)


def test_far_coordinates_do_not_wrap():
    tiles = pg.Tilemap(square(), 8, 8)
    tiles.move(0x7FFFFFFF, 0)
    screen = Screen(tiles)
    screen.scene.set_view(0x7FFFFFFF, 0)
    same(screen.show().count(RED), 0)
    same((tiles.x, screen.scene.view), (1 << 29, (1 << 29, 0)))
    same(pg.StripDraw(print, -0x7FFFFFFF, 0, 0x7FFFFFFF).width, 1 << 29)
    assert not pg.Sprite(square()).near((65536 + 4, 4), 5)
    assert pg.collide(0, 0, 1 << 29, 1, 1 << 30, 0)


def test_ints_must_be_ints_of_32_bits():
    canvas = pg.Canvas(4, 4)
    for call in (canvas.pixel, pg.rgb565, pg.Tilemap(square(), 1, 1).set_tile):
        raises(TypeError, call, 1.0, 0, 0)
        raises(TypeError, call, 0, None, 0)
        raises(OverflowError, call, 1 << 40, 0, 0)
        raises(OverflowError, call, 0, 1 << 31, 0)
        raises(OverflowError, call, 0, -(3 << 31), 0)
        call(0, -(1 << 31), 0)
    same(pg.rgb565(True, 0, 256 + 255), pg.rgb565(1, 0, 255))


def test_noise_goes_on_far_from_the_origin():
    assert pg.value1d(40000.5) != pg.value1d(50000.25)
    raises(ValueError, pg.fbm2d, 0, 0, octaves=50_000_000)
    same(pg.fbm2d(1, 1, octaves=-1), 0.0)
    same(pg.fbm1d(2.5, seed=3), pg.fbm2d(2.5, 0, octaves=4, seed=3, lacunarity=2, gain=0.5))
