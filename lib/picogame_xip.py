"""Uses a file's art where it lies in flash. Where that is impossible, it is read into RAM."""

import sys
from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    Band = tuple[int, int, Any]


def _finder() -> "Any":
    import picogame_flash

    sys.modules.pop("picogame_flash", None)  # it is needed only for a moment
    return picogame_flash


try:
    from storage import map_file as _map_file
except ImportError:
    _map_file = None

_flash = _finder().chip()
XIP = bool(_map_file or _flash)


def views(path: str) -> "tuple[Any, ...] | None":
    """Read-only memoryviews that together hold the file, or None."""
    if not XIP:
        return None
    try:
        with open(path, "rb") as file:
            if _map_file:
                return tuple(_map_file(file))
            from binascii import crc32

            size = checksum = 0
            while chunk := file.read(512):
                size, checksum = size + len(chunk), crc32(chunk, checksum)
    except (OSError, NotImplementedError):
        return None
    whole = _finder().find(path, size, checksum, _flash)
    return (whole,) if whole else None


def one(path: str, offset: int = 0, size: "int | None" = None) -> "Any":
    """A part of the file, by default all from `offset`, as one buffer."""
    if size is None:
        with open(path, "rb") as file:
            size = file.seek(0, 2) - offset
    return rows(path, size, 1, offset)[0][2] if size else b""


def rows(
    path: str, row_bytes: int, nrows: int, offset: int = 0, max_ram: "int | None" = None
) -> "list[Band]":
    """(top, row count, buffer) for each band. Only rows that are not in one piece are copied."""
    return _bands(views(path), path, row_bytes, nrows, offset, max_ram)


def rows_buf(pieces: "Sequence[Band]", row_bytes: int, top: int, n: int) -> "Any":
    """Some rows of those bands as one buffer, which is a copy if they are in several."""
    parts = [
        memoryview(data)[max(top - first, 0) * row_bytes : min(top + n - first, count) * row_bytes]
        for first, count, data in pieces
        if first < top + n and top < first + count
    ]
    if sum(map(len, parts)) != n * row_bytes:
        raise ValueError("the bands lack some of rows %d to %d" % (top, top + n - 1))
    if len(parts) == 1:
        return parts[0]
    joined, at = bytearray(n * row_bytes), 0
    for part in parts:
        memoryview(joined)[at : at + len(part)][:] = part
        at += len(part)
    return joined


def bitmaps(
    pg: "Any",
    path: str,
    width: int,
    height: int,
    pal: "Any",
    stride: "int | None" = None,
    frames: int = 1,
    transparent: "int | None" = None,
    fmt: "int | None" = None,
    offset: int = 0,
    max_ram: "int | None" = None,
) -> "list[tuple[int, Any, Any]]":
    """(top, Bitmap, buffer) for each band of a picture."""
    fmt = pg.PAL8 if fmt is None else fmt
    stride = stride or width * frames
    bits = (16, 8, 0, 0, 4, 1)[fmt]
    look = {"format": fmt, "palette": _palette(pal), "transparent": transparent}
    return [
        (top, pg.Bitmap(data, width, count, frames=frames, stride=stride, **look), data)
        for top, count, data in rows(path, (stride * bits + 7) // 8, height, offset, max_ram)
    ]


def sheet(
    pg: "Any",
    path: str,
    w: int,
    h: int,
    frames: int,
    pal: "Any",
    transparent: "int | None" = None,
    offset: int = 0,
    max_ram: "int | None" = None,
) -> "Any":
    """Like a StreamSheet, which it is if the file cannot be mapped. Show what use() returns."""
    pieces = views(path)
    if pieces and frames > 0:
        try:
            bands = _bands(pieces, path, w * h, frames, offset, max_ram)
            return _Sheet(pg, bands, w, h, frames, _palette(pal), transparent)
        except MemoryError:
            pass
    from picogame_stream import StreamSheet

    return StreamSheet(pg, path, w, h, frames, pal, transparent, offset)


class _Sheet:
    def __init__(
        self, pg: "Any", bands: "list[Band]", w: int, h: int, frames: int, pal: "Any", key: "Any"
    ) -> None:
        self.frames = frames
        look = {"format": pg.PAL8, "palette": pal, "transparent": key}
        self._all = [pg.Bitmap(rows_buf(bands, w * h, i, 1), w, h, **look) for i in range(frames)]
        self.bitmap = self._all[0]

    def use(self, i: int) -> "Any":
        self.bitmap = self._all[i % self.frames]
        return self.bitmap

    def close(self) -> None:
        """It holds no file open."""


def _palette(colors: "Any") -> "Any":
    return array("H", colors) if isinstance(colors, (list, tuple)) else colors


def _bands(
    pieces: "Any", path: str, row_bytes: int, nrows: int, offset: int, max_ram: "int | None"
) -> "list[Band]":
    bands: "list[Band]" = []
    top, start = 0, -offset  # of the next band, and of the next piece from the first row
    for piece in pieces or ():
        first, end = max(-(-start // row_bytes), 0), min((start + len(piece)) // row_bytes, nrows)
        if first < end:
            if top < first:
                bands.append((top, first - top, None))
            data = piece[first * row_bytes - start : end * row_bytes - start]
            bands.append((first, end - first, data))
            top = end
        start += len(piece)
    if top < nrows:
        bands.append((top, nrows - top, None))
    copied = row_bytes * sum(count for _, count, data in bands if data is None)
    if max_ram is not None and copied > max_ram:
        raise MemoryError("%d bytes of %s cannot be used in flash" % (copied, path))
    with open(path, "rb") as file:
        if file.seek(0, 2) < offset + nrows * row_bytes or row_bytes < 0:
            raise OSError("%s is too short" % path)
        for i, (top, count, data) in enumerate(bands):
            if data is None:
                bands[i] = top, count, bytearray(count * row_bytes)
                file.seek(offset + top * row_bytes)
                file.readinto(bands[i][2])
    return bands
