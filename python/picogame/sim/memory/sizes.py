"""Bytes of heap for each kind of object on a 32-bit board."""

from bisect import bisect_left

import picogame as pg

BLOCK = 16  # the collector hands out whole blocks, and most objects start with one
WORD = 4

# Without their buffers.
ENGINE: dict[type, int] = {
    pg.Bitmap: 48,
    pg.Sprite: 48,
    pg.Tilemap: 768,
    pg.Canvas: 144,
    pg.Particles: 208,
    pg.Crowd: 96,
    pg.Field: 96,
    pg.StripDraw: 240,
    pg.Veil: 32,
    pg.Text: 192,
    pg.Triangles: 48,
    pg.Scene: 208,
    pg.Group: 16,
    pg.Framebuffer: 64,
    pg.Display: 112,
    pg.Mixer: 1344,
    pg.Panel: 272,
}
SCENE_ENTRY = 40
CROWD_MEMBER = 40
SCENE_ORDER = 24
SCENE_MEMO = 956  # once it has a large sprite or a strip callback

# The firmware's other classes, where they take more than two blocks.
FIRMWARE = {"Note": 128, "LFO": 64, "Biquad": 64, "Keys": 528, "KeyMatrix": 528}
FIRMWARE_OTHER = 2 * BLOCK
FILE = 144

# A hash table grows to the next of these when it is full.
_TABLE_SLOTS = (
    *(0, 2, 4, 6, 8, 10, 12, 17, 23, 29, 37, 47, 59, 73, 97, 127, 167, 223, 293, 389, 521, 691),
    *(919, 1223, 1627, 2161, 3229, 4831, 7243, 10861, 16273, 24407, 36607, 54907),
)


def blocks(size: int) -> int:
    """What a request for this many bytes takes."""
    return -(-size // BLOCK) * BLOCK


def table(entries: int, words: int = 2) -> int:
    """The table of a dict, or with one word for each entry that of a set."""
    at = bisect_left(_TABLE_SLOTS, entries)
    return blocks(WORD * words * (_TABLE_SLOTS[at] if at < len(_TABLE_SLOTS) else entries))


def text(length: int) -> int:
    """A str or bytes of this many bytes, which a zero follows."""
    return BLOCK + blocks(length + 1)


def row(items: int) -> int:
    """A tuple."""
    return blocks(WORD * (2 + items)) if items else 0


def integer(value: int) -> int:
    """One of up to 31 bits lies in the pointer itself."""
    if -(1 << 30) <= value < 1 << 30:
        return 0
    return BLOCK + blocks(value.bit_length() // 8 + 2)
