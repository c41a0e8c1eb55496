"""Levels as any editor describes them. The readers make these, and `scene` fits them to the engine.

Places are in pixels, with y downwards.
"""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from picogame.art.picture import Bytes, check_size

Data = dict[str, Any]  # properties: what JSON can hold
Point = tuple[float, float]
Size = tuple[int, int]
Rgba = tuple[int, int, int, int]
Numbers = NDArray[np.intp]

FLIP_X, FLIP_Y, TRANSPOSE = 1, 2, 4  # a turn, as the engine has it: the flips come first


class Shape(NamedTuple):
    form: str  # point, rectangle, ellipse, capsule, polygon, polyline or text
    points: tuple[Point, ...]  # without points of its own, the four corners, clockwise

    @classmethod
    def box(cls, x: float, y: float, w: float, h: float, form: str = "rectangle") -> "Shape":
        return cls(form, ((x, y), (x + w, y), (x + w, y + h), (x, y + h)))

    def moved(self, x: float, y: float, turn: complex = 1, scale: Point = (1, 1)) -> "Shape":
        """Scaled, then turned by a complex factor, then moved."""
        points = (complex(px * scale[0], py * scale[1]) * turn for px, py in self.points)
        return Shape(self.form, tuple((point.real + x, point.imag + y) for point in points))

    def rounded(self) -> tuple[tuple[int, int], ...]:
        return tuple((round(x), round(y)) for x, y in self.points)

    def bounds(self) -> tuple[int, int, int, int]:
        """Left, top, width and height, in whole pixels."""
        xs, ys = zip(*self.rounded(), strict=True)
        return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)

    def is_upright(self) -> bool:
        """Whether its form and its bounds say it all."""
        if self.form in ("polygon", "polyline"):
            return False
        return set(self.rounded()) == set(Shape.box(*self.bounds()).points)

    def is_box(self) -> bool:
        corners = set(Shape.box(*self.bounds()).points)
        return self.form in ("rectangle", "polygon") and set(self.rounded()) == corners


@dataclass(frozen=True, eq=False)
class Tile:
    """A picture with its game data. The key "class" holds its class."""

    frames: Bytes  # frame, y, x, channel
    durations: tuple[int, ...] = ()  # milliseconds; empty unless animated
    data: Data = field(default_factory=dict)
    shapes: tuple[Shape, ...] = ()  # for collisions, from its top left corner

    @property
    def size(self) -> Size:
        return self.frames.shape[2], self.frames.shape[1]

    def turned(self, turn: int) -> "Tile":
        if not turn:
            return self
        across, down = -1 if turn & FLIP_X else 1, -1 if turn & FLIP_Y else 1
        frames = self.frames[:, ::down, ::across]
        x, y = self.size[0] * (across < 0), self.size[1] * (down < 0)
        shapes = [shape.moved(x, y, scale=(across, down)) for shape in self.shapes]
        if turn & TRANSPOSE:
            frames = frames.swapaxes(1, 2)
            shapes = [shape.moved(0, 0, 1j, (1, -1)) for shape in shapes]
        return replace(self, frames=frames, shapes=tuple(shapes))

    def scaled(self, width: float, height: float) -> "Tile":
        size = max(1, round(width)), max(1, round(height))
        if size == self.size:
            return self
        check_size("a scaled picture", *size, len(self.frames))
        frames = [Image.fromarray(f).resize(size, Image.Resampling.NEAREST) for f in self.frames]
        scale = size[0] / self.size[0], size[1] / self.size[1]
        shapes = tuple(shape.moved(0, 0, scale=scale) for shape in self.shapes)
        return replace(self, frames=np.stack([np.asarray(f) for f in frames]), shapes=shapes)


class Stamp(NamedTuple):
    """A tile as it is put in a cell: turned, then placed from the cell's top left corner."""

    tile: Tile
    turn: int = 0
    x: int = 0
    y: int = 0


@dataclass(frozen=True)
class Stamps:
    """Tiles on a grid. A cell may get several, and they may reach into other cells."""

    cell: Size
    cols: int
    rows: int
    stamps: list[Stamp]
    placed: Numbers  # rows of (place in `stamps`, column, row), in the order of drawing


@dataclass(frozen=True)
class Values:
    """A grid of numbers that is never drawn."""

    cell: Size
    cells: Bytes
    data: dict[int, Data]  # what each number stands for


class Sprite(NamedTuple):
    tile: Tile
    x: float  # of the anchor
    y: float
    anchor: Point = (0, 0)
    angle: int = 0
    opacity: float = 1


@dataclass(frozen=True)
class Thing:
    """An object of Tiled, or an entity of LDtk."""

    id: int
    name: str
    kind: str  # its class
    data: Data
    shape: Shape
    visible: bool = True
    sprite: Sprite | None = None
    hit_shapes: tuple[Shape, ...] = ()  # its tile's collision shapes, in their place
    is_plain: bool = False  # it has a class, and nothing else to tell it from its like


@dataclass(frozen=True)
class Layer:
    """It has what it inherits from its groups. A group is a layer with nothing in it."""

    name: str
    kind: str = ""
    data: Data = field(default_factory=dict)
    groups: tuple["Layer", ...] = ()  # those that hold it, outermost first
    visible: bool = True
    x: float = 0
    y: float = 0
    parallax: Point = (1, 1)
    repeat: tuple[bool, bool] = (False, False)
    tint: tuple[float, ...] = (1, 1, 1)
    opacity: float = 1
    tiles: Stamps | None = None
    values: Values | None = None
    image: Tile | None = None
    things: list[Thing] | None = None  # in the order of drawing
    y_sort: bool = False

    def __str__(self) -> str:
        return f"layer {self.name!r}"


@dataclass
class Level:
    name: str
    area: tuple[int, int, int, int]  # left, top, width, height
    cell: Size
    layers: list[Layer]  # bottom first
    background: Rgba = (0, 0, 0, 255)
    kind: str = ""
    data: Data = field(default_factory=dict)
    origin: tuple[int, int] = (0, 0)  # where its point (0, 0) lies in the world
    neighbours: list[tuple[str, "Level"]] = field(default_factory=list)  # each with its side


def unique(name: str, taken: set[str]) -> str:
    """`name`, with a number if it is taken. It is taken afterwards."""
    found, number = name, 1
    while found in taken:
        number += 1
        found = f"{name}_{number}"
    taken.add(found)
    return found
