"""Reads the glyphs of a BDF font file, for picogame_font.ExtraFont."""


class Glyph:
    """A glyph of the font protocol that is its own one-cell sheet."""

    tile_index = 0

    def __init__(self, width: int, height: int) -> None:
        self.bitmap = self
        self.width = width
        self.height = height
        self._bits = bytearray((width * height + 7) // 8)

    def __getitem__(self, point: "tuple[int, int]") -> int:
        index = point[1] * self.width + point[0]
        return self._bits[index >> 3] >> (index & 7) & 1

    def set_row(self, left: int, y: int, digits: str) -> None:
        """Add one row of hexadecimal digits; what falls outside the cell is dropped."""
        for column in range(len(digits) * 4):
            x = left + column
            inside = 0 <= x < self.width and 0 <= y < self.height
            if inside and int(digits[column >> 2], 16) & 8 >> (column & 3):
                index = y * self.width + x
                self._bits[index >> 3] |= 1 << (index & 7)


def read(path: str, width: int, height: int) -> "dict[int, Glyph]":
    """The file's glyphs by code point, each placed on the baseline of a cell of this size."""
    glyphs = {}
    baseline, origin = height, 0
    code, left, y = -1, 0, 0
    glyph = None
    with open(path, "rb") as file:
        if b"STARTFONT" not in file.readline():
            raise ValueError("%s is not a BDF font" % path)
        for line in file:
            words = line.split() or [b""]
            if words[0] == b"FONTBOUNDINGBOX":
                origin, baseline = -int(words[3]), height + int(words[4])
            elif words[0] == b"ENCODING":
                code, left, y = int(words[1]), 0, 0
            elif words[0] == b"BBX":
                left, y = origin + int(words[3]), baseline - int(words[2]) - int(words[4])
            elif words[0] == b"BITMAP" and code >= 0:
                glyph = glyphs[code] = Glyph(width, height)
            elif words[0] == b"ENDCHAR":
                glyph = None
            elif glyph and words[0]:
                glyph.set_row(left, y, words[0].decode())
                y += 1
    return glyphs
