"""Turns a picture as its camera says."""

import re

from PIL.Image import Image

# The entry for the orientation, in each order of bytes.
_ORIENTATION = re.compile(
    rb"\x01\x12\0\x03\0\0\0\x01\0([\1-\10])|\x12\x01\x03\0\x01\0\0\0([\1-\10])"
)


def exif_transpose(image: Image, in_place: bool) -> None:
    found = _ORIENTATION.search(image.info.get("exif", b""))
    way = ord(found[1] or found[2]) if found else 1
    pixels = image.pixels.swapaxes(0, 1) if way > 4 else image.pixels
    down, across = (-1 if way in ways else 1 for ways in ((3, 4, 7, 8), (2, 3, 6, 7)))
    image.pixels = pixels[::down, ::across]
