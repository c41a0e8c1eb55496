"""What the module of a picture holds."""

import re
from array import array

from picogame.art.bitmap import Bitmap, Format
from picogame.art.picture import Bytes
from picogame.art.python_module import Module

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


def write_layout(module: Module, bitmap: Bitmap) -> None:
    module.constants(
        WIDTH=bitmap.width,
        HEIGHT=bitmap.height,
        FRAMES=bitmap.frames,
        STRIDE=bitmap.stride,
        FORMAT=bitmap.format.code,
        TRANSPARENT=bitmap.transparent,
        PALETTE=array("H", bitmap.palette) if bitmap.palette else None,
    )
    if bitmap.page_frames < bitmap.frames:
        module.constants(PAGE_FRAMES=bitmap.page_frames)


def write_pixels(module: Module, bitmap: Bitmap) -> None:
    prepare = module.pixels(bitmap.data)
    module.function(_function(bitmap, "DATA", "", prepare))


def write_runs(module: Module, bitmap: Bitmap, runs: bytes) -> None:
    module.constants(RLE=runs)
    module.ram += len(bitmap.data)
    module.function(_function(bitmap, "pixels", "", _UNPACK_RUNS))


def write_split(module: Module, bitmap: Bitmap) -> None:
    name = module.name.removeprefix("pic_") + ".bin"
    module.files[name] = bitmap.data
    module.ram += len(bitmap.data)
    module.flash += len(bitmap.data)
    module.constants(BIN=name)
    module.function(_READ_BIN)
    module.function(_function(bitmap, "data(root)", ', root: str = ""'))


def write_cells(module: Module, cells: Bytes) -> None:
    rows, cols = cells.shape
    module.constants(WIDTH=cols, HEIGHT=rows, DATA=cells.tobytes())
    module.ram += cells.size  # the Tilemap's copy
    module.function(_FILL)


def is_split_into(module: str, bin_name: str, size: int) -> bool:
    """Whether this module's text keeps its pixels in a file of that name and size."""
    layout = re.search(r"HEIGHT = (\d+)\n.*\nSTRIDE = (\d+)\nFORMAT = (\d+)\n", module)
    if not layout or f"BIN = {bin_name!a}\n" not in module:
        return False
    height, stride, code = map(int, layout.groups())
    return any(
        form.code == code and height * -(-stride * form.bits // 8) == size for form in Format
    )


def _function(bitmap: Bitmap, pixels: str, parameters: str = "", prepare: str = "") -> str:
    frames, stride = "FRAMES", "STRIDE"
    if bitmap.page_frames < bitmap.frames:
        prepare = _COPY_PAGE.format(pixels=pixels, bits=bitmap.format.bits)
        pixels, frames, stride = "pixels", "frames", "0"
        parameters += ", page: int = 0"
    return _BITMAP.format(
        parameters=parameters, prepare=prepare, pixels=pixels, frames=frames, stride=stride
    )
