import runpy
from pathlib import Path

import picogame as pg

BACK, INK, EDGE, MID = 0x1111, 0x2222, 0x3333, 0x4444
SYMBOLS = "ARROW_U ARROW_D ARROW_R ARROW_L BOXX STAR HEART BALL NOTE"


def drawn(rig, text, *colors, **options):
    """The rows of the text on BACK."""
    bitmap, w, h = rig.bitfont.render_text(pg, text, *colors, **options)
    assert (bitmap.width, bitmap.height, bitmap.format) == (w, h, pg.PAL8)
    memory = bytearray(2 * w * h)
    canvas = pg.Canvas(w, h, buffer=memory)
    canvas.clear(BACK)
    canvas.blit(bitmap, 0, 0)
    return memoryview(memory).cast("H", (h, w)).tolist()


def test_its_cells_are_made_from_its_drawings():
    made = runpy.run_path(str(Path(__file__).parents[2] / "fonts/make_bitfont.py"))["files"]()
    assert [path.read_text("utf-8") for path in made] == [*made.values()], "run make_bitfont.py"


def test_a_letter_has_its_outline_within_the_cell(rig):
    marks = {BACK: " ", INK: "#", EDGE: ".", MID: "+"}
    assert ["".join(map(marks.get, row)) for row in drawn(rig, "J", INK, EDGE, MID)] == [
        "   .....",
        "   .###.",
        "   ..##.",
        "    .##.",
        ".....##.",
        ".##..##.",
        ".+####+.",
        "........",
    ]


def test_colours(rig):
    def palette(**options):
        return [*rig.bitfont.render_text(pg, "J", **options)[0].palette]

    assert palette() == [0, 0, pg.rgb565(160, 160, 160), 0xFFFF]
    assert palette(fg=0, outline=EDGE, mid=0, bg=INK) == [INK, EDGE, 0, 0]
    assert drawn(rig, " ", bg=0) == [[0] * 8] * 8 and drawn(rig, " ") == [[BACK] * 8] * 8


def test_rows_and_codes(rig):
    first, second, third, blank = (drawn(rig, char) for char in "abc ")
    rows = [left + right for left, right in zip(first + third, second + blank, strict=True)]
    assert drawn(rig, "ab\nc") == rows
    assert drawn(rig, "") == [[BACK]] and drawn(rig, chr(256 + 97)) == first
    assert drawn(rig, 12) == drawn(rig, "12")


def test_every_character_and_symbol_has_a_picture_of_its_own(rig):
    codes = [ord(getattr(rig.bitfont, name)) for name in SYMBOLS.split()]
    assert codes == [1, 2, 3, 4, 5, 7, 9, 10, 25]
    assert (rig.bitfont.GLYPH_W, rig.bitfont.GLYPH_H) == (8, 8)
    pictures = {str(drawn(rig, chr(128 + code))) for code in (*codes, *range(32, 127))}
    assert len(pictures) == 9 + 95
