"""How the readers of maps get at the pictures that a map names."""

from pathlib import Path

from picogame.art.job import Job
from picogame.art.options import Options
from picogame.art.picture import Bytes


class Sources:
    def __init__(self, job: Job, options: Options) -> None:
        self.warn, self.left_out = job.warn, job.left_out
        self._job = job
        self._options = options
        self._images: dict[object, Bytes] = {}

    def image(self, path: Path, clear: tuple[int, int, int] | None = None) -> Bytes:
        """The file's first frame, read once for all levels."""
        if (path, clear) not in self._images:
            picture = self._job.image(path, self._options)
            self._images[path, clear] = (picture.without_color(clear) if clear else picture).rgba[0]
        return self._images[path, clear]


def beside(folder: Path, name: str) -> Path:
    return folder / name.replace("\\", "/")
