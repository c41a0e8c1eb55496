"""A sprite sheet that stays in a file, with one frame in RAM."""

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from picogame import Bitmap


class StreamSheet:
    """The file holds PAL8 frames of w * h bytes, one after another from `offset`."""

    def __init__(
        self,
        pg: "Any",
        path: str,
        w: int,
        h: int,
        frames: int,
        palette: "Sequence[int]",
        transparent: "int | None" = None,
        offset: int = 0,
    ) -> None:
        if frames <= 0:
            raise ValueError("a sheet needs at least one frame")
        if isinstance(palette, (list, tuple)):
            palette = array("H", palette)
        self.frames = frames
        self._pixels = bytearray(w * h)
        self.bitmap: "Bitmap" = pg.Bitmap(
            self._pixels, w, h, format=pg.PAL8, palette=palette, transparent=transparent
        )
        self._loaded, self._offset = -1, offset
        self._file = open(path, "rb")  # noqa: SIM115 (open until close())
        try:
            self.use(0)
        except OSError:
            self.close()
            raise

    def use(self, i: int) -> "Bitmap":
        """Load frame i into the bitmap. Sprites that show it then need touch()."""
        i %= self.frames
        if i != self._loaded:
            self._loaded = -1
            self._file.seek(self._offset + i * len(self._pixels))
            if self._file.readinto(self._pixels) != len(self._pixels):
                raise OSError("the sheet's file ends inside frame %d" % i)
            self._loaded = i
        return self.bitmap

    def close(self) -> None:
        self._file.close()
