"""Named runs of frames and named parts of them, and their form in an asset."""

from collections.abc import Mapping, Sequence
from math import gcd
from typing import NamedTuple

_FINEST_STEP_MS = 10
_MAX_REPEATS = 1000


class Tag(NamedTuple):
    frames: tuple[int, ...]
    loop: bool = True


Box = tuple[int, int, int, int]  # x, y, width, height


class Slice(NamedTuple):
    """A named part of a frame. Its pivot and its nine-patch centre count from its corner."""

    box: Box
    pivot: tuple[int, int] | None = None
    center: Box | None = None


Slices = Mapping[str, tuple[Slice | None, ...]]  # one for each frame


def slice_tables(slices: Slices) -> dict[str, dict[str, tuple[tuple[int, ...] | None, ...]]]:
    """Those of SLICES, PIVOTS and CENTERS that have something in them."""
    tables: dict[str, dict[str, tuple[tuple[int, ...] | None, ...]]] = {}
    for field, table in enumerate(("SLICES", "PIVOTS", "CENTERS")):
        for name, frames in slices.items():
            values = tuple(part[field] if part else None for part in frames)
            if any(values):
                tables.setdefault(table, {})[name] = values
    return tables


def timed(tag: Tag, durations: Sequence[int]) -> tuple[tuple[int, ...], float, bool]:
    """(frames, fps, loop). An animation has one rate, so a longer frame is listed more often."""
    shown = [durations[frame] for frame in tag.frames]
    step = max(gcd(*shown), _FINEST_STEP_MS, max(shown) // _MAX_REPEATS)
    frames = tuple(
        frame for frame in tag.frames for _ in range(max(1, round(durations[frame] / step)))
    )
    return frames, round(1000 / step, 3) if 1000 % step else 1000 // step, tag.loop
