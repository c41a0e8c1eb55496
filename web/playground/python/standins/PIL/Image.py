"""Pictures as NumPy arrays. PNG files are decoded by PyPNG."""

import io
import struct
import warnings
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, BinaryIO, NoReturn

import numpy as np
from numpy.typing import NDArray

from PIL import UnidentifiedImageError, on_the_desktop_only

_MOST_PIXELS = 1024 * 1024  # which take some seconds, and more than any board's RAM
_OF_THE_PIXELS = b"IHDR", b"PLTE", b"tRNS", b"IDAT"

Resampling = Enum("Resampling", "NEAREST")
Quantize = Enum("Quantize", "MAXCOVERAGE")
Dither = Enum("Dither", "NONE FLOYDSTEINBERG")


class DecompressionBombWarning(RuntimeWarning):
    pass


class DecompressionBombError(Exception):
    pass


@dataclass
class Image:
    mode: str  # P, L or RGBA
    pixels: NDArray[np.uint8]
    info: dict[str, Any] = field(default_factory=dict)
    palette: list[int] = field(default_factory=list)  # RGBA
    format = "PNG"

    def __array__(self, *how: object, **more: object) -> NDArray[np.uint8]:
        return self.pixels

    @property
    def width(self) -> int:
        return int(self.pixels.shape[1])

    @property
    def height(self) -> int:
        return len(self.pixels)

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def apply_transparency(self) -> None:
        """The palette has it already."""

    def getpalette(self, mode: str) -> list[int]:
        return self.palette

    def convert(self, mode: str) -> "Image":
        assert mode == self.mode
        return self

    def crop(self, box: tuple[int, int, int, int]) -> "Image":
        left, top, right, bottom = box
        return Image(self.mode, self.pixels[top:bottom, left:right])

    def resize(self, size: tuple[int, int], how: Resampling) -> "Image":
        def nearest(old: int, new: int) -> NDArray[np.intp]:
            """Pillow adds step by step, and so rounds in its own way."""
            return np.cumsum([old / new / 2, *[old / new] * (new - 1)]).astype(np.intp)

        columns, rows = map(nearest, self.size, size)
        return Image(self.mode, self.pixels[rows][:, columns])

    def alpha_composite(self, over: "Image", at: tuple[int, int]) -> None:
        from picogame.art.blending import paint  # which imports this package

        under = self.pixels[at[1] :, at[0] :][: over.height, : over.width]
        paint(under, over.pixels, 255, "normal")

    def quantize(self, *how: object, **more: object) -> NoReturn:
        raise on_the_desktop_only(
            "reduce a picture's colours (draw with fewer, or take its options out of assets.toml)"
        )

    putpalette = quantize


def new(mode: str, size: tuple[int, int]) -> Image:
    return Image(mode, np.zeros((size[1], size[0], 4), np.uint8))


def fromarray(rgba: NDArray[np.uint8]) -> Image:
    return Image("RGBA", rgba)


def open(file: BinaryIO, formats: object = None) -> Image:
    import png  # type: ignore[import-not-found]

    data = file.read()
    if data.startswith((b"GIF8", b"BM", b"\xff\xd8")):
        raise on_the_desktop_only("read a picture that is not a PNG")
    if not data.startswith(png.signature):
        raise UnidentifiedImageError
    try:
        with warnings.catch_warnings(action="ignore"):
            chunks = list(_chunks(png.Reader(bytes=data)))
            plain = io.BytesIO()  # PyPNG refuses odd notes that viewers pass over
            png.write_chunks(
                plain, [*(c for c in chunks if c[0] in _OF_THE_PIXELS), (b"IEND", b"")]
            )
            return _decoded(png.Reader(bytes=plain.getvalue()), dict(chunks))
    except (png.Error, zlib.error) as error:
        raise OSError(" ".join(map(str, error.args)).rstrip(".")) from error


def _chunks(reader: Any) -> Iterator[tuple[bytes, bytes]]:
    while (chunk := reader.chunk(lenient=True))[0] != b"IEND":
        yield chunk


def _decoded(reader: Any, chunks: dict[bytes, bytes]) -> Image:
    width, height, rows, facts = reader.read()
    if width * height > _MOST_PIXELS:
        raise on_the_desktop_only(f"read {width}x{height} pixels (its limit is {_MOST_PIXELS:,})")
    if b"acTL" in chunks and struct.unpack(">I", chunks[b"acTL"][:4])[0] > 1:
        raise on_the_desktop_only("read an animated PNG (save its frames side by side)")
    depth, key = facts["bitdepth"], facts.get("transparent")
    samples = np.stack([np.asarray(next(rows)) for _ in range(height)]).reshape(height, width, -1)
    if reader.colormap:
        palette = [level for color in reader.palette(alpha="force") for level in color]
        return Image("P", samples[..., 0], palette=palette)
    is_grey = facts["greyscale"]
    if is_grey and not facts["alpha"] and depth <= 8:
        levels = samples[..., 0] * np.uint8(255 // ((1 << depth) - 1))
        return Image("L", levels, {"transparency": key[0]} if key else {})
    levels = (samples >> depth - 8).astype(np.uint8)
    rgba = np.full((height, width, 4), 255, np.uint8)
    rgba[..., :3] = levels[..., : 1 if is_grey else 3]
    if facts["alpha"]:
        rgba[..., 3] = levels[..., -1]
    elif key:
        rgba[(samples == key).all(axis=-1), 3] = 0
    is_keyed_apart = depth == 16 and not facts["alpha"]  # the desktop does not turn these
    return Image("RGBA", rgba, {} if is_keyed_apart else {"exif": chunks.get(b"eXIf", b"")})
