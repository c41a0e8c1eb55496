"""Frees assets, and fetches their bytes from the drive."""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SPARE = 40000  # of the heap, for what the game has yet to make


def free(*assets: "Any") -> None:
    """Let go of these modules' memory. Importing one again loads it anew."""
    modules = sys.modules
    for asset in assets:
        whole = asset.__name__
        package, _, last = whole.rpartition(".")
        if modules.get(whole) is asset:
            del modules[whole]
            if package:
                delattr(modules[package], last)
        for name in dir(asset):
            if name == "__file__" or name[:2] != "__":
                delattr(asset, name)


def read(file: "tuple[str, int, int]", start: int, size: int) -> bytes:
    """A part of a file, which is given by its path, size and checksum."""
    with open(file[0], "rb") as opened:
        if opened.seek(0, 2) != file[1]:
            raise OSError("%s is of another version: deploy again" % file[0])
        opened.seek(start)
        return opened.read(size)


def mapped(file: "tuple[str, int, int]", start: int, size: int) -> "Any":
    """The same where it lies in flash, if the file is in one piece."""
    from picogame_flash import chip, find

    sys.modules.pop("picogame_flash", None)  # it is needed only for a moment
    whole = find(file[0], file[1], file[2], chip())
    if whole:
        return whole[start : start + size]
    print("picogame: %s is in pieces on the drive, so it takes RAM" % file[0])
    return read(file, start, size)


def quick(pixels: "Any") -> "Any":
    """A copy in RAM, where they draw faster, if there is plenty."""
    if isinstance(pixels, memoryview):
        gc.collect()
        try:
            if gc.mem_free() >= _SPARE + 2 * len(pixels):  # type: ignore[attr-defined]
                return bytes(pixels)
        except MemoryError:
            pass
    return pixels
