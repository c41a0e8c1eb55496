"""Finds where a file of CircuitPython's drive lies in flash, so that it can be used in place."""

import struct
import sys
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def chip() -> "Any":
    """All of the flash, which only the loaded engine can see. Otherwise it is empty."""
    return getattr(sys.modules.get("picogame_engine"), "flash", b"")


def find(path: str, size: int, checksum: int, flash: "Any") -> "Any":
    """A memoryview, or None if the file is in pieces. `flash` is all of the chip, or empty."""
    for place in _places(path, size, flash):
        if crc32(place) == checksum:
            return place
    return None


def _places(path: str, size: int, flash: "Any") -> "Iterator[Any]":
    try:
        import storage

        with open(path, "rb") as file:
            pieces = storage.map_file(file)
        yield pieces[0]
    except Exception:  # it came with CircuitPython 11, and not every drive can be mapped
        pass
    # The volumes follow the firmware, and their root folders say where each file starts.
    for at in range(0xC0000, min(0x600000, len(flash)), 4096):
        if flash[at + 510] == 0x55 and flash[at + 511] == 0xAA and flash[at + 54] == 0x46:
            sector, cluster, head, fats, files, fat = struct.unpack_from(
                "<HBHBH3xH", flash, at + 11
            )
            root = at + (head + fats * fat) * sector
            for entry in range(root, min(root + 32 * files, len(flash)), 32):
                initial, first, length = struct.unpack_from("<B25xHI", flash, entry)
                if not initial:
                    break
                if length == size and initial != 0xE5:  # the mark of a deleted file
                    start = root + 32 * files + (first - 2) * cluster * sector
                    yield memoryview(flash)[start : start + size]
