"""Shapes and text that a careless program draws."""

from array import array

import picogame as pg
from kit import BLUE, RED, Screen, raises, same, shrink, square


def drawn(name, *arguments):
    canvas = pg.Canvas(64, 48)
    getattr(canvas, name)(*arguments)
    return Screen(canvas).show()


def test_endless_lines_are_cut():
    for reach in (10**6, 5 * 10**8, 2 * 10**9):
        same(drawn("line", -reach, 5, reach, 5, RED).count(RED), 64)


def test_huge_radii_are_refused():
    canvas = pg.Canvas(4, 4)
    raises(ValueError, canvas.ring, 0, 0, 10**8, 1, RED)
    raises(ValueError, canvas.ellipse, 0, 0, 1, 32768, RED)
    raises(ValueError, canvas.fill_round_rect, 0, 0, 10**6, 10**6, 10**5, RED)
    same(drawn("fill_round_rect", 0, 0, 1, 1, 32767, RED).count(RED), 1)
    same(drawn("fill_circle", 0, 0, 32767, RED).count(RED), 64 * 48)


def test_rectangles_without_an_area_draw_nothing():
    for w, h in ((0, 5), (5, -1)):
        same(drawn("rect", 9, 9, w, h, RED).count(RED), 0)
        same(drawn("frame3d", 9, 9, w, h, RED, RED).count(RED), 0)
        same(drawn("fill_round_rect", 9, 9, w, h, 2, RED).count(RED), 0)


def test_a_round_rectangle_stays_in_its_box():
    screen = drawn("fill_round_rect", 9, 9, 20, 8, 4, RED)
    inside = [screen.pixel(x, y) for x in range(9, 29) for y in range(9, 17)]
    same(inside.count(RED), screen.count(RED))


def test_a_flat_triangle_is_a_whole_row():
    same(drawn("fill_triangle", 5, 5, 10, 5, 30, 5, RED).count(RED), 26)


def test_text_has_a_cell_for_each_code_point():
    def text(x, string):
        return drawn("text", x, 0, string, RED, pg.FONT).buffer

    assert text(0, "\xe9") not in (text(0, "e"), text(0, ""))
    same(text(-6, "\xe9A"), text(0, "A"))
    same(text(0, "\0A"), text(6, "A"))
    same(text(0x7FFFFFFF - 2, "AAAA"), text(0, ""))
    same(drawn("text", 0, 0, " \n", RED, pg.FONT, BLUE).count(BLUE), 6 * 12)
    raises(TypeError, pg.Canvas(4, 4).text, 0, 0, 5, RED, pg.FONT)
    raises(TypeError, pg.Canvas(4, 4).text, 0, 0, "a", RED, "font")


def test_the_font_reports_what_it_draws():
    same(pg.FONT.get_bounding_box(), (6, 12))
    same(pg.FONT.get_glyph(10), None)
    for character in "g\u0158":
        glyph = pg.FONT.get_glyph(ord(character))
        indices = bytearray(b"\7" * 72)
        pg.draw_text8(indices, 6, character, pg.FONT)
        same(list(indices), [glyph.bitmap[i % 6, i // 6] for i in range(72)])
        assert any(indices)
    raises(IndexError, lambda: glyph.bitmap[6, 0])


class BarFont:
    """Cells of 9x2 in a sheet of two rows. Only "b" has a glyph: the ends of its bottom row."""

    width, tile_index = 18, 3

    def __init__(self, on_glyph=None):
        self.bitmap, self.on_glyph = self, on_glyph

    def __getitem__(self, at):
        return int(at in ((9, 3), (17, 3)))

    def get_bounding_box(self):
        return 9, 2, 0, 0

    def get_glyph(self, code_point):
        if self.on_glyph:
            self.on_glyph()
        return self if code_point == ord("b") else None


def test_a_font_may_be_written_in_python():
    pixels = bytearray(2 * 30 * 2)
    canvas = pg.Canvas(30, 2, buffer=pixels)
    try:
        canvas.text(-1, 0, "bab" + "b" * 100, RED, BarFont())
    except TypeError:
        # An interpreter with fontio takes only that kind.
        assert __import__("fontio").BuiltinFont
        return
    same([i // 2 - 30 for i, byte in enumerate(pixels) if byte], [7, 17, 25, 26])
    indices = bytearray(18)
    pg.draw_text8(indices, 9, "b", BarFont())
    same(indices, bytes(9) + b"\1" + bytes(7) + b"\1")
    raises(ZeroDivisionError, canvas.text, 0, 0, "b", RED, BarFont(lambda: 1 // 0))
    raises(ValueError, canvas.text, 0, 0, "b", RED, BarFont(lambda: shrink(pixels, 0)))


def test_mode7_needs_powers_of_two():
    raises(ValueError, pg.Canvas(4, 4).mode7, square(RED, 6), *[1] * 9)
    same(drawn("mode7", square(RED, 4), -1, 0, *[65536] * 7).count(RED), 64 * 48)


def test_project_takes_a_long_lens():
    def numbers(*values):
        return array("f", values) if pg.FPU else array("i", [v * 65536 for v in values])

    camera = numbers(0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 300, 160, 120, 0)
    xs, ys = array("h", [0, 0]), array("h", [0, 0])
    pg.project(camera, numbers(1, 0, 10, 0, 0, 0), 2, xs, ys)
    same((list(xs), list(ys)), ([190, -32768], [120, -32768]))


def test_inversion_belongs_to_one_framebuffer():
    one, other = Screen(background=RED).show(), Screen(background=RED)
    pg.invert(one.target, True)
    same((one.show().pixel(0, 0), other.show().pixel(0, 0)), (RED ^ 0xFFFF, RED))
