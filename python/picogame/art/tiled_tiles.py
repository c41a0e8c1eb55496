"""The pictures and properties of a Tiled map's tiles, by global id."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import ImageColor

from picogame.art.errors import ArtError
from picogame.art.picture import Bytes, Picture
from picogame.art.sheet import tile_grid
from picogame.art.tiled_file import Node, beside, read_document

FLIP_H, FLIP_V, FLIP_D = 1 << 31, 1 << 30, 1 << 29
ID_MASK = (1 << 28) - 1


class Tile(NamedTuple):
    rgba: Bytes
    node: Node  # its class, properties and animation
    tileset: Node

    @property
    def offset(self) -> tuple[int, int]:
        offset = self.tileset.get("tileoffset", {})
        return offset.get("x", 0), offset.get("y", 0)


@dataclass
class _Tileset:
    first_gid: int
    node: Node
    folder: Path
    tiles: dict[int, Node]


class Tiles:
    def __init__(self, document: Node, folder: Path, read_image: Callable[[Path], Picture]) -> None:
        self._read_image = read_image
        self._images: dict[tuple[Path, str | None], Bytes] = {}
        self._first_gids: dict[Path, int] = {}
        self._tilesets: list[_Tileset] = []
        for entry in sorted(document.get("tilesets", ()), key=lambda entry: entry["firstgid"]):
            self._add(entry, folder, entry["firstgid"])

    def _add(self, entry: Node, folder: Path, first_gid: int) -> None:
        if "source" in entry:
            path = beside(folder, entry["source"])
            self._first_gids[path.resolve()] = first_gid
            entry, folder = read_document(path), path.parent
        tiles = {tile["id"]: tile for tile in entry.get("tiles", ())}
        self._tilesets.append(_Tileset(first_gid, entry, folder, tiles))

    def from_template(self, gid: int, tileset: Node, folder: Path) -> int:
        """The map's id for a tile that a template names by an id of its own."""
        path = beside(folder, tileset["source"]).resolve()
        if path not in self._first_gids:
            past_all = self._tilesets[-1].first_gid + (1 << 20) if self._tilesets else 1
            self._add(tileset, folder, past_all)
        return gid - int(tileset["firstgid"]) + self._first_gids[path]

    def image(self, node: Node, folder: Path) -> Bytes:
        """The picture that a tileset, tile or image layer names."""
        key = path, clear = beside(folder, node["image"]), node.get("transparentcolor")
        if key not in self._images:
            picture = self._read_image(path)
            if clear:
                red, green, blue, _ = tiled_color(clear)
                picture = picture.without_color((red, green, blue))
            self._images[key] = picture.rgba[0]
        return self._images[key]

    def __getitem__(self, gid: int) -> Tile:
        """The tile, turned as the flags in `gid` say."""
        tileset = self._tileset(gid)
        number = (gid & ID_MASK) - tileset.first_gid
        node = tileset.tiles.get(number, {})
        shown = node["animation"][0]["tileid"] if node.get("animation") else number
        return Tile(_turned(self._pixels(tileset, shown), gid), node, tileset.node)

    def animation(self, gid: int) -> list[tuple[Bytes, int]]:
        """The tile's frames and their milliseconds; empty if it stands still."""
        return [
            (_turned(self._pixels(self._tileset(gid), frame["tileid"]), gid), frame["duration"])
            for frame in self[gid].node.get("animation", ())
        ]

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


def tiled_color(text: str) -> tuple[int, int, int, int]:
    """RGBA from Tiled's #RRGGBB or #AARRGGBB."""
    digits = text.removeprefix("#")
    red, green, blue, *alpha = ImageColor.getrgb(f"#{digits[-6:]}{digits[:-6]}")
    return red, green, blue, alpha[0] if alpha else 255


def _turned(rgba: Bytes, gid: int) -> Bytes:
    if gid & FLIP_D:
        rgba = rgba.swapaxes(0, 1)
    return rgba[:: -1 if gid & FLIP_V else 1, :: -1 if gid & FLIP_H else 1]
