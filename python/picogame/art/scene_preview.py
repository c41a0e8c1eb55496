"""Draws levels with the engine."""

from typing import Any

import numpy as np

import picogame as pg
from picogame.art.level import FLIP_X, FLIP_Y, TRANSPOSE
from picogame.art.picture import Bytes, check_size
from picogame.art.preview import draw, engine_bitmap
from picogame.art.scene import Part, Scene

_GAP = 8


def world_preview(scenes: list[Scene]) -> Bytes:
    """The levels, one under another."""
    width = max(scene.level.area[2] for scene in scenes)
    check_size("the preview", width, sum(scene.level.area[3] + _GAP for scene in scenes) - _GAP)
    pictures = map(_level_preview, scenes)
    return np.vstack([np.pad(p, ((0, _GAP), (0, width - p.shape[1]), (0, 0))) for p in pictures])[
        :-_GAP
    ]


def _level_preview(scene: Scene) -> Bytes:
    """Every layer is where it is when the view is at 0, 0."""
    bitmaps = {art: engine_bitmap(art.bitmap) for art in scene.arts()}
    shown: list[tuple[int, Any]] = [
        (part.layer, _layer(part, bitmaps[part.art]))
        for part in scene.parts
        if part.drawn and part.layer is not None
    ]
    for index, thing, art, alpha, _ in scene.things:
        if art and thing.sprite and thing.visible:
            sprite = pg.Sprite(bitmaps[art], round(thing.sprite.x), round(thing.sprite.y))
            sprite.anchor, sprite.angle = thing.sprite.anchor, thing.sprite.angle
            sprite.alpha = alpha
            shown.append((index, sprite))
    shown.sort(key=lambda entry: scene.depths[entry[0]].z)
    left, top, width, height = scene.level.area
    layers = [layer for index, layer in shown if scene.level.layers[index].visible]
    return draw(layers, width, height, left, top)


def _layer(part: Part, bitmap: pg.Bitmap) -> pg.Sprite | pg.Tilemap:
    if part.cells is None:
        return pg.Sprite(bitmap, part.x, part.y)
    rows, cols = part.cells.shape
    tilemap = pg.Tilemap(bitmap, cols, rows, repeat_x=part.repeat[0], repeat_y=part.repeat[1])
    tilemap.move(part.x, part.y)
    tilemap.load(part.cells.tobytes())
    if part.turns is not None:
        for row, col in np.argwhere(part.turns).tolist():
            x, y, both = (bool(part.turns[row, col] & bit) for bit in (FLIP_X, FLIP_Y, TRANSPOSE))
            tile = int(part.cells[row, col])
            tilemap.set_tile(col, row, tile, flip_x=x, flip_y=y, transpose=both)
    return tilemap
