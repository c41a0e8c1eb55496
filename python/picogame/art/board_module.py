"""Writes an asset's module for one board, with its bytes where they cost least."""

import sys
import zlib
from array import array
from pathlib import Path

from picogame.art.model import File
from picogame.art.python_module import Module
from picogame.assets.catalog import identifier
from picogame.assets.target import MAPPED_FROM, Target
from picogame.files import digest

LIBRARY = "picogame_assets"

# A board that compiles a literal has it twice for a moment. From this size on, that is more than
# the library takes.
_READ_FROM = 1024
_ALIGNMENT = 4


class BoardModule(Module):
    """A block is a literal, or a part of one file in the root of the drive."""

    def __init__(self, source: Path, name: str, target: Target) -> None:
        super().__init__(source, name.rpartition(".")[2])
        self._place = name.replace(".", "/") + ".py"
        plain = name.replace(".", "-")
        is_plain = plain.isascii() and plain == plain.lower()  # FAT would take Hero for hero
        self._stem = "picogame-" + (plain if is_plain else identifier(plain) + _mark(name))
        self._target = target
        self._data = bytearray()
        self._starts: dict[bytes, int] = {}

    def finished(self) -> dict[str, bytes]:
        """All its files, by their places."""
        head = [*self._imports]
        if self._data:
            self.files[f"{self._stem}.dat"] = bytes(self._data)
            facts = f"{self._stem}.dat", len(self._data), zlib.crc32(self._data)
            head += f"import {LIBRARY}", f"_FILE = {facts!a}"
        head.append(f"VERSION = {self.version}\n")
        text = "".join(["\n".join(head), *self._constants, *self._functions])
        return self.files | {self._place: text.encode("ascii")}

    def _block(self, data: bytes) -> str:
        if self._target.maps_files and len(data) >= MAPPED_FROM:
            return f"{LIBRARY}.mapped({self._stored(data)})"
        if self._target.compiled or len(data) < _READ_FROM:
            return super()._block(data)
        self.ram += len(data)
        return f"{LIBRARY}.read({self._stored(data)})"

    def _later(self, data: bytes) -> str:
        self.ram += len(data)
        return f"(lambda: {LIBRARY}.read({self._stored(data)}))"

    def _stored(self, data: bytes) -> str:
        if data not in self._starts:
            self._starts[data] = len(self._data)
            self._data += data + bytes(_ALIGNMENT - len(data) % _ALIGNMENT)
        return f"_FILE, {self._starts[data]}, {len(data)}"

    def _shared(self, value: object) -> str:
        name = f"_shared{_mark(ascii(value))}"
        if f"import {name}" not in self._imports:
            self._imports[f"import {name}"] = None
            shared = BoardModule(self.source, name, self._target)
            shared.constants(VALUE=value)
            self.files |= shared.finished()
            self.ram += shared.ram
        return f"{name}.VALUE"

    def _file(self, file: File) -> str:
        name = f"{self._stem}-{len(self.files)}{file.suffix}"
        self.files[name] = file.data
        return ascii(f"/{name}")

    def _array(self, values: "array[int]") -> str:
        """A constant tuple of numbers would stay in RAM, at four bytes each."""
        if values.typecode not in "bBhH" or sys.byteorder != "little":
            return super()._array(values)
        self._imports["from array import array"] = None
        return f'array("{values.typecode}", {super()._block(values.tobytes())})'


def _mark(text: str) -> str:
    return "_" + digest(text.encode())[:10]
