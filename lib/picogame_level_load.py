"""Fills a Level from a SCENE of format 2. Nothing that it makes keeps this module in RAM."""

import gc
import sys
from array import array

import picogame_game
from picogame_level_parts import make_part, make_sprite

del sys.modules["picogame_level_parts"]  # it goes when this module does

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def enter(view: "Any", source: "Any", number: int) -> None:
    view._source = source
    if "file" not in source:
        view.levels = [source["about"][0]]
        _build(view, source, _given, _given)
        return
    import json

    view.levels = [entry[0] for entry in source["levels"]]
    free = view._reserved if 0 < source.get("most", 0) <= len(view._reserved) else None
    if free:
        view._arts = {}  # their pixels are about to be overwritten
    with open(source["file"], "rb") as file:

        def read(block: "Any") -> "Any":
            if isinstance(block, int):  # pixels that can stay in flash
                return source["mapped"][block]()
            file.seek(block[0])
            return file.read(block[1])

        def read_large(block: "Any") -> "Any":
            nonlocal free
            if free is None or isinstance(block, int):
                return read(block)
            place, free = free[: block[1]], free[block[1] :]
            file.seek(block[0])
            file.readinto(place)
            return place

        if file.seek(0, 2) != sum(source["levels"][-1][1:]):
            raise ValueError("%s is of another version of the map" % source["file"])
        whole = free
        text = read_large(source["levels"][number][1:])
        try:
            baked = json.loads(text)
        except TypeError:  # only a board parses a memoryview
            baked = json.loads(bytes(text))
        free, text = whole, None
        _build(view, baked, read, read_large)
    for model in view._models:
        model[3] = model[3] and True  # its sprite is made, so its look can go


def _given(block: "Any") -> "Any":
    return block() if callable(block) else block


def _build(view: "Any", baked: "dict[str, Any]", read: "Any", read_large: "Any") -> None:
    keys = [fields[0] for fields in baked["assets"]]
    view._arts = {key: art for key, art in view._arts.items() if key in keys}
    gc.collect()  # the last level's blocks, before this one's are found a place
    for key, pixels, w, h, form, palette, frames, clear, index, kinds in baked["assets"]:
        if key not in view._arts:
            colors = array("H", bytes(read(palette))) or None
            pixels = read_large(pixels)
            bitmap = view._pg.Bitmap(
                pixels, w, h, format=form, palette=colors, frames=frames, transparent=clear
            )
            view._arts[key] = view.Art(bitmap, kinds, read(index))
    arts = [view._arts[key] for key in keys]
    if baked["bg"] != view._bg:
        _cover(view, baked["bg"])
    view.name, view.kind, data, view.area, view.origin = baked["about"]
    view.data = dict(data)
    view.world = view.area[2], view.area[3]
    view.neighbours = baked["neighbours"]
    view._layers = [view.Layer(fields) for fields in baked["layers"]]
    parts = [make_part(view, read, arts, fields) for fields in baked["parts"]]
    main, walls, solid, platforms = baked["walls"]
    view.tilemap, view.walls = parts[main], parts[walls]
    tileset = arts[baked["parts"][main][1]].bitmap
    view.tile_size = tileset.width, tileset.height
    view.solid, view.platforms = read(solid), read(platforms)
    view._models, view._objects = baked["models"], baked["objects"]
    if any(model[3] for model in view._models):
        view._sprites = [make_sprite(view, arts, at) for at in range(0, len(view._objects), 4)]
    for layer in view._layers:
        view.layers[layer.name] = layer
        view.named.setdefault(layer.name, layer.parts[0] if layer.parts else layer)


def _cover(view: "Any", color: int) -> None:
    """A Scene keeps its first background, so a grid of one flat tile lies over that."""
    w, h = picogame_game.size(view.scene.display)
    tile = view._pg.Bitmap(bytes((color & 255, color >> 8)) * 256, 16, 16)
    grid = view._pg.Tilemap(tile, w // 16 + 1, h // 16 + 1)
    view.scene.add(grid, z=-32768, group=view._group, fixed=True)
