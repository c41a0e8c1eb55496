"""Plays an animated GIF as a browser does.

Pillow decodes each frame. Its own playback is not used, because it paints the background
colour where a viewer shows a frame's disposed area as clear.
"""

import struct
from collections.abc import Iterator
from io import BytesIO

import numpy as np
from PIL import Image

from picogame.art.picture import Bytes, check_size

_SCREEN_SIZE = 13
_DESCRIPTOR_SIZE = 10
_CONTROL = b"\x21\xf9"
_EXTENSION, _IMAGE = b"\x21", b"\x2c"
_DISPOSE_TO_CLEAR, _DISPOSE_TO_PREVIOUS = 2, 3
_DEFAULT_CONTROL = _CONTROL + b"\x04" + bytes(5)


def gif_frames(data: bytes) -> Iterator[tuple[Bytes, int]]:
    """Each frame as RGBA, with its duration in milliseconds."""
    width, height, flags = struct.unpack_from("<HHB", data, 6)
    start = _SCREEN_SIZE + _palette_size(flags)
    canvas = Image.new("RGBA", (width, height))
    for control, image in _images(data, start):
        x, y, w, h = struct.unpack_from("<4H", image, 1)
        check_size("a frame", w, h)
        alone = data[:6] + image[5:9] + data[10:start] + control + _IMAGE + bytes(4) + image[5:]
        patch = Image.open(BytesIO(alone + b";")).convert("RGBA")
        previous = canvas.copy()
        canvas.paste(patch, (x, y), patch)
        flags, delay = struct.unpack_from("<BH", control, 3)
        yield np.asarray(canvas), 10 * delay if delay > 1 else 100  # browsers slow the shortest
        disposal = flags >> 2 & 7
        if disposal == _DISPOSE_TO_CLEAR:
            canvas.paste(0, (x, y, x + w, y + h))
        elif disposal == _DISPOSE_TO_PREVIOUS:
            canvas = previous


def _images(data: bytes, start: int) -> Iterator[tuple[bytes, bytes]]:
    """Each image block, after the control block that applies to it."""
    control = _DEFAULT_CONTROL
    while (kind := data[start : start + 1]) in (_EXTENSION, _IMAGE):
        end = start + 2
        if kind == _IMAGE:
            end = start + _DESCRIPTOR_SIZE + _palette_size(data[start + 9]) + 1
        while data[end]:
            end += data[end] + 1
        block, start = data[start : end + 1], end + 1
        if kind == _IMAGE:
            yield control, block
            control = _DEFAULT_CONTROL
        elif block.startswith(_CONTROL):
            control = block


def _palette_size(flags: int) -> int:
    return 3 << (flags & 7) + 1 if flags & 0x80 else 0
