"""Writes asset modules."""

import re
from pathlib import Path
from typing import Any

from picogame.art.animation import timed
from picogame.art.asset import Asset
from picogame.art.bitmap import Bitmap, Format
from picogame.art.picture import Bytes
from picogame.art.source_text import (
    FORMAT_VERSION,
    LINE_WIDTH,
    banner,
    hex_lines,
    indented,
    wrapped,
)

_BYTES_A_LINE = 20

# Annotations for type checkers, in a form that needs no `typing` on the device.
_TYPING = """\
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
"""

_BITMAP = """
def bitmap(pg: "Any"{parameters}) -> "Any":
{prepare}\
    return pg.Bitmap({pixels}, WIDTH, HEIGHT, format=FORMAT, palette=PALETTE,
                     frames={frames}, stride={stride}, transparent=TRANSPARENT)
"""

# These two assign to a whole view: for `pixels[a:b] = ...` a board moves all that follows b too.
_COPY_PAGE = """\
    frames = min(PAGE_FRAMES, FRAMES - page * PAGE_FRAMES)
    rows = memoryview({pixels})
    start = page * PAGE_FRAMES * WIDTH * {bits} // 8
    size = (frames * WIDTH * {bits} + 7) // 8
    pixels = bytearray(size * HEIGHT)
    for y in range(HEIGHT):
        memoryview(pixels)[y * size : (y + 1) * size][:] = rows[start : start + size]
        start += len(rows) // HEIGHT
"""

_UNPACK_RUNS = """\
    pixels = bytearray(WIDTH * HEIGHT)
    view = memoryview(pixels)
    end = 0
    for i in range(0, len(RLE), 2):
        start, end = end, end + RLE[i]
        view[start:end][:] = RLE[i + 1 : i + 2] * RLE[i]
"""

_READ_BIN = """
def data(root: str = "") -> "Any":
    try:
        mapped: Any = open("/rom/" + BIN, "rb")  # noqa: SIM115
        return memoryview(mapped)
    except (OSError, TypeError):
        with open(root + BIN, "rb") as file:
            return file.read()
"""

_FILL = """
def fill(tilemap: "Any") -> None:
    if hasattr(tilemap, "load") and (tilemap.cols, tilemap.rows) == (WIDTH, HEIGHT):
        tilemap.load(DATA)
    else:
        set_tile = getattr(tilemap, "set_tile", None) or tilemap.tile
        for i, tile in enumerate(DATA):
            set_tile(i % WIDTH, i // WIDTH, tile)
"""


def bitmap_module(
    source: Path, asset: Asset, *, runs: bytes | None = None, bin_name: str | None = None
) -> str:
    """A module with the pixels in it, or their `runs`, or the name of the file that has them."""
    bitmap = asset.bitmap
    palette = indented("(", wrapped(f"0x{color:04X}" for color in bitmap.palette), ")")
    constants = _constants(
        WIDTH=bitmap.width,
        HEIGHT=bitmap.height,
        FRAMES=bitmap.frames,
        STRIDE=bitmap.stride,
        FORMAT=bitmap.format.code,
        TRANSPARENT=bitmap.transparent,
    )
    constants += f'PALETTE = array("H", {palette})\n' if bitmap.palette else "PALETTE = None\n"
    if bitmap.page_frames < bitmap.frames:
        constants += _constants(PAGE_FRAMES=bitmap.page_frames)
    if asset.remap:
        constants += _constants(REMAP=tuple(map(tuple, asset.remap)))
    if asset.cells is not None:
        rows, cols = asset.cells.shape
        constants += _constants(COLS=cols, ROWS=rows, CELLS=asset.cells.tobytes())
    if asset.durations:
        constants += _constants(
            DURATIONS=asset.durations,
            TAGS={name: tag.frames for name, tag in asset.tags.items()},
            ANIMS={name: timed(tag, asset.durations) for name, tag in asset.tags.items()},
        )
    if runs:
        body = [constants + _constants(RLE=runs), _function(bitmap, "pixels", "", _UNPACK_RUNS)]
    elif bin_name:
        function = _function(bitmap, "data(root)", ', root: str = ""')
        body = [constants + _constants(BIN=bin_name), _READ_BIN, function]
    else:
        body = [constants + _constants(DATA=bitmap.data), _function(bitmap, "DATA")]
    imports = "from array import array\n\n" if bitmap.palette else ""
    return _module(source, imports + _TYPING, *body)


def is_split_into(module: str, bin_name: str, size: int) -> bool:
    """Whether this module's text keeps its pixels in a file of that name and size."""
    layout = re.search(r"HEIGHT = (\d+)\n.*\nSTRIDE = (\d+)\nFORMAT = (\d+)\n", module)
    if not layout or _constants(BIN=bin_name) not in module:
        return False
    height, stride, code = map(int, layout.groups())
    return any(
        form.code == code and height * -(-stride * form.bits // 8) == size for form in Format
    )


def map_module(source: Path, cells: Bytes) -> str:
    rows, cols = cells.shape
    constants = _constants(WIDTH=cols, HEIGHT=rows, DATA=cells.tobytes())
    return _module(source, _TYPING, constants, _FILL)


def scene_module(source: Path, scene: dict[str, Any]) -> str:
    return _module(source, "", _constants(SCENE={"version": FORMAT_VERSION, **scene}))


def _module(source: Path, imports: str, constants: str, *functions: str) -> str:
    head = f"# {banner(source)}\n# fmt: off\n{imports}\n{_constants(VERSION=FORMAT_VERSION)}"
    return "".join([head, constants, *("\n" + function for function in functions)])


def _function(bitmap: Bitmap, pixels: str, parameters: str = "", prepare: str = "") -> str:
    frames, stride = "FRAMES", "STRIDE"
    if bitmap.page_frames < bitmap.frames:
        prepare = _COPY_PAGE.format(pixels=pixels, bits=bitmap.format.bits)
        pixels, frames, stride = "pixels", "frames", "0"
        parameters += ", page: int = 0"
    return _BITMAP.format(
        parameters=parameters, prepare=prepare, pixels=pixels, frames=frames, stride=stride
    )


def _constants(**values: object) -> str:
    return "".join(f"{name} = {_literal(value)}\n" for name, value in values.items())


def _literal(value: object) -> str:
    """Python source for plain data. Text goes through ascii(), so it stays text."""
    if isinstance(value, bytes):
        return indented("(", hex_lines(value, "\\x", _BYTES_A_LINE, 'b"{}"'.format), ")")
    text = ascii(value)
    if len(text) <= LINE_WIDTH and "b'" not in text:
        return text
    if isinstance(value, str):
        step = LINE_WIDTH
        return indented("(", (ascii(value[i : i + step]) for i in range(0, len(value), step)), ")")
    if isinstance(value, dict):
        return indented("{", (f"{key!a}: {_literal(item)}," for key, item in value.items()), "}")
    if isinstance(value, list | tuple):
        opening, closing = ("[", "]") if isinstance(value, list) else ("(", ")")
        return indented(opening, wrapped(map(_literal, value)), closing)
    return text
