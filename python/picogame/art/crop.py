"""Takes one part out of a shared sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from picogame.art.animation import Box, Slice
from picogame.art.errors import ArtError
from picogame.art.options import numbers, option
from picogame.art.picture import Bytes, Picture, check_size


@dataclass(frozen=True)
class Region:
    region: Box | None = option(
        None, numbers(4, 0, "0,32,64,16"), "Take only this part of the picture.", "X,Y,W,H"
    )

    def of(self, picture: Picture) -> Picture:
        if self.region is None:
            return picture
        x, y, width, height = self.region
        frames, rows, columns = picture.rgba.shape[:3]
        if x + width > columns or y + height > rows:
            raise ArtError(f"--region runs outside the {columns}x{rows} picture")
        return cropped(picture, [self.region] * frames)


def cropped(picture: Picture, boxes: Sequence[Box]) -> Picture:
    """One box of each frame, with the slices that reach into it."""
    width, height = (max(box[side] for box in boxes) for side in (2, 3))
    check_size("the chosen part", width, height, len(boxes))

    def crop(pixels: Bytes) -> Bytes:
        palette = picture.palette
        blank = palette[:, 3].argmin() if palette is not None and pixels.ndim == 3 else 0
        result = np.full((len(boxes), height, width, *pixels.shape[3:]), blank, np.uint8)
        for frame, (x, y, w, h) in enumerate(boxes):
            part = pixels[frame, max(y, 0) : max(y + h, 0), max(x, 0) : max(x + w, 0)]
            result[frame, max(-y, 0) :, max(-x, 0) :][: len(part), : part.shape[1]] = part
        return result

    slices = {name: tuple(map(_within, parts, boxes)) for name, parts in picture.slices.items()}
    return replace(picture.rearranged(crop), slices={n: p for n, p in slices.items() if any(p)})


def _within(part: Slice | None, box: Box) -> Slice | None:
    if part is None:
        return None
    x, y, width, height = part.box
    x, y = x - box[0], y - box[1]
    if -width < x < box[2] and -height < y < box[3] and min(box[2:]) > 0:
        return part._replace(box=(x, y, width, height))
    return None
