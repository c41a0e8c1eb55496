"""Draws a conversion's result with the engine."""

from array import array
from collections.abc import Sequence
from io import BytesIO
from itertools import product
from typing import Any

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

import picogame as pg
from picogame.art.bitmap import Bitmap
from picogame.art.colors import BLACK, WHITE, Colors, to_rgb
from picogame.art.picture import Bytes, check_size
from picogame.art.progress import track

_BLOCK = 1024


def bitmap_preview(bitmap: Bitmap) -> Bytes:
    """The frames side by side."""
    frames = []
    for number in track(range(bitmap.frames), "Drawing"):
        pixels = bitmap.pixels[number : number + 1]
        frame = Bitmap(bitmap.format, pixels, bitmap.palette, bitmap.transparent)
        frames.append(draw([pg.Sprite(engine_bitmap(frame))], bitmap.width, bitmap.height))
    return np.concatenate(frames, axis=1)


def engine_bitmap(bitmap: Bitmap) -> pg.Bitmap:
    return pg.Bitmap(
        bitmap.data,
        bitmap.width,
        bitmap.height,
        format=bitmap.format.code,
        palette=array("H", bitmap.palette) if bitmap.palette else None,
        frames=bitmap.frames,
        transparent=bitmap.transparent,
    )


def draw(layers: Sequence[Any], width: int, height: int, left: int = 0, top: int = 0) -> Bytes:
    """That area of the layers as RGBA. A pixel is clear if the background shows through it."""
    check_size("the preview", width, height)
    block_width, block_height = min(width, _BLOCK), min(height, _BLOCK)
    buffer = bytearray(2 * block_width * block_height)
    block = np.frombuffer(buffer, ">u2").reshape(block_height, block_width)
    target = pg.Framebuffer(buffer, block_width, block_height)
    scenes = [pg.Scene(target, background=background) for background in (BLACK, WHITE)]
    for scene in scenes:
        scene.add_all(layers)

    def colors(scene: pg.Scene, x: int, y: int) -> Colors:
        scene.set_view(-left - x, -top - y)
        scene.invalidate()
        scene.refresh()
        return block[: height - y, : width - x].astype(np.int32)

    rgba = np.empty((height, width, 4), np.uint8)
    corners = list(product(range(0, width, _BLOCK), range(0, height, _BLOCK)))
    for x, y in track(corners, "Drawing") if len(corners) > 1 else corners:
        on_black, on_white = (colors(scene, x, y) for scene in scenes)
        opacity = (on_black == on_white) * np.uint8(255)
        rgba[y : y + _BLOCK, x : x + _BLOCK] = np.dstack([to_rgb(on_black), opacity])
    return rgba


def png(rgba: Bytes, comment: str) -> bytes:
    file, notes = BytesIO(), PngInfo()
    notes.add_text("Comment", comment)
    Image.fromarray(rgba).save(file, "PNG", compress_level=3, pnginfo=notes)
    return file.getvalue()
