# Written by picogame convert from ball.png. [fc35d654 1e21bdd0]
# fmt: off
from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VERSION = 1
WIDTH = 10
HEIGHT = 10
FRAMES = 1
STRIDE = 10
FORMAT = 4
TRANSPARENT = 0
PALETTE = array("H", (
    0x1FF8, 0x8510, 0xF934, 0x7C6E, 0x9EBF, 0xDEFF,
))
DATA = (
    b"\x00\x01\x11\x10\x00\x00\x15\x54\x41\x00\x01\x55\x55\x44\x10\x15\x55\x55\x44\x31"
    b"\x15\x55\x54\x44\x31\x14\x55\x44\x43\x31\x14\x44\x44\x33\x21\x01\x44\x33\x32\x10"
    b"\x00\x13\x32\x21\x00\x00\x01\x11\x10\x00"
)


def bitmap(pg: "Any") -> "Any":
    return pg.Bitmap(DATA, WIDTH, HEIGHT, format=FORMAT, palette=PALETTE,
                     frames=FRAMES, stride=STRIDE, transparent=TRANSPARENT)
