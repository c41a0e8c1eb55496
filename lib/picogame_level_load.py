"""Fills a Level from a SCENE of format 2. Nothing that it makes keeps this module in RAM."""

import gc
import sys
from array import array

import picogame_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def enter(view: "Any", level: "Any") -> None:
    source, number = _find(view, level) if isinstance(level, str) else (level, 0)
    if source.get("version") != 2:
        raise ValueError("go() needs a scene of format 2: convert the map again")
    _leave(view)
    view._source = source
    if "file" not in source:
        view.levels = [source["about"][0]]
        _build(view, source, lambda block: block() if callable(block) else block)
        return
    import json

    view.levels = [entry[0] for entry in source["levels"]]
    with open(source["file"], "rb") as file:

        def read(block: "Any") -> "Any":
            if isinstance(block, int):  # pixels that can stay in flash
                return source["mapped"][block]()
            file.seek(block[0])
            return file.read(block[1])

        if file.seek(0, 2) != sum(source["levels"][-1][1:]):
            raise ValueError("%s is of another version of the map" % source["file"])
        _build(view, json.loads(read(source["levels"][number][1:])), read)


def _find(view: "Any", name: str) -> "tuple[Any, int]":
    stem = name.split("/")[-1].rsplit(".", 1)[0]  # a door may name a file
    for known in name, stem:
        if known in view.levels:
            return view._source, view.levels.index(known)
    if "file" in view._source:
        raise KeyError("there is no level %r" % name)
    was_there = stem in sys.modules
    source = __import__(stem).SCENE
    if not was_there:
        del sys.modules[stem]  # so that it goes when its level does
    return source, 0


def _leave(view: "Any") -> None:
    view.scene.remove(view._group)
    view._clear()
    view.walls = view._clock = view._marks = None
    view.layers, view._layers = {}, []
    view._drawn = []  # (layer, part)
    view._models = view._objects = ()  # each object is four numbers: its model, id, x and y
    view._sprites = []  # for each object, if any has one
    view._things = {}  # the objects that were asked for, by their numbers; None once removed
    view._found = {}


def _build(view: "Any", baked: "dict[str, Any]", read: "Any") -> None:
    keys = [fields[0] for fields in baked["assets"]]
    view._arts = {key: art for key, art in view._arts.items() if key in keys}
    gc.collect()  # the last level's blocks, before this one's are found a place
    for key, pixels, w, h, form, palette, frames, clear, index, kinds in baked["assets"]:
        if key not in view._arts:
            colors = array("H", bytes(read(palette))) or None
            bitmap = view._pg.Bitmap(
                read(pixels), w, h, format=form, palette=colors, frames=frames, transparent=clear
            )
            view._arts[key] = view.Art(bitmap, kinds, read(index))
    arts = [view._arts[key] for key in keys]
    if hasattr(view._pg, "Group"):
        view.scene.background = baked["bg"]
    elif baked["bg"] != view._bg:
        _cover(view, baked["bg"])
    view.name, view.kind, data, view.area, view.origin = baked["about"]
    view.data = dict(data)
    view.world = view.area[2], view.area[3]
    view.neighbours = baked["neighbours"]
    view._layers = [view.Layer(fields) for fields in baked["layers"]]
    parts = [_part(view, read, arts, fields) for fields in baked["parts"]]
    main, walls, solid, platforms = baked["walls"]
    view.tilemap, view.walls = parts[main], parts[walls]
    tileset = arts[baked["parts"][main][1]].bitmap
    view.tile_size = tileset.width, tileset.height
    view.solid, view.platforms = read(solid), read(platforms)
    view._models, view._objects = baked["models"], baked["objects"]
    if any(model[3] for model in view._models):
        view._sprites = [_sprite(view, arts, at) for at in range(0, len(view._objects), 4)]
    for layer in view._layers:
        view.layers[layer.name] = layer
        view.named.setdefault(layer.name, layer.parts[0] if layer.parts else layer)


def _cover(view: "Any", color: int) -> None:
    """Where a Scene keeps its first background, a grid of one flat tile lies over that."""
    w, h = picogame_game.size(view.scene.display)
    tile = view._pg.Bitmap(bytes((color & 255, color >> 8)) * 256, 16, 16)
    grid = view._pg.Tilemap(tile, w // 16 + 1, h // 16 + 1)
    view.scene.add(grid, z=-32768, group=view._group, fixed=True)


def _part(view: "Any", read: "Any", arts: "Any", fields: "Any") -> "Any":
    index, art, x, y, drawn, grid = fields
    part = _tilemap(view, read, arts[art], grid) if grid else view._pg.Sprite(arts[art].bitmap)
    part.move(x, y)
    if index is not None:
        layer = view._layers[index]
        layer.parts.append(part)
        if drawn:
            view._drawn.append((layer, part))
            if layer.visible:
                view._place(layer, part)
    return part


def _tilemap(view: "Any", read: "Any", art: "Any", grid: "Any") -> "Any":
    cols, rows, cells, turns, repeat_x, repeat_y, animations = grid
    bitmap, cells = art.bitmap, bytes(read(cells))
    # Options are passed only when they are used, as the original engine has none of them.
    options = {"repeat_x": repeat_x, "repeat_y": repeat_y} if repeat_x or repeat_y else {}
    try:
        tilemap = view._pg.Tilemap(bitmap, cols, rows, cells=cells, **options)
    except TypeError:
        tilemap = view._pg.Tilemap(bitmap, cols, rows, **options)
        for i, tile in enumerate(cells):
            if tile:
                tilemap.set_tile(i % cols, i // cols, tile)
    turns = read(turns) if turns else b""
    for at in range(0, len(turns), 3):
        top = turns[at + 2]
        i = turns[at] | turns[at + 1] << 8 | (top & 31) << 16
        x, y, both = top & 32 > 0, top & 64 > 0, top > 127
        tilemap.set_tile(i % cols, i // cols, cells[i], flip_x=x, flip_y=y, transpose=both)
    view._maps.append((tilemap, bitmap.width, bitmap.height, repeat_x, repeat_y, art))
    if animations and hasattr(tilemap, "set_frame"):
        from picogame_tile_clock import TileClock

        view._clock = view._clock or TileClock()
        view._clock.add(tilemap, animations)
    return tilemap


def _sprite(view: "Any", arts: "Any", at: int) -> "Any":
    model, number, x, y = view._objects[at : at + 4]
    name, kind, layer, look, _, _, _, data, _, _, visible = view._models[model]
    if not look:
        return None
    art, dx, dy, anchor, angle, alpha, plays, is_plain = look
    layer = view._layers[layer]
    sprite = view._pg.Sprite(arts[art].bitmap, x + dx, y + dy)
    sprite.anchor = anchor[0], anchor[1]
    sprite.angle = angle
    if alpha < 255 and hasattr(sprite, "alpha"):
        sprite.alpha = alpha
    sprite.visible = visible = visible and layer.visible
    view._place(layer, sprite)
    if plays:
        from picogame_anim import AnimatedSprite

        view.anims.append(AnimatedSprite(sprite, {"all": plays}))
        view.anims[-1].play("all")
    if visible and is_plain:
        view.groups.setdefault(kind, []).append(sprite)
    elif visible and (name or kind or data):
        sprite.data = dict(data) if kind or data else None
        if kind:
            sprite.data.setdefault("class", kind)
        name = name or kind or "sprite"
        view.named["%s_%d" % (name, number) if name in view.named else name] = sprite
    return sprite
