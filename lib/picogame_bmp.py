"""For picogame_launcher: reads an icon."""

import struct
from array import array

import picogame as pg

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PLAIN_MASKS = (0xFF0000, 0xFF00, 0xFF)


def read(file: "Any") -> "pg.Bitmap | None":
    head = file.read(66)
    start, head_size, width, signed_height = struct.unpack_from("<IIii", head, 10)
    depth, compression = struct.unpack_from("<HI", head, 28)
    height = abs(signed_height)
    if depth == 32 and compression == 3 and struct.unpack_from("<III", head, 54) == _PLAIN_MASKS:
        compression = 0
    if head[:2] != b"BM" or head_size < 40 or compression or depth not in (1, 4, 8, 24, 32):
        return None
    if not (0 < width <= 128 and 0 < height <= 128 and width * height <= 9216):
        return None

    palette = array("H", bytes(512))
    if depth <= 8:
        file.seek(14 + head_size)
        count = struct.unpack_from("<I", head, 46)[0] or 256
        for i, color in enumerate(_colors(file.read(4 * min(count, 1 << depth)), 4)):
            palette[i] = color
    pixels = bytearray(2 * width * height)
    canvas = pg.Canvas(width, height, buffer=pixels)
    size = (width * depth + 7) // 8
    for row in range(height):
        file.seek(start + row * (size + 3 & ~3))
        data = file.read(size)
        if len(data) < size:
            return None
        if depth > 8:
            line = pg.Bitmap(_colors(data, depth // 8), width, 1)
        else:
            if depth < 8:
                bits, mask = range(0, width * depth, depth), (1 << depth) - 1
                data = bytes([data[bit >> 3] >> 8 - depth - (bit & 7) & mask for bit in bits])
            line = pg.Bitmap(data, width, 1, format=pg.PAL8, palette=palette)
        canvas.blit(line, 0, row if signed_height < 0 else height - 1 - row)
    return pg.Bitmap(pixels, width, height)


def _colors(data: bytes, step: int) -> "array[int]":
    rgb565 = pg.rgb565
    return array(
        "H", [rgb565(data[i + 2], data[i + 1], data[i]) for i in range(0, len(data), step)]
    )
