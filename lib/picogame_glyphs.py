"""The glyphs that the engine cannot draw by itself.

Those are an ExtraFont's, and on firmware with the original engine the accented ones, and all of
them as one byte a pixel. Each is made once and then copied.
"""

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST = 40  # kept for each font, at about 140 bytes each

_MOST_LINES = 12

_kept: "dict[Any, dict[str, Any]]" = {}
_sorted: "dict[str, Any]" = {}  # each line's ASCII, and its other characters


def write(pg: "Any", pixels: bytearray, stride: int, text: str, font: "Any") -> None:
    """draw_text8(), for what that cannot do alone."""
    w, h = font.get_bounding_box()[:2]
    if "\n" in text:
        rows: "Any" = memoryview(pixels)
        for i, line in enumerate(text.split("\n")[: len(pixels) // (stride * h)]):
            write(pg, rows[i * stride * h : (i + 1) * stride * h], stride, line, font)
        return
    if hasattr(pg, "draw_text8"):
        pg.draw_text8(pixels, stride, text, font.base)
        for column, char in enumerate(text):
            if ord(char) in font.extras:
                _copy(pg, pixels, stride, column, char, font)
        return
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


def paint(pg: "Any", view: "Any", x: int, y: int, text: str, fg: int, font: "Any") -> None:
    """Canvas.text(), for what that cannot do alone."""
    if text not in _sorted:
        if len(_sorted) >= _MOST_LINES:
            _sorted.clear()
        others = [pair for pair in enumerate(text) if pair[1] > "~"]
        _sorted[text] = "".join(" " if char > "~" else char for char in text), others
    plain, others = _sorted[text]
    view.text(x, y, plain, fg, getattr(font, "base", font))
    w, h = font.get_bounding_box()[:2]
    for column, char in others:
        cell, palette = _cell(pg, font, char)[0], array("H", (0, fg))
        glyph = pg.Bitmap(cell, w, h, format=pg.PAL8, palette=palette, transparent=0)
        view.blit(glyph, x + column * w, y)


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
    if hasattr(pg, "draw_text8") and ord(char) not in font.extras:
        cell = bytearray(w * h)
        pg.draw_text8(cell, w, char, font.base)
        return cell
    if char <= "~":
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
