"""Colours as the panel has them: RGB565, or clear."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from picogame.art.picture import OPAQUE_FROM, Bytes
from picogame.art.progress import track

Colors = NDArray[np.int32]

CLEAR = 1 << 16
BLACK, WHITE, MAGENTA = 0x0000, 0xFFFF, 0xF81F
_CACHED_PIXELS = 1 << 14  # a block of work whose temporaries stay in the cache
_MAX_SAMPLES = 1 << 17


def panel_colors(rgba: Bytes) -> Colors:
    """Native RGB565 values, with CLEAR for a clear pixel whatever colour it hides."""
    words = np.ascontiguousarray(rgba).view("<u4").ravel()
    colors = np.empty(len(words), np.int32)
    for start in range(0, len(words), _CACHED_PIXELS):
        word = words[start : start + _CACHED_PIXELS]
        color = (word << 8 & 0xF800) | (word >> 5 & 0x07E0) | (word >> 19 & 0x001F)
        colors[start : start + _CACHED_PIXELS] = np.where(word < OPAQUE_FROM << 24, CLEAR, color)
    return colors.reshape(rgba.shape[:-1])


def to_rgb(colors: Colors) -> Bytes:
    red, green, blue = colors >> 11 & 31, colors >> 5 & 63, colors & 31
    channels = (red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2)
    return np.stack(channels, axis=-1).astype(np.uint8)


def wire_order(color: int) -> int:
    return (color & 0xFF) << 8 | color >> 8


def distinct(colors: Colors) -> list[int]:
    """The colours in use, ascending, so CLEAR is last."""
    used = np.zeros(CLEAR + 1, bool)
    used[colors] = True
    return [int(color) for color in np.flatnonzero(used)]


def indexed(colors: Colors, palette: list[int]) -> Bytes:
    """Each colour's place in a palette that holds them all."""
    index_of = np.zeros(CLEAR + 1, np.uint8)
    index_of[palette] = range(len(palette))
    return index_of[colors]


def unused(colors: list[int]) -> int | None:
    """A colour that can stand for clear: magenta, or the first free one after it."""
    taken = set(colors)
    candidates = ((MAGENTA + step) % CLEAR for step in range(CLEAR))
    return next((color for color in candidates if color not in taken), None)


def best_palette(rgba: Bytes, count: int) -> list[int]:
    """At most `count` colours that stand well for the opaque pixels."""
    opaque = rgba[rgba[..., 3] >= OPAQUE_FROM]
    if len(opaque) > _MAX_SAMPLES:
        opaque = opaque[np.random.default_rng(0).integers(len(opaque), size=_MAX_SAMPLES)]
    # Median cut would drop a small detail's colour. K-means stops when 1 % of the pixels move.
    samples = Image.fromarray(opaque[None, :, :3])
    reduced = samples.quantize(count, Image.Quantize.MAXCOVERAGE, kmeans=len(opaque) // 100 + 1)
    return distinct(panel_colors(np.asarray(reduced.convert("RGBA"))))


def nearest(rgba: Bytes, palette: list[int], dither: bool) -> Colors:
    """The frames in the colours of `palette`. Each is dithered alone, so equal ones stay equal."""
    entries = np.array(palette, np.int32)
    rgb = to_rgb(entries)
    target = Image.new("P", (1, 1))
    target.putpalette(rgb.tobytes())
    method = Image.Dither.FLOYDSTEINBERG if dither else Image.Dither.NONE
    clear = rgba[..., 3] < OPAQUE_FROM
    # A palette colour under the clear pixels adds no error for their neighbours to take up.
    frames = np.where(clear[..., None], rgb[0], rgba[..., :3])
    batches = frames if dither else frames.reshape(1, -1, *frames.shape[2:])
    indices = [
        np.asarray(Image.fromarray(batch).quantize(palette=target, dither=method))
        for batch in track(batches, "Reducing colours")
    ]
    colors: Colors = entries[np.stack(indices).reshape(clear.shape)]
    colors[clear] = CLEAR
    return colors
