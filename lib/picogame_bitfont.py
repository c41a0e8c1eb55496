"""An outlined 8x8 font with game symbols, which can be read on any background."""

from array import array

from picogame_bitfont_art import CELLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from picogame import Bitmap

GLYPH_W = 8
GLYPH_H = 8

ARROW_U = "\x01"
ARROW_D = "\x02"
ARROW_R = "\x03"
ARROW_L = "\x04"
BOXX = "\x05"
STAR = "\x07"
HEART = "\x09"
BALL = "\x0a"  # this is also a newline, so write chr(138) to see it
NOTE = "\x19"


def render_text(
    pg: "Any",
    text: object,
    fg: "int | None" = None,
    outline: "int | None" = None,
    mid: "int | None" = None,
    bg: "int | None" = None,
) -> "tuple[Bitmap, int, int]":
    """The text as a PAL8 Bitmap, with its width and height. No `bg` means see-through."""
    lines = ("" if text is None else str(text)).split("\n")
    step = 2 * max(map(len, lines))
    words = array("I", bytes(32 * step * len(lines) or 4))
    for row, line in enumerate(lines):
        for column, char in enumerate(line):
            at, cell = 8 * step * row + 2 * column, 16 * (ord(char) & 127)
            for half in range(16):
                four = CELLS[cell + half]  # pixels of two bits, which become a byte each
                four = four | four << 6 | four << 12 | four << 18
                words[at + step * (half >> 1) + (half & 1)] = four & 0x03030303
    w, h = (4 * step, 8 * len(lines)) if step else (1, 1)
    mid = pg.rgb565(160, 160, 160) if mid is None else mid
    palette = array("H", (bg or 0, outline or 0, mid, 0xFFFF if fg is None else fg))
    clear = 0 if bg is None else None
    return pg.Bitmap(words, w, h, format=pg.PAL8, palette=palette, transparent=clear), w, h
