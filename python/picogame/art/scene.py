"""A scene for picogame_scene, gathered layer by layer."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from picogame.art.animation import Tag, timed
from picogame.art.bitmap import MAX_FRAMES, Bitmap, Format, encode
from picogame.art.colors import CLEAR, panel_colors
from picogame.art.errors import ArtError, Warn
from picogame.art.options import Options
from picogame.art.picture import MAX_PIXELS, MAX_SIDE, Bytes, Picture
from picogame.art.tiled_grid import Grid, Kind


class _Tileset:
    """Tiles for one Bitmap. Tile 0 is empty."""

    def __init__(self, name: str, like: Bytes, max_colors: int) -> None:
        self.name = name
        self.kinds = [Kind(np.zeros_like(like), {})]
        self._max_colors = max_colors
        self._colors = {CLEAR}
        self._numbers: dict[object, int] = {}

    def add(self, kinds: list[Kind]) -> list[int] | None:
        """The tile numbers of `kinds`, or None if they do not all fit."""
        if kinds[0].rgba.shape != self.kinds[0].rgba.shape:
            return None
        colors = panel_colors(np.stack([kind.rgba for kind in kinds]))
        keys = [(c.tobytes(), *kind.flags.items()) for c, kind in zip(colors, kinds, strict=True)]
        new = {key: kind for key, kind in zip(keys, kinds, strict=True) if key not in self._numbers}
        all_colors = self._colors.union(np.unique(colors).tolist())
        room = min(MAX_FRAMES, MAX_SIDE // colors.shape[2]) - len(self.kinds)
        is_first = len(self.kinds) == len(kinds) == 1  # then `encode` reduces its colours
        if len(new) > room or (len(all_colors) > self._max_colors and not is_first):
            return None
        self._colors = all_colors
        for key, kind in new.items():
            self._numbers[key] = len(self.kinds)
            self.kinds.append(kind)
        return [self._numbers[key] for key in keys]

    def flags(self) -> dict[str, bytes]:
        names = sorted({name for kind in self.kinds for name in kind.flags})
        return {name: bytes(kind.flags.get(name, 0) for kind in self.kinds) for name in names}


@dataclass
class Scene:
    options: Options
    warn: Warn
    area: tuple[int, int, int, int] = (0, 0, 0, 0)  # width, height, left, top
    background: int = 0
    layers: list[tuple[Any, ...]] = field(default_factory=list)
    zones: list[tuple[Any, ...]] = field(default_factory=list)
    points: dict[str, tuple[int, int]] = field(default_factory=dict)
    point_data: dict[str, dict[str, Any]] = field(default_factory=dict)
    bitmaps: dict[str, Bitmap] = field(default_factory=dict)
    _pixel_count: int = 0
    _anims: dict[str, Any] = field(default_factory=dict)
    _tilesets: list[_Tileset] = field(default_factory=list)

    def add_bitmap(self, frames: Bytes, durations: tuple[int, ...] = ()) -> str:
        """Returns the asset's id. With `durations` it has the animation "all"."""
        if len(frames) > MAX_FRAMES or len(frames) * frames.shape[2] > MAX_SIDE:
            raise ArtError(f"an animation of {len(frames)} frames does not fit a Bitmap")
        self._pixel_count += frames[..., 0].size
        if self._pixel_count > MAX_PIXELS:
            raise ArtError(f"the map's pictures are too large: the limit is {MAX_PIXELS:,} pixels")
        name = f"picture{len(self.bitmaps)}"
        self.bitmaps[name] = encode(Picture(frames), self.options, self.warn)
        if durations:
            self._anims[name] = {"all": timed(Tag(tuple(range(len(frames)))), durations)}
        return name

    def add_grid(self, grid: Grid, x: int, y: int, options: dict[str, Any]) -> int:
        """Returns how many tilemaps it took: one for each tileset that holds some of its tiles."""
        places = self._place(grid.kinds)
        for tileset, numbers in places.items():
            cells = numbers[grid.cells]
            self.add_tilemap(tileset.name, cells, grid.orient * (cells > 0), x, y, options)
        return len(places)

    def add_tilemap(
        self, asset: str, cells: Bytes, orient: Bytes, x: int, y: int, options: dict[str, Any]
    ) -> None:
        rows, cols = cells.shape
        layer = ("tilemap", asset, cols, rows, x, y, cells.tobytes())
        self.layers.append(trimmed(layer, orient.tobytes() if orient.any() else None, options))

    def _place(self, kinds: list[Kind]) -> dict[_Tileset, Bytes]:
        """For each tileset used, its number for every kind of cell."""
        for tileset in self._tilesets:
            if numbers := tileset.add(kinds):
                return {tileset: np.array([0, *numbers], np.uint8)}
        places: dict[_Tileset, Bytes] = {}
        for index, kind in enumerate(kinds, start=1):
            numbers = self._tilesets[-1].add([kind]) if places else None
            if not numbers:
                max_colors = CLEAR + 1 if self.options.colors else Format.PAL8.colors
                tileset = _Tileset(f"tiles{len(self._tilesets)}", kind.rgba, max_colors)
                self._tilesets.append(tileset)
                places[tileset] = np.zeros(len(kinds) + 1, np.uint8)
                numbers = tileset.add([kind])
            if not numbers:
                raise ArtError(f"a tile {kind.rgba.shape[1]} pixels wide does not fit a Bitmap")
            places[self._tilesets[-1]][index] = numbers[0]
        return places

    def finish(self) -> dict[str, Any]:
        """The SCENE dictionary."""
        for tileset in self._tilesets:
            frames = np.stack([kind.rgba for kind in tileset.kinds])
            self.bitmaps[tileset.name] = encode(Picture(frames), self.options, self.warn)
        assets = {
            name: ("pal8", b.data.hex(), b.width, b.height, b.frames, b.transparent, (*b.palette,))
            for name, b in self.bitmaps.items()
        }
        optional = {
            "tileprops": {t.name: flags for t in self._tilesets if (flags := t.flags())},
            "anims": self._anims,
            "zones": self.zones,
            "points": self.points,
            "pdata": self.point_data,
        }
        given = {key: value for key, value in optional.items() if value}
        return {"bg": self.background, "assets": assets, "layers": self.layers, **given}

    def cost(self) -> tuple[int, int]:
        """Bytes of flash, and of RAM, where the module and the engine each hold a copy."""
        bitmaps = self.bitmaps.values()
        grids = sum(len(item) for layer in self.layers for item in layer if isinstance(item, bytes))
        stored = grids + sum(bitmap.size + len(bitmap.data) for bitmap in bitmaps)  # hex is double
        return stored, stored + grids + sum(bitmap.size for bitmap in bitmaps)


def trimmed(required: tuple[Any, ...], *optional: object) -> tuple[Any, ...]:
    """A layer without its unused last items, which older loaders may not know."""
    items = list(optional)
    while items and not items[-1]:
        items.pop()
    return (*required, *items)
