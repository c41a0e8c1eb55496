"""Pieces of generated source. Names from the user's files enter it only through these."""

import os
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np

from picogame.art.progress import track
from picogame.assets.catalog import identifier as identifier
from picogame.assets.catalog import unaccented

MARK = "Written by picogame convert"
LINE_WIDTH = 72
_LINES_A_BLOCK = 4096


def banner(source: Path) -> str:
    """The first line's text, which is safe inside a Python or C comment."""
    text = plain_banner(source)
    return text if text.endswith(f" {source.name}.") else f"{text} {name_checksum(source)}"


def plain_banner(source: Path) -> str:
    name = re.sub(r"[^A-Za-z0-9_. -]", "_", unaccented(source.name))[:60]
    return f"{MARK} from {name}."


def name_checksum(source: Path) -> str:
    """Tells apart the names that are alike in ASCII."""
    return f"{zlib.crc32(os.fsencode(unicodedata.normalize('NFC', source.name))):08x}"


def wrapped(items: Iterable[str]) -> list[str]:
    """Lines of items, each followed by a comma."""
    lines: list[str] = []
    for item in items:
        if lines and len(lines[-1]) + len(item) < LINE_WIDTH:
            lines[-1] += f" {item},"
        else:
            lines.append(f"{item},")
    return lines


def hex_lines(
    data: bytes, prefix: str, per_line: int, dress: Callable[[str], str]
) -> Iterator[str]:
    """The bytes in hexadecimal, with `prefix` before each. It yields many lines at a time."""
    spelled = np.array([f"{prefix}{byte:02x}" for byte in range(256)], np.bytes_)
    width, block = per_line * spelled.itemsize, per_line * _LINES_A_BLOCK
    for start in track(range(0, len(data), block), "Writing"):
        text = spelled[np.frombuffer(data[start : start + block], np.uint8)].tobytes().decode()
        yield "\n".join(dress(text[i : i + width]) for i in range(0, len(text), width))


def indented(opening: str, lines: Iterable[str], closing: str) -> str:
    """A block between brackets. An item may hold several lines."""
    inside = ("    " + item.replace("\n", "\n    ") for item in lines)
    return "\n".join([opening, *inside, closing])
