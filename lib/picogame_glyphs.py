"""For picogame_font: the glyphs that the engine cannot write as one byte a pixel.

Those are an ExtraFont's, and on firmware with the original engine all of them. Each is made once
and then copied.
"""

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST = 40  # kept for each font, at about 140 bytes each

_kept: "dict[Any, dict[str, Any]]" = {}


def write(pg: "Any", pixels: bytearray, stride: int, text: str, font: "Any") -> None:
    """write_text(), for what draw_text8 cannot do alone."""
    if hasattr(pg, "draw_text8"):
        pg.draw_text8(pixels, stride, text, font.base)
        for column, char in enumerate(text):
            if ord(char) in font.extras:
                _copy(pg, pixels, stride, column, char, font)
        return
    w, h = font.get_bounding_box()[:2]
    if w & 1 or stride > 2048:
        pixels[:] = bytes(len(pixels))
        for column, char in enumerate(text):
            _copy(pg, pixels, stride, column, char, font)
        return
    # Two bytes pass for one RGB565 pixel, so a Canvas clears them and copies a glyph in one call.
    blit = pg.Canvas(stride >> 1, h, buffer=pixels).blit
    kept: "Any" = _kept.get(font, ())
    x, step = 0, w >> 1
    for char in text:
        if char != " ":
            blit((kept[char] if char in kept else _cell(pg, font, char))[1], x, 0)
        x += step


def _copy(pg: "Any", pixels: bytearray, stride: int, column: int, char: str, font: "Any") -> None:
    """Put one character in its cell, row by row."""
    w, h = font.get_bounding_box()[:2]
    cell = _cell(pg, font, char)[0]
    at = column * w
    for row in range(0, w * h, w):
        pixels[at : at + w] = cell[row : row + w]
        at += stride


def forget(font: "Any") -> None:
    _kept.pop(font, None)


def _cell(pg: "Any", font: "Any", char: str) -> "Any":
    """A character's pixels, and a Bitmap of them in pairs."""
    kept = _kept.setdefault(font, {})
    if char not in kept:
        if len(kept) >= _MOST:
            kept.clear()
        w, h = font.get_bounding_box()[:2]
        cell = _draw(pg, font, char, w, h)
        kept[char] = cell, None if w & 1 else pg.Bitmap(cell, w >> 1, h)
    return kept[char]


def _draw(pg: "Any", font: "Any", char: str, w: int, h: int) -> bytearray:
    if " " <= char <= "~":
        wide = array("H", bytes(2 * w * h))
        try:
            pg.Canvas(w, h, buffer=wide).text(0, 0, char, 1, getattr(font, "base", font))
            return bytearray(list(wide))
        except TypeError:  # the original engine draws only the firmware's own font
            pass
    glyph = font.get_glyph(ord(char)) or font.get_glyph(ord("?"))
    if not glyph:
        return bytearray(w * h)
    sheet = glyph.bitmap
    top, left = divmod(glyph.tile_index, sheet.width // w)
    columns = range(left * w, left * w + w)
    return bytearray([sheet[x, y] != 0 for y in range(top * h, top * h + h) for x in columns])
