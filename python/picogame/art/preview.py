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
from picogame.art.scene import Scene

_BLOCK = 1024


def bitmap_preview(bitmap: Bitmap) -> Bytes:
    """The frames side by side."""
    frames = []
    for number in track(range(bitmap.frames), "Drawing"):
        pixels = bitmap.pixels[number : number + 1]
        frame = Bitmap(bitmap.format, pixels, bitmap.palette, bitmap.transparent)
        frames.append(draw([pg.Sprite(_engine_bitmap(frame))], bitmap.width, bitmap.height))
    return np.concatenate(frames, axis=1)


def scene_preview(scene: Scene) -> Bytes:
    """The whole map, with every layer where it is when the view is at 0, 0."""
    bitmaps = {name: _engine_bitmap(bitmap) for name, bitmap in scene.bitmaps.items()}
    layers: list[Any] = []
    for kind, asset, *items in scene.layers:
        if kind == "tilemap":
            layers.append(_tilemap(bitmaps[asset], *items))
        elif kind == "group":
            layers += [_sprite(bitmaps[asset], place, items[1:3]) for place in items[3]]
        else:
            layers.append(_sprite(bitmaps[asset], items[1:3], items[3:5], *items[8:]))
    return draw(layers, *scene.area)


def _tilemap(tileset: pg.Bitmap, cols: int, rows: int, *items: Any) -> pg.Tilemap:
    fields: Sequence[Any] = (*items, None, None)
    x, y, cells, orient, options = fields[:5]
    repeats: dict[str, Any] = {key: True for key in options or () if key.startswith("repeat")}
    tilemap = pg.Tilemap(tileset, cols, rows, **repeats)
    tilemap.move(x, y)
    tilemap.load(cells)
    for i, bits in enumerate(orient or ()):
        if bits:
            flips = {"flip_x": bits & 1 > 0, "flip_y": bits & 2 > 0, "transpose": bits & 4 > 0}
            tilemap.set_tile(i % cols, i // cols, cells[i], **flips)
    return tilemap


def _sprite(
    bitmap: pg.Bitmap, place: Sequence[int], anchor: Sequence[float], angle: int = 0
) -> pg.Sprite:
    sprite = pg.Sprite(bitmap, place[0], place[1])
    sprite.anchor = anchor[0], anchor[1]
    sprite.angle = angle
    return sprite


def _engine_bitmap(bitmap: Bitmap) -> pg.Bitmap:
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
