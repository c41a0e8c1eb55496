"""Paints one layer over another, in Aseprite's blend modes and with its rounding."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from picogame.art.picture import Bytes

_Levels = NDArray[np.int32]  # pixel, channel; from 0 to 255
_Shares = NDArray[np.float64]  # the same from 0 to 1
_Mix = Callable[[_Levels, _Levels], _Levels]

_BAND_ROWS = 64
_TINY = 1e-12


def paint(canvas: Bytes, layer: Bytes, opacity: int, mode: str) -> None:
    """Change `canvas`, which has the shape of `layer`."""
    shown = layer[..., 3] > 0
    if mode == "normal" and opacity == 255 and np.array_equal(shown, layer[..., 3] == 255):
        np.copyto(canvas, layer, where=shown[..., None])
        return
    for row in range(0, len(canvas), _BAND_ROWS):  # the sums take many times a pixel's size
        band = slice(row, row + _BAND_ROWS)
        under, over = (pixels[band][shown[band]].astype(np.int32) for pixels in (canvas, layer))
        over[:, 3] = _times(over[:, 3], opacity)
        canvas[band][shown[band]] = _blended(under, over, mode)


def _blended(under: _Levels, over: _Levels, mode: str) -> _Levels:
    cover, backing = over[:, 3:], under[:, 3:]
    alpha = cover + backing - _times(cover, backing)

    def laid_on(color: _Levels) -> _Levels:
        change = (color - under[:, :3]) * cover / np.maximum(alpha, 1)
        return under[:, :3] + change.astype(np.int32)

    color = laid_on(over[:, :3])
    if mode != "normal":  # a mode acts only as far as there is something underneath
        mixed = laid_on(MODES[mode](under[:, :3], over[:, :3]))
        for share in (backing, _times(backing, cover)):
            color += _times(mixed - color, share)
    return np.hstack([color, alpha])


def _times(a: _Levels, b: _Levels | int) -> _Levels:
    product = a * b + 128
    return np.asarray((product + (product >> 8)) >> 8)


def _divide(a: _Levels, b: _Levels) -> _Levels:
    return np.asarray((a * 255 + b // 2) // np.maximum(b, 1)).clip(max=255)


def _screen(a: _Levels, b: _Levels) -> _Levels:
    return a + b - _times(a, b)


def _hard_light(under: _Levels, over: _Levels) -> _Levels:
    return np.where(over < 128, _times(under, 2 * over), _screen(under, 2 * over - 255))


def _soft_light(under: _Levels, over: _Levels) -> _Levels:
    base, light = under / 255, 2 * over / 255 - 1
    lifted = np.where(base <= 0.25, ((16 * base - 12) * base + 4) * base, np.sqrt(base))
    reach = np.where(light <= 0, base * (1 - base), lifted - base)
    return ((base + light * reach) * 255 + 0.5).astype(np.int32)


def _luma(color: _Shares) -> _Shares:
    return 0.3 * color[:, :1] + 0.59 * color[:, 1:2] + 0.11 * color[:, 2:]


def _recolored(hue: _Levels, saturation: _Levels, luminosity: _Levels) -> _Levels:
    """A colour that takes each of its three qualities from another, as in CSS."""
    color = hue / 255
    if saturation is not hue:
        spread, wanted = (np.ptp(c, axis=1, keepdims=True) for c in (color, saturation / 255))
        color = (color - color.min(axis=1, keepdims=True)) * wanted / np.maximum(spread, _TINY)
    color += _luma(luminosity / 255) - _luma(color)
    grey = _luma(color)
    low, high = color.min(axis=1, keepdims=True), color.max(axis=1, keepdims=True)
    for outside, room, reach in ((low < 0, grey, grey - low), (high > 1, 1 - grey, high - grey)):
        color = np.where(outside, grey + (color - grey) * room / np.maximum(reach, _TINY), color)
    return (255 * color).astype(np.int32)


# In the order of their numbers in a file, and by their names in an export.
MODES: dict[str, _Mix] = {
    "normal": lambda under, over: over,
    "multiply": _times,
    "screen": _screen,
    "overlay": lambda under, over: _hard_light(over, under),
    "darken": np.minimum,
    "lighten": np.maximum,
    "color_dodge": lambda under, over: _divide(under, 255 - over),
    "color_burn": lambda under, over: 255 - _divide(255 - under, over),
    "hard_light": _hard_light,
    "soft_light": _soft_light,
    "difference": lambda under, over: abs(under - over),
    "exclusion": lambda under, over: under + over - 2 * _times(under, over),
    "hsl_hue": lambda under, over: _recolored(over, under, under),
    "hsl_saturation": lambda under, over: _recolored(under, over, under),
    "hsl_color": lambda under, over: _recolored(over, over, under),
    "hsl_luminosity": lambda under, over: _recolored(under, under, over),
    "addition": lambda under, over: np.minimum(under + over, 255),
    "subtract": lambda under, over: np.maximum(under - over, 0),
    "divide": _divide,
}
