"""Writes asset modules."""

from array import array
from pathlib import Path

from picogame.art.blocks import File, Later
from picogame.art.source_text import LINE_WIDTH, banner, hex_lines, indented, wrapped

_BYTES_A_LINE = 20

# Annotations for type checkers, in a form that needs no `typing` on the device.
_TYPING = """\
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
"""


class Module:
    """A module that holds all its data, as `picogame convert` writes it."""

    def __init__(self, source: Path, name: str) -> None:
        self.source = source
        self.name = name
        self.version = 1  # of the layout
        self.ram = self.flash = 0  # bytes and arrays count by themselves
        self.files: dict[str, bytes] = {}  # beside the module
        self._imports: dict[str, None] = {}
        self._constants: list[str] = []
        self._functions: list[str] = []

    def constants(self, **values: object) -> None:
        self._constants += (f"{name} = {self._literal(value)}\n" for name, value in values.items())

    def pixels(self, data: bytes) -> str:
        """Sets DATA, and returns the lines with which a function prepares to draw it."""
        self.constants(DATA=data)
        return ""

    def function(self, source: str) -> None:
        """Add code of the converter's own. Its annotations may use "Any"."""
        self._functions.append(f"\n\n{source.strip()}\n")

    def text(self) -> str:
        imports = "".join(f"{line}\n" for line in self._imports) + "\n" * bool(self._imports)
        typing = _TYPING * bool(self._functions)
        head = f"# {banner(self.source)}\n# fmt: off\n{imports}{typing}\nVERSION = {self.version}\n"
        return "".join([head, *self._constants, *self._functions])

    def _block(self, data: bytes) -> str:
        self.ram += len(data)
        self.flash += len(data)
        lines = hex_lines(data, "\\x", _BYTES_A_LINE, 'b"{}"'.format)
        return indented("(", lines, ")") if data else 'b""'

    def _later(self, block: Later) -> str:
        return f"(lambda: {self._block(block.data)})"

    def _file(self, file: File) -> str:
        name = f"{self.name}_{len(self.files)}{file.suffix}"
        self.files[name] = file.data
        self.flash += len(file.data)
        return f'(__file__[: __file__.rfind("/") + 1] + {name!a})'

    def _array(self, values: "array[int]") -> str:
        self._imports["from array import array"] = None
        self.ram += values.itemsize * len(values)
        self.flash += values.itemsize * len(values)
        form = "0x{:04X}" if values.typecode == "H" else "{}"
        items = indented("(", wrapped(map(form.format, values)), ")")
        return f'array("{values.typecode}", {items})'

    def _literal(self, value: object) -> str:
        """Python source for plain data. Text goes through ascii(), so it stays text."""
        match value:
            case bytes():
                return self._block(value)
            case Later():
                return self._later(value)
            case File():
                return self._file(value)
            case array():
                return self._array(value)
            case str() if len(value) > LINE_WIDTH:
                starts = range(0, len(value), LINE_WIDTH)
                return indented("(", (ascii(value[i : i + LINE_WIDTH]) for i in starts), ")")
            case dict():
                pairs = [f"{key!a}: {self._literal(item)}" for key, item in value.items()]
                return _one_line("{", pairs, "}") or indented("{", (f"{p}," for p in pairs), "}")
            case list() | tuple():
                items = [*map(self._literal, value)]
                opening, closing = "[]" if isinstance(value, list) else "()"
                end = ",)" if closing == ")" and len(items) == 1 else closing
                return _one_line(opening, items, end) or indented(opening, wrapped(items), closing)
            case float() if value - value:  # it is infinite, or no number
                return f'float("{value}")'
        return ascii(value)


def _one_line(opening: str, items: list[str], closing: str) -> str | None:
    if sum(len(item) + 2 for item in items) > LINE_WIDTH or any("\n" in item for item in items):
        return None
    return opening + ", ".join(items) + closing
