"""Reads an LDtk project as levels."""

import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from picogame.art.asset import check_map_size
from picogame.art.errors import ArtError, reading
from picogame.art.ldtk_tiles import Tileset, entity_picture
from picogame.art.level import (
    FLIP_X,
    FLIP_Y,
    Data,
    Layer,
    Level,
    Shape,
    Sprite,
    Stamp,
    Stamps,
    Thing,
    Tile,
    Values,
    unique,
)
from picogame.art.map_sources import Sources, beside
from picogame.art.picture import Bytes, check_size
from picogame.art.progress import track
from picogame.art.tiled_file import Node, color, parse_json

_ID_LIMIT = 1 << 30  # a board holds smaller ints without allocating


def read_project(path: Path, sources: Sources) -> list[Level]:
    with reading(path, "LDtk project"):
        return _Project(parse_json(path.read_bytes()), path, sources).levels()


class _Project:
    def __init__(self, document: Node, path: Path, sources: Sources) -> None:
        self._document = document
        self._folder = path.parent
        self._sources = sources
        self._worlds: list[Node] = document.get("worlds") or [document]
        if not any(world["levels"] for world in self._worlds):
            raise ArtError(f"the LDtk project {path.name} has no levels: add one in LDtk")
        defs = document["defs"]
        self._layers = {node["uid"]: node for node in defs["layers"]}
        self._entities = {node["uid"]: node for node in defs.get("entities", ())}
        self._tilesets = {n["uid"]: Tileset(n, path.parent, sources) for n in defs["tilesets"]}
        self._names: dict[object, str] = {}  # of levels, by iid and by uid
        self._ids: dict[str, int] = {}
        self._taken_ids = {0}
        self._pictures: dict[object, Tile] = {}

    def levels(self) -> list[Level]:
        taken: set[str] = set()
        nodes = [node for world in self._worlds for node in world["levels"]]
        for world in self._worlds:
            for node in world["levels"]:
                name = node["identifier"]
                name = f"{world.get('identifier')}/{name}" if name in taken else name
                self._names[node.get("iid")] = self._names[node["uid"]] = unique(name, taken)
        levels = {self._names[n["uid"]]: self._level(n) for n in track(nodes, "Reading levels")}
        for node, level in zip(nodes, levels.values(), strict=True):
            for other in node.get("__neighbours") or ():
                if name := self._names.get(other.get("levelIid") or other["levelUid"]):
                    level.neighbours.append((other["dir"], levels[name]))
        for world in self._worlds:
            row = [levels[self._names[node["uid"]]] for node in world["levels"]]
            _line_up(row, world.get("worldLayout"))
        return list(levels.values())

    def _level(self, node: Node) -> Level:
        if node.get("layerInstances") is None:
            path = beside(self._folder, node["externalRelPath"])
            with reading(path, "LDtk level"):
                node = node | parse_json(path.read_bytes())
        instances = node["layerInstances"][::-1]
        grids = [each["__gridSize"] for each in instances if each["__type"] == "IntGrid"]
        side = min(grids, default=self._document.get("defaultGridSize", 16))
        taken = {each["__identifier"] for each in instances}
        data = self._fields(node, self._document.get("defaultGridSize", 16), 0, 0)
        return Level(
            self._names[node["uid"]],
            (0, 0, node["pxWid"], node["pxHei"]),
            (side, side),
            [*self._background(node, unique("background", taken)), *map(self._layer, instances)],
            color(node.get("__bgColor") or self._document["bgColor"]),
            data=({"depth": node["worldDepth"]} if node.get("worldDepth") else {}) | data,
            origin=(node.get("worldX", 0), node.get("worldY", 0)),
        )

    def _background(self, level: Node, name: str) -> Iterator[Layer]:
        if not level.get("bgRelPath"):
            return
        rgba = self._sources.image(beside(self._folder, level["bgRelPath"]))
        if level["bgPos"] == "Repeat":
            height, width = rgba.shape[:2]
            x = -(round((width - level["pxWid"]) * level["bgPivotX"]) % width)
            y = -(round((height - level["pxHei"]) * level["bgPivotY"]) % height)
            cols, rows = -((x - level["pxWid"]) // width), -((y - level["pxHei"]) // height)
            check_map_size(cols, rows)
            cells = np.ones((rows, cols), np.uint8)
            yield Layer(
                name, x=x, y=y, tiles=_stamps(cells, {1: Tile(rgba[None])}, (width, height))
            )
            return
        place = level["__bgPos"]
        left, top, width, height = map(round, place["cropRect"])
        image = Tile(rgba[None, top : top + max(1, height), left : left + max(1, width)])
        size = (a * b for a, b in zip(place["cropRect"][2:], place["scale"], strict=True))
        x, y = place["topLeftPx"]
        yield Layer(name, x=x, y=y, image=self._sources.counted(image.scaled(*size)))

    def _layer(self, node: Node) -> Layer:
        definition = self._layers[node["layerDefUid"]]
        opacity = node.get("__opacity", 1)
        lag = definition.get("parallaxFactorX", 0), definition.get("parallaxFactorY", 0)
        layer = Layer(
            node["__identifier"],
            visible=node.get("visible", True) and opacity > 0,
            x=node.get("__pxTotalOffsetX", 0),
            y=node.get("__pxTotalOffsetY", 0),
            parallax=(1 - lag[0], 1 - lag[1]),
            opacity=opacity or 1,
        )
        if lag[0] and definition.get("parallaxScaling"):
            self._sources.left_out(f"the parallax scaling of {layer}")
        if node["__type"] == "Entities":
            things = [
                self._thing(each, layer, node["__gridSize"]) for each in node["entityInstances"]
            ]
            return replace(layer, things=things, y_sort=True)
        cell = node["__gridSize"], node["__gridSize"]
        check_size("a map cell", *cell)
        check_map_size(node["__cWid"], node["__cHei"])
        tileset = self._tilesets.get(node.get("__tilesetDefUid"))
        if tileset and (node["gridTiles"] or node["autoLayerTiles"]) and tileset.has_picture():
            layer = replace(layer, tiles=_tiles(node, definition, tileset))
        if node["__type"] != "IntGrid":
            return layer
        kinds = {
            kind.get("value", number): kind
            for number, kind in enumerate(definition["intGridValues"], start=1)
        }
        values = Values(cell, _int_grid(node), _value_data(kinds, definition))
        if not tileset:  # LDtk shows the values' colours
            pixels = {
                n: np.full((1, *cell, 4), color(k["color"]), np.uint8) for n, k in kinds.items()
            }
            tiles = {number: Tile(frames) for number, frames in pixels.items()}
            layer = replace(layer, tiles=_stamps(values.cells, tiles, cell))
        return replace(layer, values=values)

    def _thing(self, node: Node, layer: Layer, grid: int) -> Thing:
        definition = self._entities[node["defUid"]]
        width, height = (node.get(side, definition[side]) for side in ("width", "height"))
        pivot = definition["pivotX"], definition["pivotY"]
        x, y = layer.x + node["px"][0], layer.y + node["px"][1]
        data = self._fields(node, grid, round(layer.x), round(layer.y))
        if tags := definition.get("tags"):
            data.setdefault("tags", tags)
        name = data.get("name", data.get("Name"))
        form = "ellipse" if definition.get("renderMode") == "Ellipse" else "rectangle"
        opacity = definition.get("tileOpacity", 1)
        picture = self._picture(node.get("__tile"), (width, height), definition)
        return Thing(
            self._id(node.get("iid") or f"{len(self._ids)}"),
            name if isinstance(name, str) else "",
            node["__identifier"],
            data,
            Shape.box(x - int(pivot[0] * width), y - int(pivot[1] * height), width, height, form),
            sprite=Sprite(picture, x, y, pivot, 0, opacity) if picture else None,
            is_plain=not data,
        )

    def _picture(self, rect: Node | None, size: tuple[int, int], definition: Node) -> Tile | None:
        tileset = rect and self._tilesets.get(rect["tilesetUid"])
        if not rect or not tileset or not tileset.has_picture():
            return None
        box = _rectangle(rect)
        if (key := (tileset, *box, size, definition["uid"])) not in self._pictures:
            pivot = definition["pivotX"], definition["pivotY"]
            picture = entity_picture(tileset.cut(*box), size, pivot, definition)
            self._pictures[key] = self._sources.counted(picture)
        return self._pictures[key]

    def _id(self, iid: str) -> int:
        """A number for an entity, which stays the same while the project is edited."""
        if iid not in self._ids:
            number = zlib.crc32(iid.encode()) % _ID_LIMIT
            while number in self._taken_ids:
                number = (number + 1) % _ID_LIMIT
            self._taken_ids.add(number)
            self._ids[iid] = number
        return self._ids[iid]

    def _fields(self, node: Node, grid: int, x: int, y: int) -> Data:
        def value(found: Any) -> Any:
            match found:
                case list():
                    return list(map(value, found))
                case {"cx": col, "cy": row}:
                    return [x + col * grid + grid // 2, y + row * grid + grid // 2]
                case {"entityIid": entity, "levelIid": level}:
                    return [self._names.get(level), self._id(entity)]
                case {"tilesetUid": uid}:
                    tileset = self._tilesets.get(uid)
                    return [tileset and tileset.name, *_rectangle(found)]
            return found

        return {f["__identifier"]: value(f["__value"]) for f in node.get("fieldInstances", ())}


def _rectangle(rect: Node) -> tuple[int, int, int, int]:
    x, y, width, height = rect.get("srcRect") or (rect[key] for key in "xywh")
    return x, y, width, height


def _line_up(levels: list[Level], layout: str | None) -> None:
    """A linear world stores neither places nor neighbours."""
    if layout not in ("LinearHorizontal", "LinearVertical"):
        return
    across = layout == "LinearHorizontal"
    for level in levels:
        level.origin, level.neighbours = (0, 0), []
    for before, after in zip(levels, levels[1:], strict=False):
        (x, y), (width, height) = before.origin, before.area[2:]
        after.origin = (x + width, 0) if across else (0, y + height)
        before.neighbours.append(("e" if across else "s", after))
        after.neighbours.append(("w" if across else "n", before))


def _int_grid(node: Node) -> Bytes:
    cells = np.zeros(node["__cHei"] * node["__cWid"], np.intp)
    if node.get("intGridCsv"):
        cells[:] = node["intGridCsv"]
    else:  # before LDtk 0.8
        for entry in node.get("intGrid", ()):
            cells[entry["coordId"]] = entry["v"] + 1
    if cells.min() < 0 or cells.max() > 255:
        raise ArtError(f"layer {node['__identifier']!r} has a value past 255, which no cell holds")
    return cells.astype(np.uint8).reshape(node["__cHei"], node["__cWid"])


def _value_data(kinds: dict[int, Node], definition: Node) -> dict[int, Data]:
    """A value's name is its class, and its group's name a property."""
    groups = {
        group["uid"]: group["identifier"] for group in definition.get("intGridValuesGroups", ())
    }
    data: dict[int, Data] = {number: {} for number in kinds if number <= 255}
    for number, found in data.items():
        if name := kinds[number]["identifier"]:
            found["class"] = name
        if group := groups.get(kinds[number].get("groupUid")):
            found[group] = True
    return data


def _stamps(cells: Bytes, tiles: dict[int, Tile], cell: tuple[int, int]) -> Stamps:
    row, col = np.nonzero(np.isin(cells, list(tiles)))
    used, numbers = np.unique(cells[row, col], return_inverse=True)
    stamps = [Stamp(tiles[number]) for number in used.tolist()]
    return Stamps(cell, cells.shape[1], cells.shape[0], stamps, np.stack([numbers, col, row], 1))


def _tiles(node: Node, definition: Node, tileset: Tileset) -> Stamps:
    side, cols, rows = node["__gridSize"], node["__cWid"], node["__cHei"]
    pivots = definition.get("tilePivotX", 0), definition.get("tilePivotY", 0)
    stamps: dict[Stamp, int] = {}
    placed = []
    for entry in node["gridTiles"] + node["autoLayerTiles"]:
        (x, y), turn = entry["px"], entry["f"] & (FLIP_X | FLIP_Y)
        # A rule may push a tile off the grid, and off the layer.
        col = min(max((x + side // 2) // side, 0), cols - 1)
        row = min(max((y + side // 2) // side, 0), rows - 1)
        x += round((side - tileset.side) * abs(bool(turn & FLIP_X) - pivots[0]))
        y += round((side - tileset.side) * abs(bool(turn & FLIP_Y) - pivots[1]))
        tile = tileset.tile(entry.get("t", -1), entry["src"], entry.get("a", 1))
        stamp = Stamp(tile, turn, x - col * side, y - row * side)
        placed.append((stamps.setdefault(stamp, len(stamps)), col, row))
    return Stamps((side, side), cols, rows, list(stamps), np.array(placed, np.intp))
