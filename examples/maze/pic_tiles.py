# Written by picogame convert from tiles.png. [fc35d654 7477f32a]
# fmt: off
from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VERSION = 1
WIDTH = 8
HEIGHT = 8
FRAMES = 2
STRIDE = 16
FORMAT = 5
TRANSPARENT = None
PALETTE = array("H", (
    0x8510, 0xDEFF,
))
DATA = (
    b"\x00\xfe\x00\x82\x00\xba\x00\xa2\x00\xa2\x00\x82\x00\xfe\x00\x00"
)


def bitmap(pg: "Any") -> "Any":
    return pg.Bitmap(DATA, WIDTH, HEIGHT, format=FORMAT, palette=PALETTE,
                     frames=FRAMES, stride=STRIDE, transparent=TRANSPARENT)
