"""Writes C headers of const data."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from picogame.art.animation import timed
from picogame.art.asset import Asset
from picogame.art.bitmap import Bitmap
from picogame.art.picture import Bytes
from picogame.art.source_text import (
    FORMAT_VERSION,
    banner,
    hex_lines,
    identifier,
    indented,
    wrapped,
)

_BYTES_A_LINE = 16


def bitmap_header(source: Path, name: str, asset: Asset) -> str:
    bitmap = asset.bitmap
    parts = [_enum(name, WIDTH=bitmap.width, HEIGHT=bitmap.height, FRAMES=bitmap.frames)]
    if bitmap.palette:
        parts.append(_array("pg_color", f"{name}_palette", (f"0x{c:04X}" for c in bitmap.palette)))
    for page, first in enumerate(range(0, bitmap.frames, bitmap.page_frames)):
        pixels = bitmap.pixels[first : first + bitmap.page_frames]
        parts += _bitmap(name, f"_{page}" if page else "", replace(bitmap, pixels=pixels))
    if asset.remap:
        pairs = (f"{{{frame}, {x | y << 1 | t << 2}}}" for frame, x, y, t in asset.remap)
        parts.append(
            "// For each source tile: its frame, and PG_FLIP_X | PG_FLIP_Y | PG_TRANSPOSE.\n"
            + _array("uint32_t", f"{name}_remap", pairs, "[][2]")
        )
    if asset.durations:
        parts.append(_array("uint32_t", f"{name}_durations_ms", asset.durations))
    taken: set[str] = set()
    for label, tag in asset.tags.items():
        word = identifier(label).lower()
        while word in taken:
            word += "_"
        taken.add(word)
        frames, fps, loop = timed(tag, asset.durations)
        parts.append(
            _enum(f"{name}_{word}", STEP_MS=round(1000 / fps), LOOP=int(loop))
            + _array("uint32_t", f"{name}_{word}_frames", frames)
        )
    return _header(source, name, parts)


def map_header(source: Path, name: str, cells: Bytes) -> str:
    rows, cols = cells.shape
    parts = [_enum(name, WIDTH=cols, HEIGHT=rows), _bytes(f"{name}_cells", cells.tobytes())]
    return _header(source, name, parts)


def _header(source: Path, name: str, parts: list[str]) -> str:
    guard = f"PICOGAME_ASSET_{name.upper()}_H"
    head = (
        f"// {banner(source)}\n// clang-format off\n"
        f"#ifndef {guard}\n#define {guard} {FORMAT_VERSION}\n\n#include <picogame/bitmap.h>\n"
    )
    return "\n".join([head, *parts, "#endif\n"])


def _bitmap(name: str, suffix: str, bitmap: Bitmap) -> list[str]:
    fields = {
        "data": f"{name}_data{suffix}",
        "palette": f"{name}_palette" if bitmap.palette else "NULL",
        "width": bitmap.width,
        "height": bitmap.height,
        "stride": bitmap.stride,
        "palette_size": len(bitmap.palette),
        "key": bitmap.transparent or 0,
        "frames": bitmap.frames,
        "format": f"PG_{bitmap.format.name}",
        "keyed": "false" if bitmap.transparent is None else "true",
    }
    lines = (f".{field} = {value}," for field, value in fields.items())
    return [
        _bytes(f"{name}_data{suffix}", bitmap.data),
        _definition(f"static const pg_bitmap {name}_bitmap{suffix}", lines),
    ]


def _enum(name: str, **values: int) -> str:
    members = ", ".join(f"{name.upper()}_{key} = {value}" for key, value in values.items())
    return f"enum {{ {members} }};\n"


def _bytes(name: str, data: bytes) -> str:
    lines = hex_lines(data, ", 0x", _BYTES_A_LINE, lambda line: line[2:] + ",")
    return _definition(f"static const uint8_t {name}[]", lines)


def _array(kind: str, name: str, items: Iterable[object], shape: str = "[]") -> str:
    return _definition(f"static const {kind} {name}{shape}", wrapped(map(str, items)))


def _definition(declaration: str, lines: Iterable[str]) -> str:
    return indented(f"{declaration} = {{", lines, "};\n")
