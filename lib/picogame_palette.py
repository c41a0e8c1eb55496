"""Palette effects, in place. They show after sprite.touch() or scene.invalidate()."""

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import MutableSequence, Sequence


def cycle(palette: "MutableSequence[int]", lo: int, hi: int, step: int = 1) -> None:
    """Rotate entries lo..hi by `step` places toward higher indices."""
    if hi > lo:
        split = hi - step % (hi - lo + 1)
        _reverse(palette, lo, split)
        _reverse(palette, split + 1, hi)
        _reverse(palette, lo, hi)


def snapshot(palette: "Sequence[int]") -> "array[int]":
    return array("H", palette)


def swap(dst_palette: "MutableSequence[int]", src_palette: "Sequence[int]") -> None:
    """Copy one palette over another, as far as the shorter goes."""
    for i in range(min(len(dst_palette), len(src_palette))):
        dst_palette[i] = src_palette[i]


def restore(palette: "MutableSequence[int]", base: "Sequence[int]") -> None:
    swap(palette, base)


def fade(
    palette: "MutableSequence[int]",
    base: "Sequence[int]",
    t: float,
    target: int = 0,
    skip: "int | None" = None,
) -> None:
    """Set the palette to `base` blended toward the colour `target` by t, in 0..1."""
    t = 0 if t < 0 else 1 if t > 1 else t
    for i in range(min(len(palette), len(base))):
        if i != skip:
            palette[i] = blend(base[i], target, t)


def blend(start: int, end: int, t: float) -> int:
    """The colour t of the way from start to end, each channel rounded down."""
    red, blue = start >> 3 & 31, start >> 8 & 31
    green = (start & 7) << 3 | start >> 13 & 7
    red = int(red + ((end >> 3 & 31) - red) * t)
    green = int(green + (((end & 7) << 3 | end >> 13 & 7) - green) * t)
    blue = int(blue + ((end >> 8 & 31) - blue) * t)
    return red << 3 | green >> 3 | (green & 7) << 13 | blue << 8


def gradient(palette: "MutableSequence[int]", first: int, last: int) -> None:
    """Fill a palette with even steps between two colours. It uses ints, being far faster."""
    steps = len(palette) - 1 or 1
    red, blue = first >> 3 & 31, first >> 8 & 31
    green = (first & 7) << 3 | first >> 13 & 7
    to_red, to_blue = (last >> 3 & 31) - red, (last >> 8 & 31) - blue
    to_green = ((last & 7) << 3 | last >> 13 & 7) - green
    for i in range(len(palette)):
        r, b = red + to_red * i // steps, blue + to_blue * i // steps
        g = green + to_green * i // steps
        palette[i] = r << 3 | g >> 3 | (g & 7) << 13 | b << 8


def _reverse(palette: "MutableSequence[int]", lo: int, hi: int) -> None:
    while lo < hi:
        palette[lo], palette[hi] = palette[hi], palette[lo]
        lo += 1
        hi -= 1
