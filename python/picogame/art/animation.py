"""Named runs of frames, and their form for picogame_anim."""

from collections.abc import Sequence
from math import gcd
from typing import NamedTuple

_FINEST_STEP_MS = 10
_MAX_REPEATS = 1000


class Tag(NamedTuple):
    frames: tuple[int, ...]
    loop: bool = True


def timed(tag: Tag, durations: Sequence[int]) -> tuple[tuple[int, ...], float, bool]:
    """(frames, fps, loop). An animation has one rate, so a longer frame is listed more often."""
    shown = [durations[frame] for frame in tag.frames]
    step = max(gcd(*shown), _FINEST_STEP_MS, max(shown) // _MAX_REPEATS)
    frames = tuple(
        frame for frame in tag.frames for _ in range(max(1, round(durations[frame] / step)))
    )
    return frames, round(1000 / step, 3) if 1000 % step else 1000 // step, tag.loop
