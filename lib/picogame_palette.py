"""Palette effects, in place. They show after sprite.touch() or scene.invalidate()."""

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import MutableSequence, Sequence

_ONE = 1 << 22  # channels are mixed as ints with 22 bits of fraction: floats are slow on a board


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
    share = 0 if t < 0 else _ONE if t > 1 else int(t * _ONE)
    keep = _ONE - share
    # 63 makes up for the rounding of `share`, so that a whole result does not come out one less.
    red = ((target >> 3 & 31) * share + 63) << 3
    green = _green(target) * share + 63
    blue = (target >> 8 & 31) * share + 63
    for i in range(min(len(palette), len(base))):
        if i != skip:
            color = base[i]
            g = (color << 3 & 56 | color >> 13) * keep + green
            palette[i] = (
                (color & 0xF8) * keep + red >> 22 & 0xF8
                | g >> 25
                | g >> 9 & 0xE000
                | (color >> 8 & 31) * keep + blue >> 14 & 0x1F00
            )


def blend(start: int, end: int, t: float) -> int:
    """The colour t of the way from start to end, each channel rounded down."""
    one = [start & 0xFFFF]
    fade(one, one, t, end)
    return one[0]


def gradient(palette: "MutableSequence[int]", first: int, last: int) -> None:
    """Fill a palette with even steps between two colours."""
    steps = len(palette) - 1 or 1
    red = (first >> 3 & 31) << 22
    green = _green(first) << 22
    blue = (first >> 8 & 31) << 22
    # The steps are rounded up, for the same reason as in fade().
    red_step = -((red - ((last >> 3 & 31) << 22)) // steps)
    green_step = -((green - (_green(last) << 22)) // steps)
    blue_step = -((blue - ((last >> 8 & 31) << 22)) // steps)
    for i in range(len(palette)):
        palette[i] = red >> 19 & 0xF8 | green >> 25 | green >> 9 & 0xE000 | blue >> 14 & 0x1F00
        red += red_step
        green += green_step
        blue += blue_step


def _green(color: int) -> int:
    return color << 3 & 56 | color >> 13 & 7


def _reverse(palette: "MutableSequence[int]", lo: int, hi: int) -> None:
    while lo < hi:
        palette[lo], palette[hi] = palette[hi], palette[lo]
        lo += 1
        hi -= 1
