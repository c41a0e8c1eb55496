"""Fits a layer to the engine's Tilemap: one tile in a cell, of its size, opaque or clear."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, product
from math import lcm

import numpy as np
from PIL import Image

from picogame.art.errors import ArtError, Warn
from picogame.art.level import (
    TRANSPOSE,
    Data,
    Layer,
    Numbers,
    Rgba,
    Shape,
    Size,
    Stamp,
    Stamps,
    Tile,
)
from picogame.art.picture import OPAQUE_FROM, Bytes, check_size
from picogame.art.progress import track

_MAX_PIECES = 1 << 20
_MAX_STEPS = 64  # of an animation that is painted from several
_DITHER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) * 16 + 8


@dataclass(frozen=True)
class Grid:
    size: Size  # of a cell
    kinds: list[Tile]
    cells: Numbers  # 0 for an empty cell, else 1 + its place in `kinds`
    turns: Bytes
    x: int = 0
    y: int = 0
    repeat: tuple[bool, bool] = (False, False)

    def under(self, x: int, y: int, size: Size) -> Iterator[Stamp]:
        """What it draws in that rectangle, placed from the rectangle's corner."""
        x, y = x - self.x, y - self.y
        rows, cols = self.cells.shape
        width, height = self.size
        for row, col in product(_spanned(y, size[1], height), _spanned(x, size[0], width)):
            cell = row % rows if self.repeat[1] else row, col % cols if self.repeat[0] else col
            if 0 <= cell[0] < rows and 0 <= cell[1] < cols and (kind := self.cells[cell]):
                turn = int(self.turns[cell])
                yield Stamp(self.kinds[kind - 1], turn, col * width - x, row * height - y)

    def repainted(self, kinds: list[Tile], cells: Numbers, turns: Bytes) -> "Grid":
        """With these cells, and the kinds that they use in the order of first use."""
        used, first = np.unique(np.append(0, cells), return_index=True)
        used = used[np.argsort(first)]
        numbers = np.zeros(len(kinds) + 1, np.intp)
        numbers[used] = range(len(used))
        kept = [kinds[kind - 1] for kind in used[1:]]
        return replace(self, kinds=kept, cells=numbers[cells], turns=turns * (cells > 0))

    def unturned(self) -> "Grid":
        """With a tile of its own for each way in which a tile is turned."""
        looks, cells = np.unique(np.append(0, self.cells * 8 + self.turns), return_inverse=True)
        kinds = [self.kinds[look // 8 - 1].turned(look % 8) for look in looks[1:].tolist()]
        return self.repainted(kinds, cells[1:].reshape(self.cells.shape), self.turns * 0)


def one_cell(tile: Tile) -> Grid:
    return Grid(tile.size, [tile], np.ones((1, 1), np.intp), np.zeros((1, 1), np.uint8))


def fit(layer: Stamps, warn: Warn) -> Grid:
    """The engine turns a tile that has its cell to itself. All others are painted into new ones."""
    shape = layer.rows, layer.cols
    stamp, col, row = layer.placed.T
    fills = np.array([_fills_cell(each, layer.cell) for each in layer.stamps], bool)[stamp]
    odd = np.bincount(row * layer.cols + col, minlength=shape[0] * shape[1]).reshape(shape) > 1
    reach = [_reach(each, layer.cell) for each in layer.stamps]
    if sum(len(reach[each]) for each in stamp[~fills].tolist()) + odd.sum() > _MAX_PIECES:
        raise ArtError(f"tiles that do not fit the grid cover more than {_MAX_PIECES:,} cells")
    for number, x, y in layer.placed[~fills].tolist():
        for down, across in reach[number]:
            if 0 <= y + down < layer.rows and 0 <= x + across < layer.cols:
                odd[y + down, x + across] = True

    kinds = list(dict.fromkeys(each.tile for each in layer.stamps))
    numbers = {tile: number for number, tile in enumerate(kinds, start=1)}
    cells, turns = np.zeros(shape, np.intp), np.zeros(shape, np.uint8)
    cells[row, col] = np.array([numbers[each.tile] for each in layer.stamps], np.intp)[stamp]
    turns[row, col] = np.array([each.turn for each in layer.stamps], np.uint8)[stamp]
    turns[odd] = 0

    stacks: dict[tuple[int, int], list[tuple[int, int, int]]] = defaultdict(list)
    for number, x, y in layer.placed[odd[row, col]].tolist():
        for down, across in reach[number]:
            if 0 <= y + down < layer.rows and 0 <= x + across < layer.cols:
                stacks[y + down, x + across].append((number, across, down))
    painted: dict[object, int] = {}
    for cell, stack in track(stacks.items(), "Fitting tiles"):
        if (key := tuple(stack)) not in painted:
            check_size("the set of tiles that do not fit the grid", *layer.cell, len(painted) + 1)
            kinds.append(_stacked(layer, stack, warn))
            painted[key] = len(kinds)
        cells[cell] = painted[key]
    return Grid(layer.cell, [], cells, turns).repainted(kinds, cells, turns)


def _fills_cell(stamp: Stamp, cell: Size) -> bool:
    """A turned tile whose shapes turn with it needs a number of its own, to find them by."""
    may_turn = cell[0] == cell[1] or not stamp.turn & TRANSPOSE
    keeps_shapes = not stamp.turn or all(fills(shape, cell) for shape in stamp.tile.shapes)
    return may_turn and keeps_shapes and stamp.tile.size == cell and (stamp.x, stamp.y) == (0, 0)


def fills(shape: Shape, cell: Size) -> bool:
    return shape.is_box() and shape.bounds() == (0, 0, *cell)


def _spanned(start: int, length: int, step: int) -> range:
    return range(start // step, (start + length - 1) // step + 1)


def _reach(stamp: Stamp, cell: Size) -> set[tuple[int, int]]:
    """The cells that a stamp covers, as rows and columns from its own, and that one."""
    width, height = stamp.tile.size[:: -1 if stamp.turn & TRANSPOSE else 1]
    return {(0, 0), *product(_spanned(stamp.y, height, cell[1]), _spanned(stamp.x, width, cell[0]))}


def _stacked(layer: Stamps, stack: list[tuple[int, int, int]], warn: Warn) -> Tile:
    """One tile for a cell. It has the data of the tiles put there, and the shapes that reach it."""
    width, height = layer.cell
    pieces: list[Stamp] = []
    data: Data = {}
    shapes: list[Shape] = []
    for number, across, down in stack:
        tile, turn, x, y = layer.stamps[number]
        x, y = x - across * width, y - down * height
        pieces.append(Stamp(tile, turn, x, y))
        moved = (shape.moved(x, y) for shape in tile.turned(turn).shapes)
        own = [shape for shape in moved if _reaches(shape, layer.cell)]
        shapes += own
        if (across, down) == (0, 0):
            if "class" in data and tile.data.get("class", data["class"]) != data["class"]:
                data[str(data["class"])] = True
            data |= tile.data
        elif own and "solid" in tile.data:
            data["solid"] = tile.data["solid"]
    return replace(_paint(pieces, layer.cell, warn), data=data, shapes=tuple(shapes))


def _reaches(shape: Shape, cell: Size) -> bool:
    x, y, width, height = shape.bounds()
    return -max(width, 1) < x < cell[0] and -max(height, 1) < y < cell[1]


def _paint(pieces: Sequence[Stamp], size: Size, warn: Warn, cut_out: bool = False) -> Tile:
    """The pieces over one another. With `cut_out`, only where the last one draws."""
    starts, period = _steps({piece.tile.durations for piece in pieces} - {()}, warn)
    frames = []
    for time in starts:
        picture = Image.new("RGBA", size)
        for tile, turn, x, y in pieces:
            rgba = tile.turned(turn).frames[_frame_at(tile.durations, time)]
            rgba = rgba[max(0, -y) : max(0, size[1] - y), max(0, -x) : max(0, size[0] - x)]
            if rgba.size:
                picture.alpha_composite(Image.fromarray(rgba), (max(0, x), max(0, y)))
        frames.append(np.asarray(picture) * (rgba[..., 3:] > 0 if cut_out else np.uint8(1)))
    if all(np.array_equal(frame, frames[0]) for frame in frames[1:]):
        return Tile(frames[0][None])
    return Tile(np.stack(frames), tuple(np.diff([*starts, period]).tolist()))


def _steps(animations: set[tuple[int, ...]], warn: Warn) -> tuple[list[int], int]:
    """The times at which one of the animations changes its frame, and when they all start anew."""
    period = lcm(*map(sum, animations))
    if len(animations) > 1 and sum(period // sum(a) * len(a) for a in animations) > _MAX_STEPS:
        warn("animated tiles of unlike lengths overlap, so they all start anew with the longest")
        period = max(map(sum, animations))
    starts = {0}
    for durations in animations:
        times = accumulate(durations * min(period // sum(durations) + 1, _MAX_STEPS))
        starts.update(time for time in times if time < period)
    return sorted(starts), period


def _frame_at(durations: tuple[int, ...], time: int) -> int:
    return sum(end <= time % sum(durations) for end in accumulate(durations))


def tinted(tile: Tile, layer: Layer) -> Tile:
    factors = (*layer.tint, layer.opacity)
    if factors == (1, 1, 1, 1):
        return tile
    return replace(tile, frames=(tile.frames * factors).round().astype(np.uint8))


def is_soft(tile: Tile) -> bool:
    alpha = tile.frames[..., 3]
    return bool(((alpha > 0) & (alpha < 255)).any())


def blended(grid: Grid, beneath: list[Grid], floor: Rgba | None, warn: Warn) -> Grid:
    """The engine cannot blend tiles, so see-through ones are painted on what lies beneath them."""
    soft = np.array([False, *map(is_soft, grid.kinds)])[grid.cells]
    if not soft.any() or not (beneath or floor):
        return grid
    if soft.sum() * (len(beneath) + 1) > _MAX_PIECES:
        raise ArtError(f"see-through tiles cover more than {_MAX_PIECES:,} cells of all layers")
    width, height = grid.size
    ground = [Stamp(Tile(np.full((1, height, width, 4), floor, np.uint8)))] if floor else []
    kinds, cells = list(grid.kinds), grid.cells.copy()
    painted: dict[object, int] = {}
    for row, col in track(np.argwhere(soft).tolist(), "Blending tiles"):
        x, y = grid.x + col * width, grid.y + row * height
        own = Stamp(grid.kinds[cells[row, col] - 1], int(grid.turns[row, col]))
        pieces = (*ground, *(s for lower in beneath for s in lower.under(x, y, grid.size)), own)
        if pieces not in painted:
            check_size("the set of see-through tiles", width, height, len(painted) + 1)
            tile = _paint(pieces, grid.size, warn, cut_out=True)
            kinds.append(replace(tile, data=own.tile.data, shapes=own.tile.shapes))
            painted[pieces] = len(kinds)
        cells[row, col] = painted[pieces]
    return grid.repainted(kinds, cells, grid.turns * ~soft)


def hardened(tile: Tile, layer: Layer, left_out: Warn) -> Tile:
    """The tile with every pixel opaque or clear."""
    if not is_soft(tile):
        return tile
    width, height = tile.size
    if layer.opacity < 1:
        left_out(f"the blending of {layer}, which is dithered")
        least = _DITHER[np.ix_(np.arange(height) % 4, np.arange(width) % 4)]
    else:
        left_out(f"the blending of partly clear pixels in {layer}")
        least = np.array(OPAQUE_FROM)
    frames = tile.frames.copy()
    frames[..., 3] = np.where(frames[..., 3] >= least, 255, 0)
    return replace(tile, frames=frames)
