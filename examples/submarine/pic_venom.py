# Written by picogame convert from venom.png.
# fmt: off
from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VERSION = 1
WIDTH = 14
HEIGHT = 7
FRAMES = 1
STRIDE = 14
FORMAT = 4
TRANSPARENT = 0
PALETTE = array("H", (
    0x1FF8, 0x8510, 0xAB31, 0xD052, 0xCA5D, 0x7C6E, 0x2CB7, 0x9EBF, 0xDEFF,
))
DATA = (
    b"\x00\x00\x10\x00\x00\x00\x00\x00\x11\x61\x11\x11\x11\x00\x01\x51\x63\x33\x33\x66"
    b"\x10\x15\x78\x22\x22\x22\x26\x61\x01\x51\x42\x22\x22\x44\x10\x00\x11\x41\x11\x11"
    b"\x11\x00\x00\x00\x10\x00\x00\x00\x00"
)


def bitmap(pg: "Any") -> "Any":
    return pg.Bitmap(DATA, WIDTH, HEIGHT, format=FORMAT, palette=PALETTE,
                     frames=FRAMES, stride=STRIDE, transparent=TRANSPARENT)
