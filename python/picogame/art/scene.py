"""Fits a level to the engine: tilemaps and sprites, each at its depth, and one grid of walls."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from picogame.art.bitmap import MAX_FRAMES
from picogame.art.colors import panel_colors, wire_order
from picogame.art.errors import ArtError
from picogame.art.job import Job
from picogame.art.level import Data, Layer, Level, Rgba, Thing, Tile
from picogame.art.level_grid import Grid, blended, fit, hardened, one_cell, tinted
from picogame.art.level_walls import (
    ONE_WAY_THING,
    ONE_WAY_TILE,
    SOLID_THING,
    SOLID_TILE,
    Rules,
    Walls,
    stops,
)
from picogame.art.picture import Bytes
from picogame.art.scene_art import Art, Bank

ACTORS_Z = -1000  # as in picogame_level and level.h
_MAX_CELLS = 1 << 25
_MAX_CELL_SIDE = 2048
_MAX_PARALLAX = 127
_MAX_PLACE = 1 << 22


@dataclass(frozen=True, eq=False)
class Part:
    """A Tilemap; without `cells`, a Sprite."""

    layer: int | None  # None for the gathered walls
    art: Art
    x: int
    y: int
    cells: Bytes | None = None
    turns: Bytes | None = None
    drawn: bool = True
    repeat: tuple[bool, bool] = (False, False)

    def animated(self) -> list[int]:
        used = () if self.cells is None else np.unique(self.cells).tolist()
        return [tile for tile in used if tile in self.art.animations]


class Depth(NamedTuple):
    z: int
    y_sort: bool


class Placed(NamedTuple):
    layer: int
    thing: Thing
    art: Art | None
    alpha: int
    cells: tuple[int, int, int, int] | None = None  # those of the walls that it makes solid


@dataclass
class Scene:
    level: Level
    depths: list[Depth]
    parts: list[Part] = field(default_factory=list)
    things: list[Placed] = field(default_factory=list)
    main: int = 0  # the part whose cells a game counts in
    walls: int = 0  # the part for move_box
    solid_layers: list[str] = field(default_factory=list)

    @property
    def background(self) -> int:
        return wire_order(int(panel_colors(np.array([self.level.background], np.uint8))[0]))

    def arts(self) -> list[Art]:
        owners: list[Part | Placed] = [*self.parts, *self.things]
        return list(dict.fromkeys(owner.art for owner in owners if owner.art))

    def cell_count(self) -> int:
        """With their turns. An image is one cell."""
        planes = (1 + (part.turns is not None) for part in self.parts)
        sizes = (1 if part.cells is None else part.cells.size for part in self.parts)
        return sum(a * b for a, b in zip(planes, sizes, strict=True))

    def sprite_count(self) -> int:
        return sum(placed.art is not None for placed in self.things)

    def tables(self) -> tuple[bytes, bytes]:
        """Which of the walls' tiles are solid, and which are platforms."""
        walls = self.parts[self.walls]
        if walls.layer is not None:
            return walls.art.table("solid"), walls.art.table("one_way")
        solid = bytes(bool(bits & (SOLID_TILE | SOLID_THING)) for bits in range(16))
        one_way = (bits & (ONE_WAY_TILE | ONE_WAY_THING) and not solid[bits] for bits in range(16))
        return solid, bytes(one_way)

    def neighbours(self) -> Iterator[tuple[str, str, int, int, int, int]]:
        """Side, name, where its point (0, 0) is in this level, and its size."""
        x, y = self.level.origin
        for side, other in self.level.neighbours:
            yield side, other.name, other.origin[0] - x, other.origin[1] - y, *other.area[2:]


def build_scene(level: Level, bank: Bank, rules: Rules, job: Job) -> Scene:
    grids = (grid for layer in level.layers for grid in (layer.tiles, layer.values) if grid)
    if (side := max([*level.cell, *(max(grid.cell) for grid in grids)])) > _MAX_CELL_SIDE:
        raise ArtError(f"a map's cell is too large at {side} pixels: the limit is {_MAX_CELL_SIDE}")
    bank.start_level()
    return _Builder(level, bank, rules, job).build()


def _depths(layers: list[Layer]) -> list[Depth]:
    """The actors' layer has one z in all levels, so that a player can stay in the scene."""
    holders = [i for i, layer in enumerate(layers) if layer.things is not None and layer.visible]
    holders = [i for i in holders if layers[i].parallax == (1, 1)]
    asked = [i for i in holders if layers[i].data.get("y_sort") is True]
    grounds = (
        i for i, layer in enumerate(layers) if layer.visible and (layer.tiles or layer.image)
    )
    ground = next(grounds, 0)
    holders = [i for i in holders if i >= ground]
    peopled = [i for i in holders if any(thing.sprite for thing in layers[i].things or ())]
    actors = (asked or peopled or holders or [len(layers)])[-1]
    sorting = asked or [i for i in holders if i == actors and layers[i].y_sort]
    return [
        Depth(ACTORS_Z, True)
        if i in sorting
        else Depth(min(ACTORS_Z + i - actors - (i <= actors), -1), False)
        for i in range(len(layers))
    ]


class _Builder:
    def __init__(self, level: Level, bank: Bank, rules: Rules, job: Job) -> None:
        self._scene = Scene(level, _depths(level.layers))
        self._bank = bank
        self._rules = rules
        self._warn, self._left_out = job.warn, job.left_out
        self._solids: list[tuple[Grid, list[Part]]] = []
        self._cell_count = 0
        # What a see-through tile can be painted on: all since the last layer that moves otherwise.
        self._beneath: list[Grid] = []
        self._floor: Rgba | None = level.background
        self._parallax: tuple[float, float] | None = None

    def build(self) -> Scene:
        scene = self._scene
        for index, layer in enumerate(scene.level.layers):
            if not all(abs(factor) <= _MAX_PARALLAX for factor in layer.parallax):
                raise ValueError(f"the parallax of {layer} is past {_MAX_PARALLAX}")
            if index and scene.depths[index].z >= ACTORS_Z > scene.depths[index - 1].z:
                self._beneath, self._floor = [], None
            if layer.values:
                self._values(index, layer)
            if layer.tiles and layer.tiles.stamps:
                self._tiles(index, layer)
            if layer.image:
                self._image(index, layer, layer.image)
            if layer.things:
                self._things(index, layer, layer.things)
        self._walls()
        grids = [i for i, part in enumerate(scene.parts) if part.cells is not None]
        scene.main = min(grids, key=lambda i: self._unfitness(scene.parts[i]))
        return scene

    def _unfitness(self, part: Part) -> tuple[bool, bool, bool]:
        level = self._scene.level
        layer = Layer("") if part.layer is None else level.layers[part.layer]
        is_backdrop = any(part.repeat) or layer.parallax != (1, 1)
        return part.layer is None, is_backdrop, part.art.frames[0].shape[1::-1] != level.cell

    def _values(self, index: int, layer: Layer) -> None:
        assert layer.values
        size, cells, data = layer.values.cell, layer.values.cells, layer.values.data
        clear = np.zeros((1, size[1], size[0], 4), np.uint8)
        kinds = self._rules.of_tiles([Tile(clear, data=found) for found in data.values()], layer)
        by_number = dict(zip(data, kinds, strict=True))
        art = self._bank.blank(size, {number: kind.data for number, kind in by_number.items()})
        part = Part(index, art, round(layer.x), round(layer.y), cells, drawn=False)
        kinds = [by_number.get(number, Tile(clear)) for number in range(1, int(cells.max()) + 1)]
        self._add(
            Grid(size, kinds, cells.astype(np.intp), cells * 0, part.x, part.y), [part], layer
        )

    def _tiles(self, index: int, layer: Layer) -> None:
        assert layer.tiles
        grid = fit(layer.tiles, self._warn)
        if not layer.values:
            grid = replace(grid, kinds=self._rules.of_tiles(grid.kinds, layer))
        grid = self._painted(grid, layer)
        if grid.turns.any():
            grid = self._cheaper(grid, grid.unturned())
        self._add(grid, list(self._parts(index, grid)), layer)

    def _parts(self, index: int, grid: Grid) -> Iterator[Part]:
        """One for each tileset. The first has the whole grid, and the others what they need."""
        places = self._bank.place(grid.kinds)
        arts = {art: n for n, art in enumerate(dict.fromkeys(art for art, _ in places))}
        owners = np.array([0, *(arts[art] for art, _ in places)])[grid.cells]
        numbers = np.array([0, *(number for _, number in places)], np.uint8)[grid.cells]
        firsts, lasts = np.full((2, len(arts)), grid.cells.size), np.zeros((2, len(arts)), np.intp)
        for axis, steps in enumerate(np.indices(owners.shape)):
            np.minimum.at(firsts[axis], owners, steps)
            np.maximum.at(lasts[axis], owners, steps)
        firsts[:, 0], lasts[:, 0] = 0, owners.shape
        for art, owner in arts.items():
            (top, left), (bottom, right) = firsts[:, owner].tolist(), lasts[:, owner].tolist()
            area = slice(top, bottom + 1), slice(left, right + 1)
            is_own = owners[area] == owner
            self._cell_count += is_own.size
            if self._cell_count > _MAX_CELLS:
                raise ArtError(f"the map is too large: its tilemaps pass {_MAX_CELLS:,} cells")
            cells, turns = numbers[area] * is_own, grid.turns[area] * is_own
            x, y = grid.x + left * grid.size[0], grid.y + top * grid.size[1]
            yield Part(index, art, x, y, cells, turns if turns.any() else None)

    def _cheaper(self, turned: Grid, unturned: Grid) -> Grid:
        """A turn takes a second byte for each cell, and a turned copy of a tile its pixels."""
        more = len(unturned.kinds) - len(turned.kinds)
        fits = sum(len(kind.frames) for kind in unturned.kinds) < MAX_FRAMES
        is_cheap = more * turned.size[0] * turned.size[1] <= 2 * turned.cells.size
        return unturned if fits and is_cheap else turned

    def _add(self, grid: Grid, parts: list[Part], layer: Layer) -> None:
        self._scene.parts += parts
        if any(map(stops, grid.kinds)) and layer.parallax == (1, 1):
            self._solids.append((grid, parts))
            self._scene.solid_layers.append(layer.name)

    def _image(self, index: int, layer: Layer, image: Tile) -> None:
        grid = self._painted(replace(one_cell(image), repeat=layer.repeat), layer)
        is_sprite = layer.parallax == (1, 1) and not any(layer.repeat)
        cells = None if is_sprite else np.zeros((1, 1), np.uint8)
        art = self._bank.picture(Tile(grid.kinds[0].frames[:1]))
        self._scene.parts.append(Part(index, art, grid.x, grid.y, cells, repeat=layer.repeat))

    def _painted(self, grid: Grid, layer: Layer) -> Grid:
        """In its place, with the layer's tint and opacity."""
        kinds = [tinted(kind, layer) for kind in grid.kinds]
        grid = replace(grid, kinds=kinds, x=_pixel(layer.x), y=_pixel(layer.y))
        is_apart = self._parallax is not None and layer.parallax != self._parallax
        if layer.visible:
            if is_apart:
                self._beneath, self._floor = [], None
            if not (any(grid.repeat) and self._beneath):
                grid = blended(grid, self._beneath, self._floor, self._warn)
        left_out = self._left_out if layer.visible else lambda _: None
        grid = replace(grid, kinds=[hardened(kind, layer, left_out) for kind in grid.kinds])
        if layer.visible:
            self._beneath.append(grid)
            self._parallax = layer.parallax
        return grid

    def _things(self, index: int, layer: Layer, things: list[Thing]) -> None:
        arts: dict[Tile, Art] = {}
        opaque = replace(layer, opacity=1)  # the engine blends whole sprites
        for thing in things:
            for value in thing.shape.bounds():
                _pixel(value)
            tile = thing.sprite and thing.sprite.tile
            if tile and tile not in arts:
                arts[tile] = self._bank.picture(
                    hardened(tinted(tile, opaque), opaque, self._left_out)
                )
            opacity = layer.opacity * (thing.sprite.opacity if thing.sprite else 1)
            alpha = round(255 * min(max(opacity, 0), 1))
            self._scene.things.append(Placed(index, thing, arts[tile] if tile else None, alpha))
        if arts and layer.visible:
            self._beneath, self._floor = [], None

    def _walls(self) -> None:
        """A tilemap that holds all the solids is the walls. Otherwise they get one of their own."""
        scene, layers = self._scene, self._scene.level.layers
        said = [self._rules.of_thing(placed.thing, layers[placed.layer]) for placed in scene.things]
        solids = [part for _, parts in self._solids for part in parts]
        plain = [part for part in scene.parts if part.cells is not None]
        if not any(said) and len(solids) <= 1 and plain:
            scene.walls = scene.parts.index((solids or sorted(plain, key=self._unfitness))[0])
            if solids or not self._unfitness(scene.parts[scene.walls])[1]:
                return
        walls = Walls(scene.level, [grid for grid, _ in self._solids], self._warn)
        for number, (placed, what) in enumerate(zip(scene.things, said, strict=True)):
            if what and (cells := walls.add_thing(placed.thing, what, layers[placed.layer])):
                scene.things[number] = placed._replace(cells=cells)
                scene.solid_layers.append(layers[placed.layer].name)
        # The tiles' own layers answer `tile_has` for them.
        data: dict[int, Data] = {
            bits: {"solid" if bits & SOLID_THING else "one_way": True}
            for bits in range(SOLID_THING, 16)
        }
        bits = walls.cells if scene.solid_layers else walls.cells[:1, :1]
        art = self._bank.blank(walls.size, data)
        scene.walls = len(scene.parts)
        scene.parts.append(Part(None, art, walls.x, walls.y, bits, drawn=False))


def _pixel(place: float) -> int:
    if not abs(place) < _MAX_PLACE:
        raise ArtError(f"the map has something at {place}: the limit is {_MAX_PLACE:,} pixels")
    return round(place)
