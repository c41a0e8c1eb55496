"""The engine's own proportional font, as a font for the page."""

import io
import runpy
from pathlib import Path
from typing import Any

import numpy as np
from fontTools.fontBuilder import FontBuilder  # type: ignore[import-untyped]
from fontTools.pens.ttGlyphPen import TTGlyphPen  # type: ignore[import-untyped]
from picogame.art.font import Font, Glyph

_PIXEL = 128  # and ten make an em, so it is crisp at 20px


def woff() -> bytes:
    maker = Path(__file__).resolve().parents[2] / "fonts/make_sans.py"
    font: Font = runpy.run_path(str(maker))["font"]()
    glyphs = {".notdef": font.glyphs["?"]} | {f"uni{ord(c):04X}": g for c, g in font.glyphs.items()}
    ascent, descent = (font.ascent - 1) * _PIXEL, font.descent * _PIXEL
    builder = FontBuilder(10 * _PIXEL)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(letter): f"uni{ord(letter):04X}" for letter in font.glyphs})
    builder.setupGlyf({name: _outline(glyph) for name, glyph in glyphs.items()})
    builder.setupHorizontalMetrics(
        {name: (g.advance * _PIXEL, g.trimmed().left * _PIXEL) for name, g in glyphs.items()}
    )
    builder.setupHorizontalHeader(ascent=ascent, descent=-descent)
    builder.setupNameTable({"familyName": "picogame", "styleName": "Regular"})
    builder.setupOS2(usWinAscent=ascent, usWinDescent=descent)
    builder.setupPost()
    builder.font.flavor, file = "woff", io.BytesIO()
    builder.save(file)
    return file.getvalue()


def _outline(glyph: Glyph) -> Any:
    pen = TTGlyphPen(None)
    for row, column in np.argwhere(glyph.ink).tolist():
        left, top = (glyph.left + column) * _PIXEL, (glyph.top - row) * _PIXEL
        pen.moveTo((left, top))
        for across, down in (_PIXEL, 0), (_PIXEL, _PIXEL), (0, _PIXEL):
            pen.lineTo((left + across, top - down))
        pen.closePath()
    return pen.glyph()
