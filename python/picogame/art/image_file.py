"""Reads picture files through Pillow, and corrects what it gets wrong."""

import warnings
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError

from picogame.art.animation import Tag
from picogame.art.aseprite_file import is_aseprite, read_drawing
from picogame.art.drawing import flatten
from picogame.art.errors import ArtError, reading
from picogame.art.gif import gif_frames
from picogame.art.picture import MAX_PIXELS, Bytes, Picture, check_size

_PNG_DEPTH_OFFSET = 24
_BMP_HEADER_OFFSET = 14
_BAND_ROWS = 64


def read_image(path: Path) -> Picture:
    with reading(path, "picture"):
        data = path.read_bytes()
        if is_aseprite(data):  # a map's tileset, of which only the pixels count
            return flatten(read_drawing(path, data, _ignore), (), (), _ignore)
        image = _open(path, data)
        frames = getattr(image, "n_frames", 1)
        check_size(path, *image.size, frames)
        if frames > 1 and image.format in ("GIF", "PNG"):
            return _animation(image, data)
        if image.format == "BMP" and image.mode in ("1", "L"):
            return _grey_bmp(data)
        depth = data[_PNG_DEPTH_OFFSET] if image.format == "PNG" else 8
        if image.mode == "P":
            return _indexed(image)
        if image.mode in ("1", "L") and image.format == "PNG":
            return _grey_png(image, depth)
        if depth == 16 and image.mode in ("I;16", "RGB"):
            return _deep_png(image, data)
        ImageOps.exif_transpose(image, in_place=True)
        return Picture(_rgba(image)[None])


def _ignore(message: str) -> None:
    pass


def _rgba(image: Image.Image) -> Bytes:
    """In bands, because each step from Pillow to NumPy makes a copy."""
    rgba = np.empty((image.height, image.width, 4), np.uint8)
    for top in range(0, image.height, _BAND_ROWS):
        band = image.crop((0, top, image.width, min(top + _BAND_ROWS, image.height)))
        rgba[top : top + _BAND_ROWS] = np.asarray(band.convert("RGBA"))
    return rgba


def _open(path: Path, data: bytes) -> Image.Image:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # ours is lower
            return Image.open(BytesIO(data), formats=("PNG", "BMP", "GIF", "JPEG"))
    except UnidentifiedImageError:
        raise ArtError(f"{path} is not a PNG, BMP, GIF or JPEG picture") from None
    except Image.DecompressionBombError:
        raise ArtError(f"{path} is too large: the limit is {MAX_PIXELS:,} pixels") from None


def _animation(image: Image.Image, data: bytes) -> Picture:
    loop = image.info.get("loop") == 0
    if image.format == "GIF":
        shown = list(gif_frames(data))
    else:
        shown = [
            (np.asarray(frame.convert("RGBA")), round(frame.info["duration"]))
            for frame in ImageSequence.Iterator(image)
            if "duration" in frame.info  # an APNG may start with a still that is not played
        ]
    frames, durations = zip(*shown, strict=True)
    tags = {"all": Tag(tuple(range(len(frames))), loop)}
    return Picture(np.stack(frames), durations=durations, tags=tags)


def _indexed(image: Image.Image) -> Picture:
    indices = np.asarray(image)
    image.apply_transparency()
    palette = np.array(image.getpalette("RGBA"), np.uint8).reshape(-1, 4)
    # Viewers show an index past the palette as black.
    black = np.tile(np.array([0, 0, 0, 255], np.uint8), (int(indices.max()) + 1, 1))
    return Picture.indexed(indices[None], np.concatenate([palette, black[len(palette) :]]))


def _grey_bmp(data: bytes) -> Picture:
    """Pillow drops a grey palette and then assumes the wrong depth, so tint its black."""
    tinted = bytearray(data)
    tinted[_BMP_HEADER_OFFSET + data[_BMP_HEADER_OFFSET]] = 1
    indices, palette = _indexed(Image.open(BytesIO(tinted))).stored("a grey BMP")
    palette[0, :3] = 0
    return Picture.indexed(indices, palette)


def _grey_png(image: Image.Image, depth: int) -> Picture:
    """Pillow scales the samples to 8 bits, but not the key that they are compared with."""
    top = (1 << depth) - 1
    palette = _opaque(np.arange(0, 256, 255 // top, dtype=np.uint8)[:, None])
    if "transparency" in image.info:
        palette[image.info["transparency"] & top, 3] = 0
    return Picture.indexed(np.asarray(image.convert("L"))[None] // (255 // top), palette)


def _deep_png(image: Image.Image, data: bytes) -> Picture:
    """16-bit grey or RGB, whose key must be compared at all 16 bits."""
    if image.mode == "RGB":
        low = Image.open(BytesIO(data))  # Pillow keeps one byte of each sample: ask for the other
        (tile,) = low.tile
        more = tile.args[1:] if isinstance(tile.args, tuple) else ()  # that it is interlaced
        low.tile = [tile._replace(args=("RGB;16L", *more))]
        samples = np.asarray(image).astype(np.uint16) << 8 | np.asarray(low)
    else:
        samples = np.asarray(image)[..., None]
    rgba = _opaque((samples >> 8).astype(np.uint8))
    if "transparency" in image.info:
        rgba[(samples == image.info["transparency"]).all(axis=-1), 3] = 0
    return Picture(rgba[None])


def _opaque(channels: Bytes) -> Bytes:
    rgba = np.full((*channels.shape[:-1], 4), 255, np.uint8)
    rgba[..., :3] = channels
    return rgba
