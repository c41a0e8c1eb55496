# Written by picogame convert from gauge.png. [fc35d654 c2bcaa25]
# fmt: off
from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VERSION = 1
WIDTH = 2
HEIGHT = 8
FRAMES = 3
STRIDE = 6
FORMAT = 4
TRANSPARENT = None
PALETTE = array("H", (
    0x8510, 0x9523, 0xAB31, 0xF934, 0xD052, 0x7C6E, 0x2999, 0x9EBF, 0x09EA,
    0x94FC,
))
DATA = (
    b"\x44\x44\x44\x00\x77\x99\x22\x77\x99\x22\x55\x88\x22\x55\x88\x22\x33\x88\x22\x33"
    b"\x66\x44\x11\x66"
)


def bitmap(pg: "Any") -> "Any":
    return pg.Bitmap(DATA, WIDTH, HEIGHT, format=FORMAT, palette=PALETTE,
                     frames=FRAMES, stride=STRIDE, transparent=TRANSPARENT)
