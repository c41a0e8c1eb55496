# Written by picogame convert from torpedo.png. [fc35d654 5672a110]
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
    0x1FF8, 0x8510, 0x5584, 0x2999, 0x1ABE, 0x09EA, 0x86F4, 0x68FE, 0x93FF,
    0xDEFF,
))
DATA = (
    b"\x00\x00\x10\x00\x00\x00\x00\x00\x11\x51\x11\x11\x11\x00\x01\x61\x59\x99\x99\x55"
    b"\x10\x16\x78\x24\x44\x44\x25\x51\x01\x61\x32\x22\x22\x33\x10\x00\x11\x31\x11\x11"
    b"\x11\x00\x00\x00\x10\x00\x00\x00\x00"
)


def bitmap(pg: "Any") -> "Any":
    return pg.Bitmap(DATA, WIDTH, HEIGHT, format=FORMAT, palette=PALETTE,
                     frames=FRAMES, stride=STRIDE, transparent=TRANSPARENT)
