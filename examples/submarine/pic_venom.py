# Written by picogame convert from venom.png. [fc35d654 fd0c16c7]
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
    0x1FF8, 0x8510, 0xCA5D, 0x7C6E, 0x2CB7, 0x1ABE, 0x9EBF, 0x93FF, 0xDEFF,
))
DATA = (
    b"\x00\x00\x10\x00\x00\x00\x00\x00\x11\x41\x11\x11\x11\x00\x01\x31\x47\x77\x77\x88"
    b"\x10\x13\x68\x24\x44\x44\x48\x81\x01\x31\x22\x22\x22\x55\x10\x00\x11\x21\x11\x11"
    b"\x11\x00\x00\x00\x10\x00\x00\x00\x00"
)


def bitmap(pg: "Any") -> "Any":
    return pg.Bitmap(DATA, WIDTH, HEIGHT, format=FORMAT, palette=PALETTE,
                     frames=FRAMES, stride=STRIDE, transparent=TRANSPARENT)
