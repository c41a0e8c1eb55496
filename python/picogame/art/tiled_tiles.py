"""The tiles of a Tiled map, by global id, and the shapes of its objects."""

import cmath
import math
from bisect import bisect_right
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from picogame.art.errors import ArtError
from picogame.art.level import FLIP_X, FLIP_Y, TRANSPOSE, Shape, Size, Stamp, Tile
from picogame.art.map_sources import Sources, beside
from picogame.art.picture import Bytes, check_size
from picogame.art.sheet import tile_grid
from picogame.art.tiled_classes import Classes
from picogame.art.tiled_file import Node, class_name, color, read_document, tile_nodes

ID_MASK = (1 << 28) - 1
_FLIP_H, _FLIP_V, _FLIP_D = 1 << 31, 1 << 30, 1 << 29


@dataclass
class _Tileset:
    first_gid: int
    node: Node
    folder: Path
    tiles: dict[int, Node]


class Tiles:
    def __init__(self, document: Node, folder: Path, sources: Sources, classes: Classes) -> None:
        self._sources = sources
        self._classes = classes
        self._first_gids: dict[Path, int] = {}
        self._tilesets: list[_Tileset] = []
        self._tiles: dict[int, Tile] = {}
        for entry in sorted(document.get("tilesets", ()), key=lambda entry: entry["firstgid"]):
            self._add(entry, folder, entry["firstgid"])

    def _add(self, entry: Node, folder: Path, first_gid: int) -> None:
        if "source" in entry:
            path = beside(folder, entry["source"])
            self._first_gids[path.resolve()] = first_gid
            entry, folder = read_document(path), path.parent
        self._tilesets.append(_Tileset(first_gid, entry, folder, tile_nodes(entry)))

    def from_template(self, gid: int, tileset: Node, folder: Path) -> int:
        """The map's id for a tile that a template names by an id of its own."""
        path = beside(folder, tileset["source"]).resolve()
        if path not in self._first_gids:
            past_all = self._tilesets[-1].first_gid + (1 << 20) if self._tilesets else 1
            self._add(tileset, folder, past_all)
        return gid - int(tileset["firstgid"]) + self._first_gids[path]

    def image(self, node: Node, folder: Path) -> Bytes:
        """The picture that a tileset, tile or image layer names."""
        clear = node.get("transparentcolor")
        return self._sources.image(
            beside(folder, node["image"]), color(clear)[:3] if clear else None
        )

    def nodes(self, gid: int) -> tuple[Node, Node]:
        """What the files say of the tile's tileset, and of the tile."""
        tileset = self._tileset(gid)
        return tileset.node, tileset.tiles.get((gid & ID_MASK) - tileset.first_gid, {})

    def offset(self, gid: int) -> tuple[int, int]:
        offset = self._tileset(gid).node.get("tileoffset", {})
        return offset.get("x", 0), offset.get("y", 0)

    def __getitem__(self, gid: int) -> Tile:
        """The tile, not turned."""
        gid &= ID_MASK
        if gid not in self._tiles:
            self._tiles[gid] = self._read(gid)
        return self._tiles[gid]

    def fitted(self, gid: int, width: float, height: float) -> Tile:
        """The tile, turned, at the size that it takes in such a box."""
        tile = self[gid].turned(turn(gid))
        if self._tileset(gid).node.get("fillmode") == "preserve-aspect-fit":
            scale = min(width / tile.size[0], height / tile.size[1])
            width, height = tile.size[0] * scale, tile.size[1] * scale
        return self._sources.counted(tile.scaled(width, height))

    def stamp(self, gid: int, cell: Size) -> Stamp:
        """A tile stands in the bottom left corner of its cell, unless it is scaled to fit."""
        tile, (x, y) = self[gid], self.offset(gid)
        width, height = tile.size[:: -1 if gid & _FLIP_D else 1]
        if self._tileset(gid).node.get("tilerendersize") != "grid" or (width, height) == cell:
            return Stamp(tile, turn(gid), x, y + cell[1] - height)
        tile = self.fitted(gid, *cell)
        x = round(x * tile.size[0] / width) + (cell[0] - tile.size[0]) // 2
        return Stamp(tile, 0, x, round(y * tile.size[1] / height) + (cell[1] - tile.size[1]) // 2)

    def _read(self, gid: int) -> Tile:
        tileset = self._tileset(gid)
        node = self.nodes(gid)[1]
        steps = [(step["tileid"], step["duration"]) for step in node.get("animation", ())]
        if steps and steps[0][1] <= 0:  # Tiled stops at a frame that takes no time
            steps = steps[:1]
        elif any(duration <= 0 for _, duration in steps):
            self._sources.left_out("frames of 0 ms, at which Tiled stops an animation")
            steps = [step for step in steps if step[1] > 0]
        numbers = [number for number, _ in steps] or [gid - tileset.first_gid]
        frames = _on_one_canvas([self._pixels(tileset, number) for number in numbers])
        kind = class_name(node)
        data = self._classes.data(tileset.node.get("class", ""), tileset.node)
        data |= ({"class": kind} if kind else {}) | self._classes.data(kind, node)
        group = node.get("objectgroup")
        objects = group.get("objects", ()) if isinstance(group, dict) else ()
        shapes = (
            outline(each).moved(each.get("x", 0), each.get("y", 0), spin(each)) for each in objects
        )
        durations = tuple(round(duration) for _, duration in steps) if len(steps) > 1 else ()
        return Tile(frames, durations, data, tuple(shapes))

    def _tileset(self, gid: int) -> _Tileset:
        place = bisect_right(self._tilesets, gid & ID_MASK, key=lambda tileset: tileset.first_gid)
        if not place:
            raise ArtError(f"the map uses tile {gid & ID_MASK}, which is in no tileset")
        return self._tilesets[place - 1]

    def _pixels(self, tileset: _Tileset, number: int) -> Bytes:
        node = tileset.node
        if node.get("image"):
            size = node["tilewidth"], node["tileheight"]
            sheet = self.image(node, tileset.folder)
            grid = tile_grid(sheet, size, node.get("margin", 0), node.get("spacing", 0))
            if 0 <= number < grid.shape[0] * grid.shape[1]:
                return np.asarray(grid[divmod(number, grid.shape[1])])
        elif tile := tileset.tiles.get(number):
            whole = self.image(tile, tileset.folder)[tile.get("y", 0) :, tile.get("x", 0) :]
            return whole[: tile.get("height"), : tile.get("width")]
        raise ArtError(
            f"the map uses tile {number} of {node.get('name')!r}, which has no such tile"
        )


def _on_one_canvas(frames: list[Bytes]) -> Bytes:
    """Frames of unlike sizes share their bottom left corner."""
    height, width = (max(frame.shape[axis] for frame in frames) for axis in (0, 1))
    check_size("a tile", width, height, len(frames))
    canvas = np.zeros((len(frames), height, width, 4), np.uint8)
    for place, frame in zip(canvas, frames, strict=True):
        place[height - frame.shape[0] :, : frame.shape[1]] = frame
    return canvas


def turn(gid: int) -> int:
    """Tiled transposes first and the engine last, which exchanges the two flips."""
    across, down = bool(gid & _FLIP_H), bool(gid & _FLIP_V)
    if gid & _FLIP_D:
        return TRANSPOSE | down * FLIP_X | across * FLIP_Y
    return across * FLIP_X | down * FLIP_Y


def spin(node: Node) -> complex:
    """The factor that turns a point, as x + yj, with the object."""
    return cmath.rect(1, math.radians(node.get("rotation", 0)))


def outline(node: Node) -> Shape:
    """An object's shape, before it is turned and moved."""
    for form in ("polygon", "polyline"):
        if node.get(form):
            return Shape(form, tuple((point["x"], point["y"]) for point in node[form]))
    width, height = node.get("width", 0), node.get("height", 0)
    if not (width or height or node.get("text")):
        return Shape("point", ((0, 0),))
    form = next((form for form in ("ellipse", "capsule", "text") if node.get(form)), "rectangle")
    return Shape.box(0, 0, width, height, form)
