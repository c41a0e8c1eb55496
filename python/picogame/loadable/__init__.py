"""The engine as files that stock firmware loads. `make loadable` builds those in images/."""

import zlib
from collections.abc import Container
from pathlib import Path
from typing import NamedTuple, TypeVar

from picogame.files import bundled

HEAP_FROM_FLASH = 14_100  # bytes for the whole engine, measured on the emulated PicoPad
_HEAP_BESIDE_FILES = 2_500  # that an image takes in RAM, beyond the size of its module and code
_HEAP_OF_A_TRY = 12_000  # that the whole engine keeps after it has given way to the spare

SPARE = "_picogame_spare"

_HERE = Path(__file__).parent
_T = TypeVar("_T")

# The parts of include/picogame/config.h that each smaller image has.
_PARTS = {"lean": [], "medium": ["FONT", "MAPS", "PARALLAX", "SMALL_FORMATS", "TYPE"]}
_STAND_INS = ["FONT", "PANEL", "SOUND"]  # for what CircuitPython has and MicroPython lacks
SIZES = (*_PARTS, "whole")


class Image(NamedTuple):
    """One build of the engine, for an RP2040 or RP2350."""

    interpreter: str  # "CircuitPython" or "MicroPython"
    size: str = "whole"

    @property
    def parts(self) -> set[str] | None:
        """None for all."""
        if self.size not in _PARTS:
            return None
        return {*_PARTS[self.size], *_STAND_INS * (self.interpreter == "MicroPython")}

    @property
    def code(self) -> bytes:
        return self._read("bin")

    @property
    def module(self) -> bytes:
        return self._read("mpy")

    @property
    def code_file(self) -> str:
        """It is named by its checksum, as a running game may be executing an older one in place."""
        return f"picogame-{zlib.crc32(self.code):08x}.bin"

    @property
    def heap_from_ram(self) -> int:
        """The bytes that it takes where its code cannot run from flash."""
        is_spare = self.interpreter == "CircuitPython" and self.size != "whole"
        return _HEAP_BESIDE_FILES + len(self.module) + len(self.code) + _HEAP_OF_A_TRY * is_spare

    def _read(self, suffix: str) -> bytes:
        return (_HERE / f"images/{self.interpreter.lower()}-{self.size}.{suffix}").read_bytes()


def smallest(interpreter: str, parts: set[str]) -> Image:
    images = (Image(interpreter, size) for size in SIZES)
    return next(image for image in images if image.parts is None or parts <= image.parts)


def files(image: Image, spare: Image | None = None) -> dict[str, bytes]:
    """By their places on the board. The spare serves if the other would have to run from RAM."""
    found: dict[str, bytes] = {}
    arguments: list[object] = [image.interpreter.lower()]
    for module, each in ("_picogame", image), (SPARE, spare):
        if each:
            found |= {each.code_file: each.code, f"lib/{module}.mpy": each.module}
            checks = [(len(data), zlib.crc32(data)) for data in (each.code, each.module)]
            arguments.append((module, each.code_file, *checks))
    loader = (_HERE / "board/picogame_engine.py").read_text() + f"\n\nload{tuple(arguments)}\n"
    if image.interpreter == "CircuitPython":
        found["lib/picogame_flash.py"] = (bundled("lib") / "picogame_flash.py").read_bytes()
    return found | {
        "lib/picogame_engine.py": loader.encode(),
        "lib/picogame.py": (_HERE / "board/picogame.py").read_bytes(),
    }


def images_among(places: Container[str], interpreter: str) -> list[Image]:
    """Those whose code is there: the one that is tried first, and then its spare."""
    images = (Image(interpreter, size) for size in reversed(SIZES))
    return [image for image in images if image.code_file in places]


def without_spare(files: dict[str, _T], interpreter: str) -> dict[str, _T]:
    spares = [image.code_file for image in images_among(files, interpreter)[1:]]
    return {p: content for p, content in files.items() if p not in (*spares, f"lib/{SPARE}.mpy")}
