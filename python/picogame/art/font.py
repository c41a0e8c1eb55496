"""A font as every reader gives it, and as the block of bytes that the engine draws from."""

import struct
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from picogame.art.errors import ArtError

FORMAT = 1
REPLACEMENT = "\ufffd"
MOST_PIXELS = 255
_MOST_GLYPHS = 65535

Ink = NDArray[np.bool_]


@dataclass(frozen=True)
class Glyph:
    """Its ink starts `left` of the pen and `top` rows above the baseline."""

    ink: Ink
    left: int
    top: int
    advance: int

    def trimmed(self) -> "Glyph":
        """The same, with no blank rows or columns at its edges."""
        rows, columns = np.flatnonzero(self.ink.any(1)), np.flatnonzero(self.ink.any(0))
        if not rows.size:
            return Glyph(self.ink[:0, :0], 0, 0, self.advance)
        ink = self.ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        return Glyph(ink, self.left + int(columns[0]), self.top - int(rows[0]), self.advance)


@dataclass(frozen=True)
class Font:
    """A line has `ascent` rows above the baseline and `descent` below, or more if ink needs it."""

    glyphs: Mapping[str, Glyph]
    ascent: int
    descent: int


def pack(font: Font) -> bytes:
    """The format of docs/formats.md. A font with no substitute for missing glyphs gets a box."""
    given = {REPLACEMENT: _box(font), **font.glyphs}
    glyphs = {character: given[character].trimmed() for character in sorted(given)}
    ascent = max(font.ascent, *(glyph.top for glyph in glyphs.values()))
    height = ascent + max(font.descent, *(len(glyph.ink) - glyph.top for glyph in glyphs.values()))
    # All ink moves right, until none is left of its pen.
    shift = max(0, *(-glyph.left for glyph in glyphs.values()))
    ends = [shift + g.left + g.ink.shape[1] if g.ink.size else 0 for g in glyphs.values()]
    advances = [glyph.advance for glyph in glyphs.values()]
    width = max(*ends, *advances)
    overhang = max(0, *(end - advance for end, advance in zip(ends, advances, strict=True)))
    if max(width, height) > MOST_PIXELS:
        raise ArtError(f"its glyphs take {width}x{height} pixels, and the most is {MOST_PIXELS}")
    if len(glyphs) > _MOST_GLYPHS:
        raise ArtError(f"it has {len(glyphs)} glyphs, and the most is {_MOST_GLYPHS}")

    pitch = (sum(ends) + 7) // 8
    sheet = np.zeros((height, 8 * pitch), np.bool_)
    block = bytearray(b"PGF" + struct.pack("<4BH", FORMAT, width, height, overhang, len(glyphs)))
    block += pitch.to_bytes(3, "little")
    column = 0
    for (character, glyph), end in zip(glyphs.items(), ends, strict=True):
        block += ord(character).to_bytes(3, "little") + column.to_bytes(3, "little")
        block += bytes((width - end, glyph.advance))
        column += end
        rows, columns = glyph.ink.shape
        sheet[ascent - glyph.top :][:rows, column - columns : column] = glyph.ink
    return bytes(block + np.packbits(sheet, axis=1).tobytes())


def cell_width(font: Font) -> int | None:
    """The advance of every glyph, if they have the same."""
    advances = {glyph.advance for glyph in font.glyphs.values()}
    return advances.pop() if len(advances) == 1 else None


def _box(font: Font) -> Glyph:
    height = max(font.ascent * 3 // 4, 3)
    advance = max(cell_width(font) or height * 2 // 3 + 1, 4)
    ink = np.ones((height, advance - 1), np.bool_)
    ink[1:-1, 1:-1] = False
    return Glyph(ink, 0, height, advance)
