"""Draws the glyphs of a font file with FreeType."""

import codecs
import ctypes
import io
import math
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from string import ascii_letters, digits
from typing import Any

import freetype
import numpy as np

from picogame.art.errors import ArtError, Warn, reading
from picogame.art.font import Font, Glyph

DEFAULT_SIZE = 16
_PIXEL_FONT_SIZES = range(4, 65)
_SUB_PIXELS = 64
_BITS = {
    freetype.FT_PIXEL_MODE_MONO: 1,
    freetype.FT_PIXEL_MODE_GRAY2: 2,
    freetype.FT_PIXEL_MODE_GRAY4: 4,
    freetype.FT_PIXEL_MODE_GRAY: 8,
}
# X11's character sets that Python names otherwise. A code of the last three is two bytes of 7 bits.
_CODECS = {"jisx0201": "shift_jis"}
_WIDE_CODECS = {"jisx0208": "euc_jp", "gb2312": "gb2312", "ksc5601": "euc_kr"}
_HAS_COLOR = 1 << 14  # FT_FACE_FLAG_COLOR
_KEEP_THIN_STROKES = freetype.FT_OUTLINE_SMART_DROPOUTS | freetype.FT_OUTLINE_INCLUDE_STUBS
_SYMBOLS_START = 0xF000


def read(path: Path, wanted: Collection[str], size: int | None, warn: Warn) -> tuple[Font, int]:
    """Those of the glyphs that it has, and the size that they were drawn at."""
    with reading(path, "font"):
        data = path.read_bytes()
    try:
        face = freetype.Face(io.BytesIO(data))
        indices = _indices(face, warn)
        chosen = {character: indices[character] for character in wanted if character in indices}
        if face.face_flags & _HAS_COLOR and not face.is_scalable:
            raise ArtError(f"{path.name} has glyphs in colour, and text has one colour")
        if not face.is_scalable:
            return _from_bitmaps(face, chosen, size)
        sample = [indices[each] for each in ascii_letters + digits if each in indices]
        return _from_outlines(face, chosen, size, sample or [*chosen.values()], warn)
    except freetype.FT_Exception as error:
        cause = str(error).partition("(")[2].removesuffix(")")
        raise ArtError(f"{path} is not a valid font: {cause}") from error


def _indices(face: Any, warn: Warn) -> dict[str, int]:
    """Each character's glyph, whatever the file's character set."""
    decode: Callable[[int], str] = chr
    try:
        face.select_charmap(freetype.FT_ENCODING_UNICODE)
    except freetype.FT_Exception:
        if not face.charmaps:
            return {}
        face.set_charmap(face.charmaps[-1])
        decode = _decoder(face, warn)
    indices = {}
    for code, index in face.get_chars():
        with suppress(ValueError, OverflowError):
            indices[decode(code)] = index
    return {character: index for character, index in indices.items() if index}


def _decoder(face: Any, warn: Warn) -> Callable[[int], str]:
    if face.charmap.encoding == freetype.FT_ENCODING_MS_SYMBOL:
        return lambda code: chr(code % _SYMBOLS_START)
    if face.charmap.encoding == freetype.FT_ENCODING_APPLE_ROMAN:
        return lambda code: bytes([code]).decode("mac_roman")
    encoding, registry = ctypes.c_char_p(), ctypes.c_char_p()
    freetype.raw._lib.FT_Get_BDF_Charset_ID(
        face._FT_Face, ctypes.byref(encoding), ctypes.byref(registry)
    )
    family, variant = (
        (each.value or b"").decode("latin-1").lower() for each in (registry, encoding)
    )
    if wide := _WIDE_CODECS.get(family.partition(".")[0]):
        return lambda code: (code | 0x8080).to_bytes(2, "big").decode(wide)
    for name in (f"{family}-{variant}", _CODECS.get(family.partition(".")[0]) or variant):
        with suppress(LookupError, ValueError):
            codec = codecs.lookup(name).name
            return lambda code: bytes([code]).decode(codec)
    if family:
        warn(f"its character set, {family}-{variant}, is read as Unicode: check with --preview")
    return chr


def _from_bitmaps(face: Any, indices: dict[str, int], size: int | None) -> tuple[Font, int]:
    """At one of its own sizes, or a whole multiple of one."""
    own = [round(strike.y_ppem / _SUB_PIXELS) or strike.height for strike in face.available_sizes]
    size = size or min(own, key=lambda each: abs(each - DEFAULT_SIZE))
    fitting = [each for each in own if each and size % each == 0]
    if not fitting:
        sizes = ", ".join(map(str, own))
        raise ArtError(f"--size {size}: this font has size {sizes}, or a whole multiple of that")
    face.select_size(own.index(max(fitting)))
    glyphs = {
        name: _glyph(face, index, freetype.FT_LOAD_DEFAULT) for name, index in indices.items()
    }
    return _enlarged(_font(face, glyphs), size // max(fitting)), size


def _from_outlines(
    face: Any, indices: dict[str, int], size: int | None, sample: list[int], warn: Warn
) -> tuple[Font, int]:
    unit = _pixel_unit(face, sample)
    own = round(face.units_per_EM / unit) if unit else 0
    strikes = [round(strike.y_ppem / _SUB_PIXELS) for strike in face.available_sizes]
    size = size or own or min(strikes or [DEFAULT_SIZE], key=lambda each: abs(each - DEFAULT_SIZE))
    if unit and size % own == 0:
        face.set_char_size(round(face.units_per_EM / unit * _SUB_PIXELS))
        glyphs = {name: _pixel_glyph(face, index, unit) for name, index in indices.items()}
        ascent, descent = round(face.ascender / unit), round(-face.descender / unit)
        return _enlarged(Font(glyphs, ascent, descent), size // own), size
    if unit:
        warn(f"--size {size}: this pixel font is crisp only at {own}, {2 * own} and so on")
    elif size not in strikes and sample and all(_is_square_cut(face, each) for each in sample):
        warn("it looks like a pixel font, but fits no grid: try --size with --preview")
    face.set_pixel_sizes(0, size)
    flags = freetype.FT_LOAD_TARGET_MONO
    if size not in strikes and 2 * sum(_lacks_hints(face, each) for each in sample) > len(sample):
        flags |= freetype.FT_LOAD_FORCE_AUTOHINT
    return _font(face, {name: _glyph(face, index, flags) for name, index in indices.items()}), size


def _is_square_cut(face: Any, index: int) -> bool:
    face.load_glyph(index, freetype.FT_LOAD_NO_SCALE)
    outline = face.glyph.outline
    steps = np.diff(np.array(outline.points).reshape(-1, 2), axis=0)
    return all(tag & 1 for tag in outline.tags) and steps.all(1).sum() < max(outline.n_contours, 1)


def _lacks_hints(face: Any, index: int) -> bool:
    """Only hints clear this flag of a TrueType glyph."""
    face.load_glyph(index, freetype.FT_LOAD_TARGET_MONO | freetype.FT_LOAD_NO_BITMAP)
    return bool(face.glyph.outline.flags & freetype.FT_OUTLINE_IGNORE_DROPOUTS)


def _pixel_unit(face: Any, indices: Collection[int]) -> float | None:
    """For a font that is drawn as squares on a grid, the font units in the side of one."""
    corners = []
    for index in indices:
        face.load_glyph(index, freetype.FT_LOAD_NO_SCALE)
        if points := face.glyph.outline.points:
            corners.append((np.array(points) - np.min(points, axis=0)).ravel())
    if not corners:
        return None
    places = np.concatenate(corners)
    units = [face.units_per_EM / size for size in _PIXEL_FONT_SIZES]
    common = math.gcd(*map(int, places))  # for a grid that does not divide the em
    for unit in sorted([*units, *[common] * (units[-1] <= common <= units[0])], reverse=True):
        if np.mean(abs(places / unit - np.round(places / unit)) < 0.1) > 0.95:
            return float(unit)
    return None


def _pixel_glyph(face: Any, index: int, unit: float) -> Glyph:
    """Unhinted, and moved onto the grid, which some fonts miss by half a pixel."""
    face.load_glyph(index, freetype.FT_LOAD_NO_SCALE)
    advance = round(face.glyph.metrics.horiAdvance / unit)
    flags = freetype.FT_LOAD_NO_HINTING | freetype.FT_LOAD_NO_BITMAP
    face.load_glyph(index, flags)
    box = face.glyph.outline.get_cbox()
    # A little under half, so that glyphs that are all half a pixel off move the same way.
    dx, dy = (24 - (edge + 24) % _SUB_PIXELS for edge in (box.xMin, box.yMin))
    freetype.FT_Outline_Translate(
        ctypes.byref(face.glyph._FT_GlyphSlot.contents.outline),
        ctypes.c_long(dx),
        ctypes.c_long(dy),
    )
    face.glyph.render(freetype.FT_RENDER_MODE_NORMAL)
    return _drawn(face.glyph, advance)


def _glyph(face: Any, index: int, flags: int) -> Glyph:
    face.load_glyph(index, flags)
    outline = face.glyph._FT_GlyphSlot.contents.outline
    outline.flags = outline.flags & ~freetype.FT_OUTLINE_IGNORE_DROPOUTS | _KEEP_THIN_STROKES
    face.glyph.render(freetype.FT_RENDER_MODE_MONO)
    return _drawn(face.glyph, round(face.glyph.advance.x / _SUB_PIXELS))


def _drawn(slot: Any, advance: int) -> Glyph:
    """A grey pixel is ink if it is at least half dark, which its top bit tells."""
    bitmap = slot.bitmap
    data = ctypes.string_at(bitmap._FT_Bitmap.buffer, bitmap.rows * bitmap.pitch)
    rows = np.frombuffer(data, np.uint8).reshape(bitmap.rows, bitmap.pitch)
    ink = np.unpackbits(rows, axis=1)[:, :: _BITS.get(bitmap.pixel_mode, 1)][:, : bitmap.width]
    return Glyph(ink.astype(np.bool_), slot.bitmap_left, slot.bitmap_top, max(advance, 0))


def _font(face: Any, glyphs: dict[str, Glyph]) -> Font:
    return Font(glyphs, face.size.ascender // _SUB_PIXELS, -face.size.descender // _SUB_PIXELS)


def _enlarged(font: Font, times: int) -> Font:
    glyphs = {
        name: Glyph(
            glyph.ink.repeat(times, 0).repeat(times, 1),
            glyph.left * times,
            glyph.top * times,
            glyph.advance * times,
        )
        for name, glyph in font.glyphs.items()
    }
    return Font(glyphs, font.ascent * times, font.descent * times)
