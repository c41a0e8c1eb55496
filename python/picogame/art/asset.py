"""What a picture becomes before it is written out: a bitmap with its tables, or a map."""

from dataclasses import dataclass, field, replace

import numpy as np

from picogame.art.animation import Tag
from picogame.art.backdrop import as_tiles
from picogame.art.bitmap import MAX_FRAMES, Bitmap, Format, encode
from picogame.art.colors import CLEAR, Colors, distinct, indexed, panel_colors
from picogame.art.errors import ArtError, Warn
from picogame.art.options import Options
from picogame.art.picture import OPAQUE_FROM, Bytes, Picture
from picogame.art.sheet import Placement, cut, deduplicate, with_empty_tile

MAX_MAP_SIDE = 1024


@dataclass(frozen=True)
class Asset:
    bitmap: Bitmap
    remap: list[Placement] = field(default_factory=list)
    durations: tuple[int, ...] = ()
    tags: dict[str, Tag] = field(default_factory=dict)
    cells: Bytes | None = None  # of a backdrop


def build_asset(picture: Picture, options: Options, warn: Warn) -> Asset:
    if picture.durations:
        if options.frames == len(picture.durations):
            options = replace(options, frames=None, margin=0, spacing=0)
        options.refuse({"frames", "tile", "empty_tile"}, "an animation, which has its own frames")
    elif options.tile or options.frames:
        picture = cut(picture, options, warn)
    if options.empty_tile:
        picture = with_empty_tile(picture)
    remap: list[Placement] = []
    if options.dedup:
        kept, remap = deduplicate(_looks(picture, options))
        picture = picture.rearranged(lambda pixels: pixels[kept])
    bitmap = encode(picture, options, warn)
    if not bitmap.page_frames:
        raise ArtError(f"{bitmap.frames} frames of width {bitmap.width} do not fit a Bitmap")
    if options.backdrop:
        tiles, cells = as_tiles(bitmap, MAX_MAP_SIDE)
        return Asset(tiles, cells=cells)
    if bitmap.page_frames < bitmap.frames:
        warn(
            f"a Bitmap or Tilemap addresses only {bitmap.page_frames} of these {bitmap.frames} "
            "frames: bitmap(pg, page=1) gives the next ones"
        )
    return Asset(bitmap, remap, picture.durations, picture.tags)


def _looks(picture: Picture, options: Options) -> Bytes | Colors:
    """A number for each pixel, equal where the device cannot tell two apart."""
    colors = panel_colors(picture.rgba)
    if options.keep_palette:  # equal colours at different indices may be cycled apart
        np.copyto(colors, picture.stored("--keep-palette")[0], where=colors != CLEAR)
    used = distinct(colors)
    return indexed(colors, used) if len(used) <= 256 else colors


def smaller_format(bitmap: Bitmap) -> str | None:
    """Advice on a format that holds the same picture in fewer bytes."""
    for format in (Format.MONO, Format.PAL4):
        if bitmap.format is Format.PAL8 and len(bitmap.palette) <= format.colors:
            saving = bitmap.size - replace(bitmap, format=format).size
            if saving:
                return f"--format {format.name.lower()} would save {saving:,} bytes without loss"
    return None


def check_map_size(cols: int, rows: int) -> None:
    if max(cols, rows) > MAX_MAP_SIDE:
        raise ArtError(
            f"the map is too large at {cols}x{rows} cells: the limit is {MAX_MAP_SIDE} a side"
        )


def map_cells(picture: Picture, warn: Warn) -> Bytes:
    """One tile number for each pixel."""
    frames, rows, cols = picture.rgba.shape[:3]
    check_map_size(cols, rows)
    if frames > 1:
        raise ArtError("--map needs a still picture")
    if picture.indices is not None:
        return np.asarray(picture.indices[0])
    rgba = picture.rgba[0].astype(np.int32)
    colors = rgba[..., 0] << 16 | rgba[..., 1] << 8 | rgba[..., 2]
    colors[rgba[..., 3] < OPAQUE_FROM] = -1
    found, first_seen, cells = np.unique(colors, return_index=True, return_inverse=True)
    if len(found) > MAX_FRAMES + 1:
        raise ArtError(f"--map: {len(found)} colours, but a map has at most 256 kinds of tile")
    order = np.argsort(np.where(found < 0, -1, first_seen))
    names = ("clear" if color < 0 else f"#{color:06x}" for color in found[order])
    legend = ", ".join(f"{name} = {tile}" for tile, name in enumerate(names))
    warn(f"the picture is not indexed, so its colours are numbered as they appear: {legend}")
    return np.argsort(order)[cells].reshape(rows, cols).astype(np.uint8)
