# Written by picogame convert from flag.png. [fc35d654 e9de2bf4]
# fmt: off
from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VERSION = 1
WIDTH = 8
HEIGHT = 8
FRAMES = 1
STRIDE = 8
FORMAT = 5
TRANSPARENT = None
PALETTE = array("H", (
    0x8510, 0xDEFF,
))
DATA = (
    b"\x78\x7e\x7f\x4e\x40\x40\x40\xe0"
)


def bitmap(pg: "Any") -> "Any":
    return pg.Bitmap(DATA, WIDTH, HEIGHT, format=FORMAT, palette=PALETTE,
                     frames=FRAMES, stride=STRIDE, transparent=TRANSPARENT)
