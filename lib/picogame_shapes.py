"""Simple art made in code. Each function returns a PAL8 Bitmap whose index 0 is clear."""

import math
from array import array

import picogame as pg

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    Point = tuple[float, float]


def rect(w: int, h: int, color: int) -> pg.Bitmap:
    return _bm(_filled(b"\1", w * h), w, h, color)


def circle(d: int, color: int) -> pg.Bitmap:
    return _disc(d, color, 0)


def ring(d: int, color: int, thickness: int = 2) -> pg.Bitmap:
    return _disc(d, color, 5 * d - 1 - 10 * thickness)


def from_mask(mask: "Sequence[str]", color: int) -> pg.Bitmap:
    """One string a row; #, X and 1 are set."""
    w = max(len(row) for row in mask)
    data = bytearray(w * len(mask))
    for y, row in enumerate(mask):
        for x, char in enumerate(row):
            data[y * w + x] = char in "#X1"
    return _bm(data, w, len(mask), color)


def atlas(frames_data: "Sequence[Sequence[int]]", w: int, h: int, color: int) -> pg.Bitmap:
    """One frame for each row-major sequence of w * h values; non-zero is set."""
    frames = len(frames_data)
    data = bytearray(w * frames * h)
    for frame, pixels in enumerate(frames_data):
        for y in range(h):
            start = (y * frames + frame) * w
            for x in range(w):
                if pixels[y * w + x]:
                    data[start + x] = 1
    return _bm(data, w, h, color, frames)


def color_frames(w: int, h: int, colors: "Sequence[int]") -> pg.Bitmap:
    """Frame i is solid colors[i]."""
    return _solid_frames(w, h, colors, 1)


def tileset_colors(w: int, h: int, colors: "Sequence[int]") -> pg.Bitmap:
    """Frame 0 is clear, and frame i is solid colors[i - 1]."""
    return _solid_frames(w, h, colors, 0)


def poly_frames(
    size: int, points: "Sequence[Point]", nframes: int, color: int, fill: bool = True
) -> pg.Bitmap:
    """A polygon around the centre, turned clockwise in `nframes` equal steps."""
    data = bytearray(size * nframes * size)
    half = size / 2
    for frame in range(nframes):
        angle = 2 * math.pi * frame / nframes
        cos, sin = math.cos(angle), math.sin(angle)
        corners = [(half + x * cos - y * sin, half + x * sin + y * cos) for x, y in points]
        edges = [(corners[i - 1], corners[i]) for i in range(len(corners))]
        for y, left, right in _inside(edges, size) if fill else _outline(edges):
            if 0 <= y < size:
                start = (y * nframes + frame) * size
                for x in range(max(left, 0), min(right + 1, size)):
                    data[start + x] = 1
    return _bm(data, size, size, color, nframes)


def _bm(
    data: "bytes | bytearray",
    w: int,
    h: int,
    color: int,
    frames: int = 1,
    stride: "int | None" = None,
    transparent: "int | None" = 0,
) -> pg.Bitmap:
    """Wrap a buffer of 0 and 1. Published games call this, so its name and arguments stay."""
    return pg.Bitmap(
        data,
        w,
        h,
        format=pg.PAL8,
        palette=array("H", (0, color)),
        frames=frames,
        stride=stride or 0,
        transparent=transparent,
    )


def _filled(row: bytes, count: int) -> bytearray:
    """bytearray(row * count) without a second copy in RAM."""
    data = bytearray(len(row) * count)
    view = memoryview(data)
    done = min(len(row), len(data))
    view[:done] = row[:done]
    while done < len(data):
        more = min(done, len(data) - done)
        view[done : done + more] = view[:more]
        done += more
    return data


def _disc(d: int, color: int, hole: int) -> pg.Bitmap:
    """Distances, the radius `hole` among them, are in tenths of a pixel."""
    data = bytearray(d * d)
    inner, outer = hole * hole, (5 * d - 1) ** 2
    squares = [(10 * i - 5 * (d - 1)) ** 2 for i in range(d)]
    for y in range(d):
        for x in range(d):
            data[y * d + x] = inner <= squares[x] + squares[y] <= outer
    return _bm(data, d, d, color)


def _solid_frames(w: int, h: int, colors: "Sequence[int]", first: int) -> pg.Bitmap:
    palette = array("H", [0] + list(colors))
    row = b"".join(bytes((index,)) * w for index in range(first, len(palette)))
    frames = len(palette) - first
    return pg.Bitmap(
        _filled(row, h), w, h, format=pg.PAL8, palette=palette, frames=frames, transparent=0
    )


def _inside(edges: "list[tuple[Point, Point]]", size: int) -> "Iterator[tuple[int, int, int]]":
    """The spans (y, left, right) inside a polygon, by the even-odd rule."""
    for y in range(size):
        crossings = [
            x0 + (y - y0) * (x1 - x0) / (y1 - y0)
            for (x0, y0), (x1, y1) in edges
            if (y0 <= y) != (y1 <= y)
        ]
        crossings.sort()
        for i in range(1, len(crossings), 2):
            yield y, int(crossings[i - 1]), int(crossings[i])


def _outline(edges: "list[tuple[Point, Point]]") -> "Iterator[tuple[int, int, int]]":
    """The pixels of a polygon's edges, each as a span."""
    for start, end in edges:
        x0, y0 = int(start[0]), int(start[1])
        dx, dy = int(end[0]) - x0, int(end[1]) - y0
        steps = max(abs(dx), abs(dy), 1)
        for i in range(steps + 1):
            x = x0 + (2 * i * dx + steps) // (2 * steps)
            yield y0 + (2 * i * dy + steps) // (2 * steps), x, x
