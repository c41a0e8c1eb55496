"""Stores a picture's frames in one of the engine's pixel formats."""

from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from math import gcd
from typing import Any

import numpy as np
from numpy.typing import NDArray

from picogame.art.colors import (
    BLACK,
    CLEAR,
    MAGENTA,
    WHITE,
    Colors,
    best_palette,
    distinct,
    indexed,
    nearest,
    panel_colors,
    unused,
    wire_order,
)
from picogame.art.errors import ArtError, Warn
from picogame.art.options import Options
from picogame.art.picture import MAX_SIDE, OPAQUE_FROM, Bytes, Picture
from picogame.assets.target import MAPPED_FROM, Target

MAX_FRAMES = 255
_MAX_RUN = 255
_WORTH_PACKING = 2048  # bytes saved. Sprites draw a fifth slower in PAL4, and scenery as fast


class Format(Enum):
    """The engine's number for a format, and its bits a pixel."""

    RGB565 = (0, 16)
    PAL8 = (1, 8)
    PAL4 = (4, 4)
    MONO = (5, 1)

    def __init__(self, code: int, bits: int) -> None:
        self.code = code
        self.bits = bits
        self.colors = 1 << bits


@dataclass(frozen=True)
class Bitmap:
    format: Format
    pixels: NDArray[Any]  # frame, y, x: palette indices, or native RGB565
    palette: list[int]  # wire order; empty for RGB565
    transparent: int | None

    @property
    def frames(self) -> int:
        return len(self.pixels)

    @property
    def height(self) -> int:
        return int(self.pixels.shape[1])

    @property
    def width(self) -> int:
        return int(self.pixels.shape[2])

    @property
    def stride(self) -> int:
        return self.width * self.frames

    @property
    def page_frames(self) -> int:
        """How many of the frames one engine Bitmap takes, so that the next starts on a byte."""
        most = min(MAX_FRAMES, MAX_SIDE // self.width)
        step = 8 // gcd(8, self.width * self.format.bits)
        return self.frames if self.frames <= most else most - most % step

    @cached_property
    def data(self) -> bytes:
        """The frames side by side, each row padded to whole bytes."""
        rows = self.pixels.swapaxes(0, 1).reshape(self.height, self.stride)
        if self.format is Format.MONO:
            return np.packbits(rows, axis=1).tobytes()
        if self.format is Format.PAL4:
            rows = np.pad(rows, ((0, 0), (0, self.stride % 2)))
            rows = rows[:, ::2] << 4 | rows[:, 1::2]
        return rows.astype(">u2" if self.format is Format.RGB565 else "u1").tobytes()

    @property
    def size(self) -> int:
        """Bytes of pixels and palette."""
        return len(self.data) + 2 * len(self.palette)

    def runs(self) -> bytes:
        """The first frame as (count, index) pairs; no run crosses a row."""
        pixels = self.pixels[0]
        changes = np.ones(pixels.shape, bool)
        changes[:, 1:] = pixels[:, 1:] != pixels[:, :-1]
        columns = np.arange(self.width, dtype=np.int32)
        along_run = columns - np.maximum.accumulate(changes * columns, axis=1)
        starts = np.flatnonzero(along_run % _MAX_RUN == 0)
        counts = np.diff(starts, append=pixels.size)
        return np.stack([counts, pixels.ravel()[starts]], axis=1).astype(np.uint8).tobytes()


def encode(picture: Picture, options: Options, warn: Warn) -> Bitmap:
    alpha = picture.rgba[..., 3]
    if soft := np.count_nonzero((alpha > 0) & (alpha < 255)):
        warn(
            f"{soft} pixels were partly clear: alpha below {OPAQUE_FROM} is clear, the rest opaque"
        )
    asked = Format.PAL8 if options.format == "auto" else Format[options.format.upper()]
    if options.keep_palette:
        return _with_own_palette(picture, asked)
    colors = panel_colors(picture.rgba)
    used = distinct(colors)
    may_reduce = options.format != "auto" or options.colors or options.dither
    if asked is Format.RGB565 or (len(used) > asked.colors and not may_reduce):
        return _direct(colors, used, warn)
    clear = CLEAR in used
    limit = min(asked.colors - clear, options.colors or asked.colors)
    if len(used) - clear <= limit:
        return _paletted(colors, used, asked)
    reduced = _reduced(picture.rgba, asked, limit, options.dither)
    kept = distinct(reduced)
    warn(
        f"{len(used) - clear} colours were reduced to {len(kept) - (CLEAR in kept)}, "
        f"which changed {np.count_nonzero(reduced != colors)} pixels"
    )
    return _paletted(reduced, kept, asked)


def smallest(bitmap: Bitmap, target: Target, asked: str = "auto") -> Bitmap:
    """The same picture in the format that suits the board. `asked` is the user's format."""
    if target.widens and bitmap.format in (Format.PAL4, Format.MONO):
        return replace(bitmap, format=Format.PAL8)
    if target.small_formats and asked == "auto" and bitmap.format is Format.PAL8:
        for format in Format.MONO, Format.PAL4:
            small = replace(bitmap, format=format)
            fits = 2 <= len(bitmap.palette) <= format.colors
            is_alike = fits and small.page_frames == bitmap.page_frames
            if is_alike and bitmap.size - small.size >= _WORTH_PACKING:
                is_mapped = target.maps_files and len(bitmap.data) >= MAPPED_FROM
                if not is_mapped or len(small.data) >= MAPPED_FROM:  # or it would cost RAM
                    return small
    return bitmap


def _reduced(rgba: Bytes, format: Format, limit: int, dither: bool) -> Colors:
    if format is not Format.MONO:
        return nearest(rgba, best_palette(rgba, limit), dither)
    colors = nearest(rgba, [BLACK, WHITE], dither)
    if limit == 1:  # with no bright pixel to keep, the outline is all that can be shown
        colors[colors == BLACK] = CLEAR if WHITE in colors else WHITE
    return colors


def _direct(colors: Colors, used: list[int], warn: Warn) -> Bitmap:
    if CLEAR not in used:
        return Bitmap(Format.RGB565, colors, [], None)
    key = unused(used)
    if key is None:
        warn("all 65536 colours are in use, so magenta became a shade less blue to free a key")
        key, colors = MAGENTA, np.where(colors == MAGENTA, MAGENTA - 1, colors)
    return Bitmap(Format.RGB565, np.where(colors == CLEAR, key, colors), [], wire_order(key))


def _paletted(colors: Colors, used: list[int], format: Format) -> Bitmap:
    clear = CLEAR in used
    order = [CLEAR, *used[:-1]] if clear else used
    if format is Format.MONO and len(order) == 1:
        order = [*order, WHITE] if order[0] != WHITE else [BLACK, WHITE]
    palette = [wire_order(unused(used) or 0 if color == CLEAR else color) for color in order]
    return Bitmap(format, indexed(colors, order), palette, 0 if clear else None)


def _with_own_palette(picture: Picture, format: Format) -> Bitmap:
    indices, entries = picture.stored("--keep-palette")
    clear = entries[:, 3] < OPAQUE_FROM
    transparent = int(clear.argmax()) if clear.any() else None
    if transparent is not None:  # the engine has one key, so the other clear indices join it
        indices = np.where(clear[indices], transparent, indices.astype(np.int16))
    if (top := int(indices.max())) >= format.colors:
        raise ArtError(f"--keep-palette: index {top} does not fit {format.name}")
    if transparent is not None and transparent >= format.colors:
        transparent = None
    colors = panel_colors(entries[: format.colors] | np.array([0, 0, 0, 255], np.uint8))
    palette = [wire_order(color) for color in colors.tolist()]
    return Bitmap(format, indices.astype(np.uint8), palette, transparent)
