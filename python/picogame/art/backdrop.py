"""Stores a large picture as a map of the tiles that repeat in it."""

from dataclasses import replace
from itertools import product

import numpy as np

from picogame.art.bitmap import Bitmap
from picogame.art.errors import ArtError
from picogame.art.picture import Bytes
from picogame.art.sheet import tile_grid

_WIDTHS, _HEIGHTS = range(16, 129), range(4, 129)  # smaller tiles would be slow to draw


def as_tiles(bitmap: Bitmap, most_cells: int) -> tuple[Bitmap, Bytes]:
    """The tiles and cells that take the least RAM. At worst, the picture is its only tile."""
    if bitmap.frames > 1:
        raise ArtError("--backdrop needs a still picture")
    sizes = product(
        _sides(bitmap.width, _WIDTHS, most_cells), _sides(bitmap.height, _HEIGHTS, most_cells)
    )
    cuts = filter(None, (_cut(bitmap, size) for size in sizes))
    return min(cuts, key=lambda cut: cut[0].size + 2 * cut[1].size)  # a Tilemap copies its cells


def _sides(whole: int, choices: range, most_cells: int) -> list[int]:
    return [whole, *(side for side in choices if not whole % side and whole <= side * most_cells)]


def _cut(bitmap: Bitmap, size: tuple[int, int]) -> tuple[Bitmap, Bytes] | None:
    """None if one Bitmap cannot hold the tiles."""
    grid = tile_grid(bitmap.pixels[0], size, 0, 0)
    cells = np.empty(grid.shape[:2], np.uint8)
    numbers: dict[bytes, int] = {}
    for place in np.ndindex(cells.shape):
        cells[place] = numbers.setdefault(grid[place].tobytes(), len(numbers))
        if len(numbers) > np.iinfo(cells.dtype).max:
            return None
    firsts = np.unravel_index(np.unique(cells, return_index=True)[1], cells.shape)
    tiles = replace(bitmap, pixels=grid[firsts])
    return (tiles, cells) if tiles.page_frames == tiles.frames else None
