"""Writes an asset's module for one board, with its bytes where they cost least."""

import re
import sys
import zlib
from array import array
from pathlib import Path

from picogame.art.blocks import File, Later
from picogame.art.python_module import Module
from picogame.assets.catalog import identifier
from picogame.assets.target import MAPPED_FROM, Target
from picogame.files import digest

LIBRARY = "picogame_assets"

# A board has a literal twice while it compiles, and keeps it for as long as the module.
_READ_FROM = 1024
_ALIGNMENT = 4

# By its first Bitmap, a game has loaded its code. The board then knows best what it can spare.
_COPY_ONCE = f"""\
    global DATA, _is_placed
    if not _is_placed:
        DATA, _is_placed = {LIBRARY}.quick(DATA), True
"""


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
        self._arrays: list[bytes] = []  # finished() puts each where its number stands
        self._uses_library = self._reads = False

    def finished(self) -> dict[str, bytes]:
        """All its files, by their places."""
        # Once the file is open anyway, an array's literal would only be a second copy.
        arrays = [*map(self._read if self._reads else super()._block, self._arrays)]
        constants = re.sub(r"\0(\d+)", lambda m: arrays[int(m[1])], "".join(self._constants))
        name, head, tail = f"{self._stem}.dat", [*self._imports], []
        if self._data:
            self.files[name] = bytes(self._data)
        if self._uses_library:
            facts = f"{self._path(name)}, {len(self._data)}, {zlib.crc32(self._data)}"
            head += f"import {LIBRARY}", f"_FILE = {facts}"
        if self._reads:  # by itself, as the library would take more heap than all the rest
            head.append('__import__("gc").collect()')  # or garbage scatters the heap between blocks
            head.append(f'_ = open({self._path(name)}, "rb")')
            tail.append("_.close()\ndel _\n")
        head.append(f"VERSION = {self.version}\n")
        text = "".join(["\n".join(head), constants, *tail, *self._functions])
        return self.files | {self._place: text.encode("ascii")}

    def pixels(self, data: bytes) -> str:
        super().pixels(data)
        if not (self._is_mapped(data) and self._target.copies_pixels):
            return ""
        self.constants(_is_placed=False)
        return _COPY_ONCE

    def _path(self, name: str) -> str:
        """Code for the path of a file in the root, which is not / on every board."""
        return f"__file__[:__file__.rfind({self._place[:-3]!a}, 0, -3)] + {name!a}"

    def _block(self, data: bytes) -> str:
        if self._is_mapped(data):
            return self._call("mapped", data)
        if len(data) < _READ_FROM:
            return super()._block(data)
        return self._read(data)

    def _read(self, data: bytes) -> str:
        self.ram += len(data)
        self._reads = True
        return f"(_.seek({self._stored(data)}), _.read({len(data)}))[1]"

    def _later(self, block: Later) -> str:
        if block.maps and self._is_mapped(block.data):
            view = self._call("mapped", block.data)
            return f"(lambda: {f'{LIBRARY}.quick({view})' if self._target.copies_pixels else view})"
        self.ram += len(block.data)
        return f"(lambda: {self._call('read', block.data)})"

    def _is_mapped(self, data: bytes) -> bool:
        return self._target.maps_files and len(data) >= MAPPED_FROM

    def _call(self, function: str, data: bytes) -> str:
        self._uses_library = True
        return f"{LIBRARY}.{function}(_FILE, {self._stored(data)}, {len(data)})"

    def _stored(self, data: bytes) -> int:
        if data not in self._starts:
            self._starts[data] = len(self._data)
            self._data += data + bytes(_ALIGNMENT - len(data) % _ALIGNMENT)
        return self._starts[data]

    def _file(self, file: File) -> str:
        name = f"{self._stem}-{len(self.files)}{file.suffix}"
        self.files[name] = file.data
        return f"({self._path(name)})"

    def _array(self, values: "array[int]") -> str:
        """A constant tuple of numbers would stay in RAM, at four bytes each."""
        if values.typecode not in "bBhH" or sys.byteorder != "little":
            return super()._array(values)
        self._imports["from array import array"] = None
        self._arrays.append(values.tobytes())
        return f'array("{values.typecode}", \0{len(self._arrays) - 1})'


def _mark(text: str) -> str:
    return "_" + digest(text.encode())[:10]
