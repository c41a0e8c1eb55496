"""Simple art made in code. Each function returns a PAL8 Bitmap whose index 0 is clear."""

from array import array

import picogame as pg

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Point = tuple[float, float]


def rect(w: int, h: int, color: int) -> pg.Bitmap:
    return _bm(_filled(b"\1", w * h), w, h, color)


def circle(d: int, color: int) -> pg.Bitmap:
    return _disc(d, color, 0)


def ring(d: int, color: int, thickness: int = 2) -> pg.Bitmap:
    return _disc(d, color, 5 * d - 1 - 10 * thickness)


def from_mask(mask: "Sequence[str]", color: "int | dict[str, int]") -> pg.Bitmap:
    """One string a row. #, X and 1 are set, unless `color` gives each character its own."""
    return masks([list(mask)], color)


def masks(mask_list: "Sequence[Sequence[str]]", color: "int | dict[str, int]") -> pg.Bitmap:
    """A frame for each mask, as large as the largest."""
    if not mask_list:
        raise ValueError("masks() needs at least one mask")
    if any(isinstance(mask, str) for mask in mask_list):
        raise TypeError("masks() takes a list of masks, and each is a list of strings")
    if isinstance(color, dict):
        chars = sorted(color)  # MicroPython's dicts keep no order
        indices = {char: at + 1 for at, char in enumerate(chars)}
        palette = [0] + [color[char] for char in chars]
    else:
        indices, palette = {"#": 1, "X": 1, "1": 1}, [0, color]
    frames, h = len(mask_list), max(map(len, mask_list))
    w = max(len(row) for mask in mask_list for row in mask)
    data = bytearray(w * frames * h)
    for frame, mask in enumerate(mask_list):
        for y, row in enumerate(mask):
            for at, char in enumerate(row, (y * frames + frame) * w):
                data[at] = indices.get(char, 0)
    return _frames(data, w, h, palette, frames)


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


def tileset_colors(w: int, h: int, colors: "Sequence[int]", gap: int = 0) -> pg.Bitmap:
    """Frame 0 is clear, and frame i is colors[i - 1], less `gap` right columns and bottom rows."""
    return _solid_frames(w, h, colors, 0, gap)


def poly_frames(
    size: int, points: "Sequence[Point]", nframes: int, color: int, fill: bool = True
) -> pg.Bitmap:
    """A polygon around the centre, turned clockwise in `nframes` equal steps."""
    import picogame_polygon

    data = picogame_polygon.turned(size, points, nframes, fill)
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


def _solid_frames(w: int, h: int, colors: "Sequence[int]", first: int, gap: int = 0) -> pg.Bitmap:
    palette, gap = [0] + list(colors), max(min(gap, w, h), 0)
    row = b"".join(bytes((i,)) * (w - gap) + bytes(gap) for i in range(first, len(palette)))
    data = _filled(row, h)
    data[len(row) * (h - gap) :] = bytes(len(row) * gap)
    return _frames(data, w, h, palette, len(palette) - first)


def _frames(data: bytearray, w: int, h: int, colors: "list[int]", frames: int) -> pg.Bitmap:
    palette = array("H", colors)
    return pg.Bitmap(data, w, h, format=pg.PAL8, palette=palette, frames=frames, transparent=0)
