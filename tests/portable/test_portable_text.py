"""The Text layer, and proportional fonts."""

import picogame as pg
from kit import BLUE, GREEN, RED, Screen, move_away, raises, same, shrink
from test_portable_drawing import BarFont

# Two rows. A space is 1 wide, "?" a dot, "i" a column with a gap, and "m" three columns with one.
TINY = b"PGF\1\4\2\0\4\0\1\0\0 \0\0\0\0\0\4\1?\0\0\0\0\0\3\2i\0\0\1\0\0\3\2m\0\0\2\0\0\1\4\xf8\x78"


def rows(screen, width, height, step=2):
    marks = {0: ".", RED: "#", GREEN: "o", BLUE: "-"}
    return [
        "".join(marks[screen.pixel(x, y)] for x in range(width)) for y in range(0, height, step)
    ]


def shows(text, wanted, step=2):
    screen = Screen(text, width=16, height=10).show()
    same(rows(screen, len(wanted[0]), step * len(wanted), step), wanted)


def test_it_measures():
    text = pg.Text(TINY, "mi m\ni")
    same((text.width, text.height, text.length, text.shown), (11, 4, 6, 6))
    same(pg.Text(pg.FONT, "k\u016f\u0148", outline=0, padding=(1, 2)).width, 22)
    same(pg.Text(TINY, "").width, 0)


def test_it_wraps_at_words_and_inside_a_long_one():
    shows(
        pg.Text(TINY, "i i  m imm", fg=RED, width=7), ["#..#...", "###....", "#.###..", "###...."]
    )


def test_line_ends_from_windows_change_nothing():
    same(pg.Text(TINY, "mi\r\ni\r\n").width, 6)
    shows(pg.Text(TINY, "m\r\ni", fg=RED, width=4, align=pg.RIGHT), ["###.", "..#."])


def test_it_aligns():
    shows(pg.Text(TINY, "i\nmm", 0, 0, RED, align=pg.RIGHT), ["......#.", "###.###."])
    shows(pg.Text(TINY, "i", 0, 0, RED, BLUE, width=6, align=pg.CENTER), ["--#---."])


def test_it_has_an_outline_or_a_shadow():
    shows(pg.Text(TINY, "i", fg=RED, outline=GREEN), ["ooo.", "o#o.", "o#o.", "ooo."], 1)
    shows(pg.Text(TINY, "i", fg=RED, shadow=GREEN), ["#..", "#o.", ".o."], 1)


def test_a_missing_glyph_shows():
    shows(pg.Text(TINY, "\u0416i", fg=RED), ["#.#.", "..#."], 1)


def test_a_page_ends_with_the_last_line_that_fits():
    text = pg.Text(TINY, "m m m m", width=5, height=5)
    same(text.text[text.length :], "m m")
    text.height = 0
    same((text.length, text.shown, text.height), (7, 7, 8))


def test_letters_appear_in_their_final_places():
    text = pg.Text(TINY, "i im", fg=RED, width=7)
    screen = Screen(text, width=16, height=10)
    text.shown = 2
    screen.show()
    text.shown += 1
    same(screen.scene.refresh(), [0, 2, 2, 4])
    same(rows(screen, 7, 4), ["#......", "#......"])
    text.shown = 99
    same(text.shown, 4)
    screen.check_fresh()


def test_only_what_changed_is_repainted():
    text = pg.Text(pg.FONT, "Score 10\nLives 3")
    screen = Screen(text).show()
    text.text = "Score 11\nLives 3"
    same(screen.scene.refresh(), [42, 0, 48, 12])
    text.text = "Score 11\nLives %d" % 3
    same(screen.scene.refresh(), None)
    for name, value in (("fg", RED), ("x", 3), ("width", 30), ("visible", False), ("y", 2)):
        setattr(text, name, value)
        same(getattr(text, name), value)
        screen.check_fresh()


def test_bad_arguments_change_nothing():
    for font in (None, "font", TINY[:-1], b"PGF\2" + TINY[4:], b""):
        raises(TypeError, pg.Text, font, "a")
    raises(ValueError, pg.Text, TINY, "a", align=3)
    raises(ValueError, pg.Text, TINY, "a", padding=(0, -1))
    raises(TypeError, pg.Text, TINY, "a", outline=0, shadow=0)
    text = pg.Text(TINY, "mm")
    text.shown = 1
    raises(TypeError, setattr, text, "text", 5)
    raises(TypeError, setattr, text, "shown", None)
    raises(ValueError, setattr, text, "width", -1)
    same((text.text, text.shown, text.width), ("mm", 1, 8))


def test_a_font_may_move_or_shrink():
    font = bytearray(TINY)
    text = pg.Text(font, "mi", fg=RED)
    screen = Screen(text, width=16, height=10)
    kept = move_away(font)
    same((rows(screen.show(), 6, 2), len(kept)), (["###.#."], 2))
    shrink(font, 20)
    raises(ValueError, screen.show)
    raises(ValueError, setattr, text, "text", "i")
    raises(ValueError, setattr, text, "shown", 0)
    raises(ValueError, setattr, text, "width", 3)


def test_it_takes_the_fonts_that_a_canvas_takes():
    font = BarFont()
    try:
        pg.Canvas(4, 4).text(0, 0, "b", RED, font)
    except TypeError:
        font = __import__("terminalio").FONT
        same(pg.Text(font, "ab").width, 2 * font.get_bounding_box()[0])
        return
    text = pg.Text(font, "a", fg=RED)
    text.text = "b"
    font.on_glyph = lambda: 1 // 0
    raises(ZeroDivisionError, setattr, text, "text", "bb")
    shows(text, [".........", "#.......#"], 1)
