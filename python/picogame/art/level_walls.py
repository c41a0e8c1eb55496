"""Decides which tiles and objects stop a box, and gathers them in one grid for `move_box`."""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from picogame.art.asset import check_map_size
from picogame.art.errors import Warn
from picogame.art.level import Data, Layer, Level, Shape, Size, Thing, Tile
from picogame.art.level_grid import Grid, fills

# The bits of a cell in a gathered grid. picogame_level_edit knows them too.
SOLID_TILE, ONE_WAY_TILE, SOLID_THING, ONE_WAY_THING = 1, 2, 4, 8

_SOLID = re.compile(r"(solid|collision|collide|collider|collidable)s?(layer)?")
_LIKELY_SOLID = re.compile(r"(wall|obstacle)s?")
_ONE_WAY = re.compile(r"oneway(platform)?s?")
_PASSABLE = re.compile(r"ladders?")


class Rules:
    """Marks what stops a box with "solid" or "one_way". `names` replace the usual ones."""

    def __init__(self, levels: list[Level], names: Iterable[str], warn: Warn) -> None:
        self._names = {_word(name): name for name in names}
        self._seen: set[str] = set()
        self._warn = warn
        layers = [layer for level in levels for layer in level.layers]
        tiles = (stamp.tile for layer in layers if layer.tiles for stamp in layer.tiles.stamps)
        self._guesses = not any("solid" in tile.data for tile in tiles)
        self._seen.update(_word(name) for layer in layers for name in (layer.name, layer.kind))

    def unseen(self) -> list[str]:
        return [name for word, name in self._names.items() if word not in self._seen]

    def _is_solid(self, name: object) -> bool:
        word = _word(name)
        self._seen.add(word)
        if self._names:
            return word in self._names
        return bool(_SOLID.fullmatch(word) or (self._guesses and _LIKELY_SOLID.fullmatch(word)))

    def _says(self, data: Data, *names: object) -> str | None:
        """What these properties and names make of their owner; "" if they rule solid out."""
        names += tuple(name for name, value in data.items() if value is True)
        solid = [name for name in names if self._is_solid(name)]
        if any(_ONE_WAY.fullmatch(_word(name)) for name in names):
            return "one_way"
        if "solid" in data:
            return "solid" if data["solid"] not in (False, "false", "0", "", None) else ""
        if solid:
            return "solid"
        denied = any(value is False and self._is_solid(name) for name, value in data.items())
        return "" if denied else None

    def _of_layer(self, layer: Layer, by_name: bool) -> str | None:
        """The innermost of the layer and its groups decides."""
        for each in (layer, *reversed(layer.groups)):
            said = self._says(each.data, *([each.name, each.kind] if by_name else []))
            if said is not None:
                return said
        return None

    def of_tiles(self, tiles: list[Tile], layer: Layer) -> list[Tile]:
        """A layer's name makes its tiles solid only if it does not tell some apart as solid."""
        own = [self._says(tile.data, tile.data.get("class", "")) for tile in tiles]
        shared = self._of_layer(layer, by_name=bool(self._names) or "solid" not in own)
        marked = []
        for tile, said in zip(tiles, own, strict=True):
            if said is None and not _PASSABLE.fullmatch(_word(tile.data.get("class", ""))):
                areas = [shape for shape in tile.shapes if shape.form != "point"]
                said = "solid" if areas and shared is None else shared
            if said and not any(fills(shape, tile.size) for shape in tile.shapes) and tile.shapes:
                self._warn(
                    "move_box stops at the whole cell of a tile with a collision shape: "
                    "view.tile_data() has the shapes themselves"
                )
            marked.append(replace(tile, data=_marked(tile.data, said)))
        return marked

    def of_thing(self, thing: Thing, layer: Layer) -> str | None:
        """A shape alone does not make an object solid: it may be a hit box."""
        said = self._says(thing.data, thing.kind)
        return self._of_layer(layer, by_name=True) if said is None else said


def _marked(data: Data, said: str | None) -> Data:
    if said == "" and data.get("solid"):  # the text "false"
        return data | {"solid": False}
    return data | {said: True} if said and not data.get(said) else data


def _word(name: object) -> str:
    return re.sub(r"[\W_]", "", str(name).lower())


def stops(tile: Tile) -> int:
    if tile.data.get("one_way"):
        return ONE_WAY_TILE
    return SOLID_TILE if tile.data.get("solid") else 0


class Walls:
    """The solids of several layers and of objects, on the finest of their grids."""

    def __init__(self, level: Level, grids: list[Grid], warn: Warn) -> None:
        self._warn = warn
        left, top, width, height = level.area
        finest = min(grids, key=lambda grid: grid.size) if grids else None
        self.size: Size = finest.size if finest else level.cell
        x, y = (finest.x, finest.y) if finest else (left, top)
        self.x, self.y = left - (left - x) % self.size[0], top - (top - y) % self.size[1]
        cols = max(1, -((self.x - left - width) // self.size[0]))
        rows = max(1, -((self.y - top - height) // self.size[1]))
        check_map_size(cols, rows)
        self.cells = np.zeros((rows, cols), np.uint8)
        self._xs = self.x + (np.arange(cols) + 0.5) * self.size[0]  # the cells' centres
        self._ys = self.y + (np.arange(rows) + 0.5) * self.size[1]
        for grid in grids:
            self._add_grid(grid)

    def _add_grid(self, grid: Grid) -> None:
        offsets = grid.x - self.x, grid.y - self.y
        if np.any(np.array([offsets, grid.size]) % self.size):
            self._warn("layers with solid tiles have unlike grids: move_box uses the finest")
        bits = np.pad(np.array([0, *map(stops, grid.kinds)], np.uint8)[grid.cells], 1)
        cols = np.clip((self._xs - grid.x) // grid.size[0] + 1, 0, bits.shape[1] - 1)
        rows = np.clip((self._ys - grid.y) // grid.size[1] + 1, 0, bits.shape[0] - 1)
        self.cells |= bits[np.ix_(rows.astype(int), cols.astype(int))]

    def add_thing(self, thing: Thing, said: str, layer: Layer) -> tuple[int, int, int, int] | None:
        """Returns the cells that hold it, as column, row, columns and rows."""
        found = []
        for shape in thing.hit_shapes or (thing.shape,):
            if shape.form in ("point", "polyline", "text"):
                self._warn(f"move_box does not stop at the points and lines in {layer}")
                continue
            x, y, width, height = shape.bounds()
            edges = np.array([(x - self.x, y - self.y), (width, height)])
            if not shape.is_box() or np.any(edges % self.size):
                self._warn(f"for move_box, solid objects in {layer} are rounded to whole cells")
            cols = _covered(x - self.x, width, self.size[0])
            rows = _covered(y - self.y, height, self.size[1])
            inside = _inside(shape, self._xs[cols], self._ys[rows, None])
            area = self.cells[rows, cols]
            area[inside if inside.any() else ...] |= (
                SOLID_THING if said == "solid" else ONE_WAY_THING
            )
            if area.size:
                found.append(
                    (cols.start, rows.start, *np.add((cols.start, rows.start), area.T.shape))
                )
        if not found:
            return None
        (col, row), (right, bottom) = np.min(found, axis=0)[:2], np.max(found, axis=0)[2:]
        return int(col), int(row), int(right - col), int(bottom - row)


def _covered(start: int, length: int, step: int) -> slice:
    """The cells of which half is covered, or else the one that has the middle."""
    first, end = (2 * start + step - 1) // (2 * step), (2 * (start + length) + step) // (2 * step)
    if end <= first:
        first = (2 * start + length) // (2 * step)
        end = first + 1
    return slice(max(first, 0), max(end, 0))


def _inside(shape: Shape, x: NDArray[np.float64], y: NDArray[np.float64]) -> NDArray[np.bool_]:
    inside = np.zeros((len(y), len(x)), bool)
    if shape.is_box():
        return ~inside
    points = [complex(*point) for point in shape.points]
    if shape.form == "ellipse":
        centre, across, down = sum(points) / 4, points[1] - points[0], points[3] - points[0]
        angles = np.linspace(0, 2 * np.pi, 32, endpoint=False)
        points = list(centre + (across * np.cos(angles) + down * np.sin(angles)) / 2)
    for a, b in zip(points, points[1:] + points[:1], strict=True):
        if a.imag != b.imag:  # a ray to the right crosses an odd number of edges
            edge = a.real + (y - a.imag) * (b.real - a.real) / (b.imag - a.imag)
            inside ^= ((a.imag > y) != (b.imag > y)) & (x < edge)
    return inside
