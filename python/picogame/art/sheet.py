"""Cuts a sheet into frames, and finds the tiles that repeat."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from picogame.art.errors import ArtError, Warn
from picogame.art.options import Options
from picogame.art.picture import OPAQUE_FROM, Bytes, Picture
from picogame.art.progress import track


class Placement(NamedTuple):
    """How to draw a source tile from a kept one: the flips come first, then the transpose."""

    frame: int
    flip_x: int
    flip_y: int
    transpose: int


def tile_grid(pixels: Bytes, tile: tuple[int, int], margin: int, spacing: int) -> Bytes:
    """A view of one frame as rows and columns of whole tiles, counted as Tiled counts them."""
    width, height = tile
    inside = pixels[margin:, margin:]
    if width > inside.shape[1] or height > inside.shape[0]:
        raise ArtError(
            f"a {width}x{height} tile does not fit the {pixels.shape[1]}x{pixels.shape[0]} picture"
        )
    shape = (height, width, *pixels.shape[2:])
    windows = sliding_window_view(inside, shape)[:: height + spacing, :: width + spacing]
    return windows.reshape(*windows.shape[:2], *shape)


def cut(picture: Picture, options: Options, warn: Warn) -> Picture:
    """The frames that --tile or --frames asks for, in reading order."""
    height, width = picture.rgba.shape[1:3]
    margin, spacing = options.margin, options.spacing
    tile = options.tile or _frame_size(width, height, options)
    rows, cols = tile_grid(picture.rgba[0], tile, margin, spacing).shape[:2]
    spare_x = max(0, width - 2 * margin + spacing - cols * (tile[0] + spacing))
    spare_y = max(0, height - 2 * margin + spacing - rows * (tile[1] + spacing))
    if spare_x or spare_y:
        warn(
            f"{spare_x} columns and {spare_y} rows of pixels fill no whole tile and are left out: "
            "check --tile, --margin and --spacing"
        )
    if (options.frames or 0) > rows * cols:
        raise ArtError(f"--frames {options.frames}: the sheet has only {rows * cols} tiles")

    def frames(pixels: Bytes) -> Bytes:
        grid = tile_grid(pixels[0], tile, margin, spacing)
        return grid.reshape(-1, *grid.shape[2:])[: options.frames]

    return picture.rearranged(frames)


def _frame_size(width: int, height: int, options: Options) -> tuple[int, int]:
    count = options.frames or 1
    frame_width, spare = divmod(width - 2 * options.margin - (count - 1) * options.spacing, count)
    frame_height = height - 2 * options.margin
    if spare or min(frame_width, frame_height) < 1:
        raise ArtError(
            f"the {width}x{height} picture is not a row of {count} equal frames: "
            "check --frames, or give --tile WxH"
        )
    return frame_width, frame_height


def with_empty_tile(picture: Picture) -> Picture:
    """The picture with a clear frame in front."""
    rgba = np.insert(picture.rgba, 0, 0, axis=0)
    if picture.indices is None or picture.palette is None:
        return replace(picture, rgba=rgba)
    palette = picture.palette
    if palette[:, 3].min() >= OPAQUE_FROM:
        palette = np.pad(palette, ((0, 1), (0, 0)))
    clear = palette[:, 3].argmin().astype(np.uint8)  # a 257th entry is refused when encoded
    return Picture(rgba, np.insert(picture.indices, 0, clear, axis=0), palette)


def deduplicate(tiles: NDArray[Any]) -> tuple[list[int], list[Placement]]:
    """The numbers of the tiles to keep, and how to draw every tile from those."""
    square = tiles.shape[1] == tiles.shape[2]  # a cell would cut any other when transposed
    undone = {
        (flip_x, flip_y, transpose): source[:, :: 1 - 2 * flip_y, :: 1 - 2 * flip_x]
        for transpose, source in enumerate([tiles, tiles.swapaxes(1, 2)][: 1 + square])
        for flip_y in (0, 1)
        for flip_x in (0, 1)
    }
    frames: dict[bytes, int] = {}
    kept: list[int] = []
    placements = []
    for number in track(range(len(tiles)), "Matching tiles"):
        for orientation, candidates in undone.items():
            frame = frames.get(candidates[number].tobytes())
            if frame is not None:
                placements.append(Placement(frame, *orientation))
                break
        else:
            frames[tiles[number].tobytes()] = len(kept)
            placements.append(Placement(len(kept), 0, 0, 0))
            kept.append(number)
    return kept, placements
