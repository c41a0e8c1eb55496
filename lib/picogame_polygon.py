"""For picogame_shapes.poly_frames. It is apart so that a small board can compile each."""

import math

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    Point = tuple[float, float]


def turned(size: int, points: "Sequence[Point]", nframes: int, fill: bool) -> bytearray:
    """The frames side by side, in 0 and 1."""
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
    return data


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
