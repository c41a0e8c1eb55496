"""Writes levels as the SCENE that picogame_level reads."""

import json
from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from picogame.art.animation import Tag, timed
from picogame.art.level import Layer
from picogame.art.model import File, Later
from picogame.art.python_module import Module
from picogame.art.scene import Part, Placed, Scene
from picogame.art.scene_art import Art
from picogame.assets.target import MAPPED_FROM, Target

_VERSION = 2
_TILEMAP_BYTES = 600  # besides its cells
_SPRITE_BYTES = 112  # with its place in the scene

Store = Callable[[bytes], object]


class _Stores(NamedTuple):
    """Each keeps a block, and returns what the library will find it by."""

    pixels: Store
    cells: Store
    small: Store


def write_level(module: Module, scene: Scene) -> None:
    """The module has it all, and gives the large blocks when they are asked for."""
    _write(
        module, [scene], _level(scene, _Stores(lambda data: Later(data, maps=True), Later, bytes))
    )


def write_world(module: Module, scenes: list[Scene], target: Target) -> None:
    """A file beside the module has it all, so that only one level is in RAM."""
    blocks: dict[bytes, tuple[int, int]] = {}
    end = 0

    def store(data: bytes) -> tuple[int, int]:
        nonlocal end
        if data not in blocks:
            blocks[data] = end, len(data)
            end += len(data)
        return blocks[data]

    mapped: dict[bytes, int] = {}

    def pixels(data: bytes) -> object:
        if target.maps_files and len(data) >= MAPPED_FROM:
            return mapped.setdefault(data, len(mapped))
        return store(data)

    stores = _Stores(pixels, store, store)
    texts = [
        json.dumps(_level(scene, stores), separators=(",", ":"), ensure_ascii=False)
        for scene in scenes
    ]
    levels = tuple(
        (scene.level.name, *store(text.encode(errors="replace")))
        for scene, text in zip(scenes, texts, strict=True)
    )
    file = File(".dat", b"".join(blocks))
    in_ram = ([art.bitmap.data for art in scene.arts()] for scene in scenes)
    sizes = [sum(len(data) for data in each if data not in mapped) for each in in_ram]
    most = max(*sizes, *(size for _, _, size in levels))  # a level's text is read there first
    baked = {"bg": scenes[0].background, "levels": levels, "file": file, "most": most}
    _write(module, scenes, baked | {"mapped": tuple(Later(data, maps=True) for data in mapped)})


def _write(module: Module, scenes: list[Scene], baked: dict[str, Any]) -> None:
    """Deploy reads "needs", to refuse on the original engine what that cannot show."""
    needs = set()
    for scene in scenes:
        for part in scene.parts:
            if part.layer is not None and scene.level.layers[part.layer].parallax != (1, 1):
                needs.add("parallax")
            needs |= {f"repeat_{axis}" for axis, on in zip("xy", part.repeat, strict=True) if on}
    module.version = _VERSION
    module.constants(SCENE={"version": _VERSION, "needs": tuple(sorted(needs)), **baked})
    module.ram = max(map(_ram, scenes))


def _ram(scene: Scene) -> int:
    pixels = sum(art.bitmap.size for art in scene.arts())
    objects = _TILEMAP_BYTES * len(scene.parts) + _SPRITE_BYTES * scene.sprite_count()
    return pixels + scene.cell_count() + objects


def _level(scene: Scene, stores: _Stores) -> dict[str, Any]:
    level = scene.level
    arts = {art: number for number, art in enumerate(scene.arts())}
    models: dict[str, tuple[int, tuple[Any, ...]]] = {}
    objects: list[int] = []
    for placed in scene.things:
        model = _model(placed, arts)
        number = models.setdefault(ascii(model), (len(models), model))[0]
        objects += number, placed.thing.id, *placed.thing.shape.bounds()[:2]
    solid, platforms = scene.tables()
    return {
        "bg": scene.background,
        "about": (level.name, level.kind, level.data, level.area, level.origin),
        "neighbours": tuple(scene.neighbours()),
        "assets": tuple(_art(art, stores) for art in arts),
        "layers": tuple(map(_layer, level.layers, scene.depths)),
        "parts": tuple(_part(part, arts[part.art], stores.cells) for part in scene.parts),
        "walls": (scene.main, scene.walls, stores.small(solid), stores.small(platforms)),
        "models": tuple(model for _, model in models.values()),
        "objects": tuple(objects),
    }


def _art(art: Art, stores: _Stores) -> tuple[Any, ...]:
    bitmap = art.bitmap
    index, kinds = art.kinds()
    return (
        art.key,
        stores.pixels(bitmap.data),
        bitmap.width,
        bitmap.height,
        bitmap.format.code,
        stores.small(np.array(bitmap.palette, "<u2").tobytes()),
        bitmap.frames,
        bitmap.transparent,
        stores.small(index),
        tuple(kinds),
    )


def _layer(layer: Layer, depth: tuple[int, bool]) -> tuple[Any, ...]:
    groups = tuple(group.name for group in layer.groups)
    parallax = None if layer.parallax == (1, 1) else layer.parallax
    return layer.name, layer.kind, layer.data, groups, layer.visible, parallax, *depth


def _part(part: Part, art: int, store: Store) -> tuple[Any, ...]:
    head = part.layer, art, part.x, part.y, part.drawn
    if part.cells is None:
        return *head, None
    rows, cols = part.cells.shape
    turns = None
    if part.turns is not None:  # three bytes for each turned cell: its place, and the turn on top
        places = np.flatnonzero(part.turns)
        records = places | part.turns.ravel()[places].astype(np.intp) << 21
        turns = store(records.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3].tobytes())
    timelines = defaultdict(list)  # tiles that keep the same time change together
    for tile in part.animated():
        durations, frames = part.art.animations[tile]
        timelines[durations].append((tile, frames))
    animations = tuple((durations, tuple(tiles)) for durations, tiles in timelines.items())
    return *head, (cols, rows, store(part.cells.tobytes()), turns, *part.repeat, animations)


def _model(placed: Placed, arts: dict[Art, int]) -> tuple[Any, ...]:
    """All of an object but its id and place, so that like objects share it."""
    thing, shape = placed.thing, placed.thing.shape
    x, y, width, height = shape.bounds()
    points = () if shape.is_upright() else tuple((px - x, py - y) for px, py in shape.rounded())
    sprite = None
    if placed.art and thing.sprite:
        _, left, top, anchor, angle, _ = thing.sprite
        run = placed.art.animations.get(0)
        plays = run and timed(Tag(run.frames), run.durations)
        place = round(left) - x, round(top) - y
        sprite = arts[placed.art], *place, anchor, angle, placed.alpha, plays, thing.is_plain
    facts = width, height, thing.data, shape.form, points, thing.visible
    return thing.name, thing.kind, placed.layer, sprite, placed.cells, *facts
