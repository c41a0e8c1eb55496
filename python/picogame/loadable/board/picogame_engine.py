"""Loads the engine from files, and makes it what `import picogame` gives.

Nothing is run before its checksum has been found right. `picogame deploy` adds the call of load().
"""

import sys
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # The native module, the file of code, and the size and checksum of that code and that module.
    Image = tuple[str, str, tuple[int, int], tuple[int, int]]

find_code: "Any" = None  # the native module calls it, with all of the flash chip as a buffer


def read(path: str, size: int, checksum: int) -> bytearray:
    data = bytearray(size)
    try:
        with open(path, "rb") as file:
            if file.readinto(data) == size and not file.read(1) and crc32(data) == checksum:
                return data
    except OSError:
        pass
    raise ImportError("%s is missing, damaged or of another version: deploy again" % path)


def load(interpreter: str, image: "Image", spare: "Image | None" = None) -> None:
    """The spare is a smaller engine, for when the other would have to run from RAM."""
    global find_code
    firmware = sys.implementation
    kind = getattr(firmware, "_mpy", 0)
    # Format 6.3, for Thumb. MicroPython 1.23 has that too, but may collect loaded code.
    if (
        firmware.name != interpreter
        or tuple(firmware.version) < (1, 24)
        or sys.platform[:3].lower() != "rp2"
        or kind & 0x3FF != 0x306
        or not 3 < kind >> 10 < 9
    ):
        raise ImportError("this firmware cannot load picogame: deploy again, which says what can")
    folder = __file__[: __file__.rfind("/") + 1]
    root = folder[:-4] if folder.endswith("lib/") else folder
    if spare and spare[1] not in __import__("os").listdir(root or "."):
        spare = None  # there was no room for it

    kept = {}

    def find_code(flash: "Any") -> "Any":
        _, name, code, _ = image
        path = root + name
        if interpreter == "micropython":  # littlefs keeps no file in one piece
            __import__("rp2")  # for DMA; in the first frame, an error in it would go unseen
            return read(path, *code)
        from picogame_flash import find

        kept["flash"] = flash  # picogame_assets finds its files in it
        if place := find(path, code[0], code[1], flash):
            return place
        if spare:
            raise LookupError
        copy = read(path, *code)
        print(
            "picogame: %s is in pieces on the drive, so it takes %d bytes of RAM" % (name, code[0])
        )
        return copy

    while True:
        read(folder + image[0] + ".mpy", *image[3])
        try:
            sys.modules["picogame"] = sys.modules["_picogame"] = __import__(image[0])
            break
        except LookupError:
            if not spare:
                raise
            image, spare = spare, None
        except ValueError as error:
            raise ImportError("this firmware cannot load picogame (%s): deploy again" % error)
    sys.modules.pop("picogame_flash", None)
    globals().clear()  # frees all of the above
    globals().update(kept)
