"""The tiles of an LDtk project, and the pictures of its entities."""

from pathlib import Path

import numpy as np

from picogame.art.errors import ArtError
from picogame.art.level import Data, Point, Size, Tile
from picogame.art.map_sources import Sources, beside
from picogame.art.picture import Bytes, check_size
from picogame.art.tiled_file import Node


class Tileset:
    def __init__(self, node: Node, folder: Path, sources: Sources) -> None:
        self.name: str = node["identifier"]
        self.side: int = node["tileGridSize"]
        self._sources = sources
        self._path = beside(folder, node["relPath"]) if node.get("relPath") else None
        self._tiles: dict[object, Tile] = {}
        self._data: dict[int, Data] = {}
        for tag in node.get("enumTags", ()):
            for number in tag["tileIds"]:
                self._data.setdefault(number, {})[tag["enumValueId"]] = True
        for entry in node.get("customData", ()):
            self._data.setdefault(entry["tileId"], {})["data"] = entry["data"]

    def has_picture(self) -> bool:
        """LDtk's own icons are not in the project."""
        if not self._path:
            self._sources.left_out(f"the tiles of {self.name!r}, which has no picture file")
        return self._path is not None

    def cut(self, x: int, y: int, width: int, height: int) -> Bytes:
        """What lies outside the picture is clear."""
        assert self._path
        if min(x, y) < 0:
            raise ArtError(f"a tile lies outside the tileset {self.name!r}")
        check_size(f"a tile of {self.name!r}", width, height)
        rgba = self._sources.image(self._path)[y : y + height, x : x + width]
        return np.pad(rgba, ((0, height - rgba.shape[0]), (0, width - rgba.shape[1]), (0, 0)))

    def tile(self, number: int, corner: list[int], alpha: float) -> Tile:
        x, y = corner
        if (key := (x, y, alpha)) not in self._tiles:
            frames = self.cut(x, y, self.side, self.side)[None] * (1, 1, 1, min(alpha, 1))
            self._tiles[key] = Tile(
                frames.round().astype(np.uint8), data=self._data.get(number, {})
            )
        return self._tiles[key]


def entity_picture(rgba: Bytes, size: Size, pivot: Point, definition: Node) -> Tile:
    """The tile as LDtk fits it to an entity of that size. It is to be anchored at the pivot."""
    check_size(f"the entity {definition['identifier']!r}", *size)
    tile, (width, height) = Tile(rgba[None]), size
    scales = width / tile.size[0], height / tile.size[1]
    mode = definition.get("tileRenderMode", "Stretch")
    if mode == "Stretch":
        return tile.scaled(width, height)
    if mode in ("Repeat", "NineSlice"):
        borders = definition["nineSliceBorders"] if mode == "NineSlice" else ()
        top, right, bottom, left = borders or (0, 0, 0, 0)
        rows = _repeated(tile.size[1], height, top, bottom)
        return Tile(rgba[np.ix_(rows, _repeated(tile.size[0], width, left, right))][None])
    if mode in ("FitInside", "Cover"):
        scale = min(scales) if mode == "FitInside" else max(scales)
        tile = tile.scaled(tile.size[0] * scale, tile.size[1] * scale)
    if mode == "FullSizeUncropped":
        return tile
    x, y = (round(max(0, tile.size[axis] - size[axis]) * pivot[axis]) for axis in (0, 1))
    return Tile(tile.frames[:, y : y + height, x : x + width])


def _repeated(own: int, length: int, head: int, tail: int) -> list[int]:
    """For each of `length` pixels, which of `own` it shows. The part between the ends repeats."""
    middle = max(1, own - head - tail)
    places = [
        i if i < head else own - length + i if i >= length - tail else head + (i - head) % middle
        for i in range(length)
    ]
    return [min(max(place, 0), own - 1) for place in places]
