"""How the readers of maps get at the pictures that a map names."""

import os
from contextlib import suppress
from pathlib import Path

from picogame.art.errors import ArtError
from picogame.art.job import Job
from picogame.art.level import Tile
from picogame.art.options import Options
from picogame.art.picture import MAX_PIXELS, Bytes
from picogame.files import folded


class Sources:
    def __init__(self, job: Job, options: Options) -> None:
        self.warn, self.left_out = job.warn, job.left_out
        self._job = job
        self._options = options
        self._images: dict[object, Bytes] = {}
        self._scaled_pixels = 0

    def image(self, path: Path, clear: tuple[int, int, int] | None = None) -> Bytes:
        """The file's first frame, read once for all levels."""
        if (path, clear) not in self._images:
            picture = self._job.image(path, self._options)
            self._images[path, clear] = (picture.without_color(clear) if clear else picture).rgba[0]
        return self._images[path, clear]

    def counted(self, tile: Tile) -> Tile:
        """For a picture of a size that the map gives: a few numbers can ask for much memory."""
        self._scaled_pixels += tile.frames.size // 4
        if self._scaled_pixels > MAX_PIXELS:
            raise ArtError(f"the map's pictures are too large: the limit is {MAX_PIXELS:,} pixels")
        return tile


def beside(folder: Path, name: str) -> Path:
    """Windows and macOS, where the map may come from, find a name in any case."""
    path = exact = folder / name.replace("\\", "/")
    if not os.path.exists(exact):
        path = folder
        for part in Path(name.replace("\\", "/")).parts:
            with suppress(OSError):
                part = min((n for n in os.listdir(path) if folded(n) == folded(part)), default=part)
            path /= part
    return path if os.path.exists(path) else exact
