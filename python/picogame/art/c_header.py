"""Writes C headers of const data."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from picogame.art.bitmap import Bitmap
from picogame.art.source_text import banner, hex_lines, identifier, indented, wrapped

_BYTES_A_LINE = 16


class Header:
    """Every name starts with the header's own. A method that defines one returns it in full."""

    def __init__(self, source: Path, name: str, mark: str = "") -> None:
        """`mark` keeps its guard from hiding another header of the same name."""
        self._mark = mark
        self.source = source
        self.name = identifier(name)
        self.version = 1  # of the layout
        self.ram = self.flash = 0  # blocks and bitmaps count by themselves
        self._includes: set[str] = set()
        self._parts: list[str] = []
        self._words: set[str] = set()

    def include(self, header: str) -> None:
        self._includes.add(header)

    def word(self, label: str) -> str:
        """A new piece of a name, like a text of the user's."""
        word = identifier(label).lower()
        while word in self._words:
            word += "_"
        self._words.add(word)
        return word

    def add(self, source: str) -> None:
        """Add code of the converter's own."""
        self._parts.append(source)

    def enum(self, **values: int) -> None:
        members = (f"{self.name}_{key}".upper() + f" = {value}" for key, value in values.items())
        self.add(f"enum {{ {', '.join(members)} }};\n")

    def block(self, name: str, data: bytes) -> str:
        self.flash += len(data)
        lines = hex_lines(data or b"\0", ", 0x", _BYTES_A_LINE, lambda line: line[2:] + ",")
        return self._define("uint8_t", name, "[]", lines)

    def array(self, kind: str, name: str, items: Iterable[object], shape: str = "[]") -> str:
        return self._define(kind, name, shape, wrapped(map(str, items)))

    def struct(self, kind: str, name: str, /, **fields: object) -> str:
        return self._define(kind, name, "", (f".{key} = {value}," for key, value in fields.items()))

    def bitmap(self, bitmap: Bitmap, prefix: str = "") -> str:
        """A pg_bitmap, and one more for each further page."""
        self.include("picogame/bitmap.h")
        palette = "NULL"
        if bitmap.palette:
            colors = (f"0x{color:04X}" for color in bitmap.palette)
            palette = self.array("pg_color", f"{prefix}palette", colors)
            self.flash += 2 * len(bitmap.palette)
        for number, first in enumerate(range(0, bitmap.frames, bitmap.page_frames)):
            page = replace(bitmap, pixels=bitmap.pixels[first : first + bitmap.page_frames])
            suffix = f"_{number}" if number else ""
            self.struct(
                "pg_bitmap",
                f"{prefix}bitmap{suffix}",
                data=self.block(f"{prefix}data{suffix}", page.data),
                palette=palette,
                width=page.width,
                height=page.height,
                stride=page.stride,
                palette_size=len(page.palette),
                key=page.transparent or 0,
                frames=page.frames,
                format=f"PG_{page.format.name}",
                keyed="false" if page.transparent is None else "true",
            )
        return f"{self.name}_{prefix}bitmap"

    def text(self) -> str:
        guard = f"PICOGAME_ASSET_{self.name.upper()}{self._mark}_H"
        includes = sorted(self._includes) or ["picogame/bitmap.h"]
        head = (
            f"// {banner(self.source)}\n// clang-format off\n"
            f"#ifndef {guard}\n#define {guard} {self.version}\n\n"
        ) + "".join(f"#include <{header}>\n" for header in includes)
        return "\n".join([head, *self._parts, "#endif\n"])

    def _define(self, kind: str, name: str, shape: str, lines: Iterable[str]) -> str:
        self.add(indented(f"static const {kind} {self.name}_{name}{shape} = {{", lines, "};\n"))
        return f"{self.name}_{name}"


def string(text: str) -> str:
    """A C literal of a user's text, in UTF-8."""
    plain = range(32, 127)
    letters = (
        chr(byte) if byte in plain and chr(byte) not in '"\\?' else f"\\{byte:03o}"
        for byte in text.encode(errors="replace")
    )
    return f'"{"".join(letters)}"'
