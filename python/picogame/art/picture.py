"""Pictures as the artist's editor shows them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from picogame.art.animation import Slices, Tag
from picogame.art.errors import ArtError

Bytes = NDArray[np.uint8]

MAX_SIDE = 65535
MAX_PIXELS = 8192 * 8192
OPAQUE_FROM = 128


@dataclass(frozen=True)
class Picture:
    """Frames of one size. An indexed or grey file also keeps the values that it stores."""

    rgba: Bytes  # frame, y, x, channel
    indices: Bytes | None = None  # frame, y, x
    palette: Bytes | None = None  # index, channel
    durations: tuple[int, ...] = ()  # milliseconds; empty unless animated
    tags: dict[str, Tag] = field(default_factory=dict)
    slices: Slices = field(default_factory=dict)

    @classmethod
    def indexed(cls, indices: Bytes, palette: Bytes) -> "Picture":
        return cls(palette.take(indices, axis=0), indices, palette)

    def rearranged(self, change: Callable[[Bytes], Bytes]) -> "Picture":
        """The picture with the same change made to its colours and to its indices."""
        indices = None if self.indices is None else change(self.indices)
        return replace(self, rgba=change(self.rgba), indices=indices)

    def stored(self, flag: str) -> tuple[Bytes, Bytes]:
        """The indices and the palette, which the option `flag` cannot do without."""
        if self.indices is None or self.palette is None:
            raise ArtError(f"{flag} needs a picture saved with one indexed palette")
        return self.indices, self.palette

    def without_index(self, index: int) -> "Picture":
        indices, palette = self.stored("--transparent-index")
        if not 0 <= index < len(palette):
            raise ArtError(f"--transparent-index {index}: the palette ends at {len(palette) - 1}")
        palette = palette.copy()
        palette[index, 3] = 0
        return replace(self, rgba=palette.take(indices, axis=0), palette=palette)

    def without_color(self, color: tuple[int, int, int]) -> "Picture":
        def cleared(rgba: Bytes) -> Bytes:
            rgba = rgba.copy()
            rgba[(rgba[..., :3] == color).all(axis=-1), 3] = 0
            return rgba

        palette = None if self.palette is None else cleared(self.palette)
        return replace(self, rgba=cleared(self.rgba), palette=palette)


def check_size(subject: object, width: int, height: int, frames: int = 1) -> None:
    """Refuse a picture that is empty or too large, before any memory is spent on it."""
    if min(width, height, frames) < 1:
        raise ArtError(f"{subject} has no pixels")
    if max(width, height) > MAX_SIDE or width * height * frames > MAX_PIXELS:
        size = f"{width}x{height}" + (f" in {frames} frames" if frames > 1 else "")
        raise ArtError(
            f"{subject} is too large at {size}: the limit is {MAX_SIDE} a side "
            f"and {MAX_PIXELS:,} pixels in all"
        )
