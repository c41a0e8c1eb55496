"""The editor's picture files: a header, the palette, and rows with the frames side by side."""

import struct
from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_HEADER = "<4sBB5H"
_MAPPED_FROM = 4096  # less is not worth finding in flash, where it draws more slowly


def read(path: str, may_map: bool = False) -> "tuple[Any, Any, int, int, int, int | None]":
    """(palette, data, w, h, frames, 0 or None)"""
    with open(path, "rb") as file:
        header = file.read(16)
        if len(header) < 16 or header[:4] != b"PAL8":
            raise ValueError("%s is not a .pal8 file" % path)
        _, version, flags, w, h, frames, colors, _ = struct.unpack(_HEADER, header)
        if version != 1:
            raise ValueError("%s has the unknown version %d" % (path, version))
        start, size = 16 + 2 * colors, w * h * frames
        length = file.seek(0, 2)
        if length != start + size:
            raise ValueError("%s has %d bytes and should have %d" % (path, length, start + size))
        file.seek(16)
        palette = array("H", file.read(2 * colors))
        if may_map and size >= _MAPPED_FROM:
            from picogame_xip import one

            data = one(path, start, size)
        else:
            data = bytearray(size)
            file.readinto(data)
    return palette, data, w, h, frames, 0 if flags & 1 else None


def encode(
    data: "Any", fw: int, fh: int, frames: int, palette: "Sequence[int]", transparent: "int | None"
) -> bytes:
    if len(data) != fw * fh * frames:
        raise ValueError("%d frames of %dx%d are not %d bytes" % (frames, fw, fh, len(data)))
    header = struct.pack(
        _HEADER, b"PAL8", 1, int(transparent == 0), fw, fh, frames, len(palette), 0
    )
    return header + bytes(array("H", list(palette))) + bytes(data)
