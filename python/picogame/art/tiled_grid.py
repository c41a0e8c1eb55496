"""Fits a Tiled tile layer to the engine's Tilemap, whose tiles are all the size of a cell."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from picogame.art.errors import ArtError
from picogame.art.picture import Bytes, check_size
from picogame.art.progress import track
from picogame.art.tiled_file import Node, class_name, properties
from picogame.art.tiled_tiles import FLIP_D, FLIP_H, FLIP_V, ID_MASK, Tile, Tiles

_MAX_PIECES = 1 << 20

Gids = NDArray[np.uint32]
Cell = tuple[int, int]  # row, column
Piece = tuple[int, int, int]  # a tile's id, and where its corner is in the cell


@dataclass(frozen=True)
class Kind:
    """One kind of cell."""

    rgba: Bytes
    flags: dict[str, int]


@dataclass(frozen=True)
class Grid:
    kinds: list[Kind]
    cells: NDArray[np.intp]  # 0 for an empty cell, else 1 + its place in `kinds`
    orient: Bytes


def fit_layer(gids: Gids, tiles: Tiles, size: tuple[int, int], render_order: str) -> Grid:
    """The engine turns the tiles that fill their cell. Any other is painted into new tiles."""
    gids = np.where(gids & ID_MASK, gids, 0)
    used = {gid: tiles[gid] for gid in np.unique(gids).tolist() if gid}
    odd = [gid for gid, tile in used.items() if not _fills_cell(gid, tile, size)]
    pieces = _pieces(gids, used, odd, size, render_order)
    plain = gids.copy()
    for cell in pieces:
        plain[cell] = 0
    ids = np.union1d(plain & ID_MASK, [0])
    kinds = [Kind(tiles[gid].rgba, _flags(tiles[gid].node)) for gid in ids[1:].tolist()]
    cells = np.searchsorted(ids, plain & ID_MASK)
    painted: dict[tuple[int, tuple[Piece, ...]], int] = {}
    for cell, parts in track(pieces.items(), "Fitting tiles"):
        key = own, _ = int(gids[cell]), tuple(parts)
        if key not in painted:
            check_size("the set of tiles that do not fit the grid", *size, len(painted) + 1)
            kinds.append(Kind(_paint(parts, used, size), _flags(used[own].node) if own else {}))
            painted[key] = len(kinds)
        cells[cell] = painted[key]
    # Tiled transposes first and the engine last, which exchanges the two flips.
    across, down, transpose = ((plain & flag) > 0 for flag in (FLIP_H, FLIP_V, FLIP_D))
    flip_x, flip_y = np.where(transpose, down, across), np.where(transpose, across, down)
    return Grid(kinds, cells, (flip_x + 2 * flip_y + 4 * transpose).astype(np.uint8))


def _fills_cell(gid: int, tile: Tile, size: tuple[int, int]) -> bool:
    width, height = size
    may_turn = width == height or not gid & FLIP_D
    return may_turn and tile.rgba.shape[:2] == (height, width) and tile.offset == (0, 0)


def _pieces(
    gids: Gids, used: dict[int, Tile], odd: list[int], size: tuple[int, int], render_order: str
) -> dict[Cell, list[Piece]]:
    """For each cell that an odd tile stands in or reaches, all that is drawn there, in order."""
    if not odd:
        return {}
    reach = {gid: _reach(tile, size) for gid, tile in used.items()}
    is_odd = np.isin(gids, odd)
    if sum(len(reach[gid]) for gid in gids[is_odd].tolist()) > _MAX_PIECES:
        raise ArtError(f"tiles that do not fit the grid cover more than {_MAX_PIECES:,} cells")
    rows, cols = gids.shape
    row_step = -1 if render_order.endswith("up") else 1
    col_step = -1 if render_order.startswith("left") else 1
    drawn: dict[Cell, list[tuple[Cell, Piece]]] = defaultdict(list)
    for row, col in np.argwhere(is_odd).tolist():
        gid = int(gids[row, col])
        drawn.setdefault((row, col), [])  # an offset may move the tile out of its own cell
        for down, across, x, y in reach[gid]:
            if 0 <= row + down < rows and 0 <= col + across < cols:
                order = row * row_step, col * col_step
                drawn[row + down, col + across].append((order, (gid, x, y)))
    for (row, col), entries in drawn.items():
        if gids[row, col] and not is_odd[row, col]:
            entries.append(((row * row_step, col * col_step), (int(gids[row, col]), 0, 0)))
    return {cell: [piece for _, piece in sorted(entries)] for cell, entries in drawn.items()}


def _reach(tile: Tile, size: tuple[int, int]) -> list[tuple[int, int, int, int]]:
    """The cells that a tile covers, standing bottom left in its own, and its corner in each."""
    width, height = size
    tile_height, tile_width = tile.rgba.shape[:2]
    x, y = tile.offset[0], tile.offset[1] + height - tile_height
    rows = range(y // height, (y + tile_height - 1) // height + 1)
    cols = range(x // width, (x + tile_width - 1) // width + 1)
    return [(row, col, x - col * width, y - row * height) for row, col in product(rows, cols)]


def _paint(pieces: list[Piece], used: dict[int, Tile], size: tuple[int, int]) -> Bytes:
    cell = Image.new("RGBA", size)
    for gid, x, y in pieces:
        visible = used[gid].rgba[max(0, -y) : size[1] - y, max(0, -x) : size[0] - x]
        cell.alpha_composite(Image.fromarray(visible), (max(0, x), max(0, y)))
    return np.asarray(cell)


def _flags(tile: Node) -> dict[str, int]:
    """The tile's class, and those of its properties that fit a byte."""
    flags = {class_name(tile): 1} if class_name(tile) else {}
    values = properties(tile).items()
    return flags | {name: int(value) for name, value in values if is_flag(value)}


def is_flag(value: object) -> bool:
    return isinstance(value, int) and 0 <= value <= 255
