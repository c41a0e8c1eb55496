# Written by picogame convert from hero.png. [fc35d654 458d65b0]
# fmt: off
from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VERSION = 1
WIDTH = 8
HEIGHT = 8
FRAMES = 4
STRIDE = 32
FORMAT = 5
TRANSPARENT = None
PALETTE = array("H", (
    0x8510, 0xDEFF,
))
DATA = (
    b"\x3c\x3c\x3c\x3c\x7e\x7e\x7e\x7e\x7e\xdb\xaf\xf5\xff\xdb\xaf\xf5\xff\xff\xff\xff"
    b"\x7e\x66\x1e\x78\x66\x7e\x7e\x7e\x00\x42\x24\x24"
)


def bitmap(pg: "Any") -> "Any":
    return pg.Bitmap(DATA, WIDTH, HEIGHT, format=FORMAT, palette=PALETTE,
                     frames=FRAMES, stride=STRIDE, transparent=TRANSPARENT)
