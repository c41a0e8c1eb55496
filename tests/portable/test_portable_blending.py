"""Translucency, added light, palettes of a sprite's own, and particles with trails."""

from array import array

import picogame as pg
from kit import BLUE, GREEN, RED, WHITE, Screen, move_away, raises, same, shrink, square


def color(red, green, blue):
    """From channels of 5, 6 and 5 bits."""
    return pg.rgb565(red << 3, green << 2, blue << 3)


def indexed(palette=(RED, GREEN)):
    return pg.Bitmap(b"\0\1" * 8, 4, 4, format=pg.PAL8, palette=array("H", palette))


def test_alpha_mixes_a_sprite_with_what_is_below():
    sprite = pg.Sprite(square(RED))
    screen = Screen(sprite, background=BLUE)
    same(sprite.alpha, 255)
    for alpha, stored, shown in (
        (128, 128, color(16, 0, 16)),
        (64, 64, color(8, 0, 23)),
        (-5, 0, BLUE),
        (999, 255, RED),
    ):
        sprite.alpha = alpha
        same((sprite.alpha, screen.show().pixel(7, 7)), (stored, shown))
    raises(TypeError, setattr, sprite, "alpha", 0.5)
    same(sprite.alpha, 255)


def test_alpha_goes_with_an_effect():
    sprite = pg.Sprite(square(RED))
    sprite.alpha = 128
    sprite.flash = GREEN
    same((Screen(sprite).show().pixel(0, 0), sprite.alpha), (color(0, 32, 0), 128))


def test_add_tints_and_saturates_and_replaces_other_effects():
    sprite = pg.Sprite(square(color(20, 20, 20)))
    screen = Screen(sprite, background=color(20, 20, 5))
    sprite.tint = RED
    sprite.add = WHITE
    same((sprite.add, sprite.tint, screen.show().pixel(0, 0)), (WHITE, 0, color(31, 40, 25)))
    sprite.add = BLUE
    sprite.tint = None
    same(screen.show().pixel(0, 0), color(20, 20, 25))
    sprite.shadow = True
    same(sprite.add, 0)


def test_a_palette_belongs_to_one_sprite_and_outlasts_a_change_of_bitmap():
    art, other_art = indexed(), indexed((WHITE, WHITE))
    first, second = pg.Sprite(art), pg.Sprite(art, 8, 0)
    screen = Screen(first, second).show()
    same(first.palette, None)
    team = first.palette = array("H", (BLUE, GREEN))
    same((screen.show().pixel(0, 0), screen.pixel(8, 0)), (BLUE, RED))
    assert first.bitmap is art and first.palette is team
    first.bitmap = other_art
    assert first.bitmap is other_art
    same(screen.show().pixel(0, 0), BLUE)
    first.bitmap = square(GREEN)
    same(screen.show().pixel(0, 0), GREEN)
    first.bitmap = other_art
    first.palette = None
    same(screen.show().pixel(0, 0), WHITE)


def test_a_bad_palette_changes_nothing():
    sprite = pg.Sprite(indexed())
    raises(TypeError, setattr, sprite, "palette", [RED])
    raises(ValueError, setattr, sprite, "palette", b"\0")
    raises(ValueError, setattr, pg.Sprite(square()), "palette", b"\0\0")
    same((sprite.palette, Screen(sprite).show().pixel(0, 0)), (None, RED))


def test_a_palette_may_move_or_shrink():
    sprite = pg.Sprite(indexed())
    palette = sprite.palette = bytearray(b"\xff\xff\x00\x1f")
    screen = Screen(sprite).show()
    kept = move_away(palette)
    screen.check_fresh()
    same((screen.pixel(0, 0), screen.pixel(1, 0), len(kept)), (WHITE, BLUE, 2))
    shrink(palette, 0)
    raises(ValueError, screen.show)


def test_a_veil_covers_the_screen_whatever_the_view():
    veil = pg.Veil()
    screen = Screen(veil, background=WHITE).show()
    same((veil.color, veil.alpha, screen.count(WHITE)), (0, 0, 64 * 48))
    veil.alpha = 128
    same(screen.show().count(color(16, 32, 16)), 64 * 48)
    screen.scene.set_view(500, -70)
    veil.alpha = 129
    same(screen.scene.refresh(), None)
    veil.color, veil.alpha = RED, 300
    same((screen.show().count(RED), veil.alpha), (64 * 48, 255))


def test_a_veil_may_be_a_rectangle():
    screen = Screen(pg.Veil(RED, 255, 3, 5, 7, 2), pg.Veil(BLUE, 255, x=60, y=40)).show()
    same((screen.count(RED), screen.pixel(3, 5), screen.count(BLUE)), (14, RED, 4 * 8))
    raises(ValueError, pg.Veil, width=-1)
    raises(TypeError, pg.Veil, alpha=0.5)


def test_particles_fade_to_a_colour():
    sparks = pg.Particles(1, fade_to=BLUE)
    screen = Screen(sparks)
    sparks.emit(5, 5, 1, 0, 3, RED)
    for shown in (RED, color(20, 0, 10), color(10, 0, 20), BLUE, 0):
        same(screen.show().pixel(5, 5), shown)
        sparks.tick()


def test_stretch_draws_copies_back_along_the_velocity():
    drops = pg.Particles(1, gravity=8, stretch=4)
    screen = Screen(drops)
    drops.emit(5, 20, 1, 0, 9, RED)
    for rows in ([20], [12, 14, 16, 18, 20], [12, 16, 20, 24, 28]):
        screen.show()
        same([y for y in range(48) if screen.pixel(5, y)], rows)
        drops.tick()
    raises(ValueError, pg.Particles, 1, stretch=9)
    raises(ValueError, pg.Particles, 1, fade_to=65536)
