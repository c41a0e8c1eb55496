"""Writes levels as the const data that <picogame/level.h> describes."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import count
from typing import Any

from picogame.art.c_header import Header, string
from picogame.art.level import Data
from picogame.art.scene import Depth, Part, Placed, Scene
from picogame.art.scene_art import Art

_UNIT = 256
_INT_MAX = (1 << 31) - 1


def write_header(header: Header, scenes: list[Scene]) -> None:
    header.include("picogame/level.h")
    writer = _Writer(header)
    header.array("pg_level", "levels", [writer.level(scene) for scene in scenes])
    header.struct("pg_world", "world", levels=f"{header.name}_levels", count=len(scenes))
    header.enum(
        MAX_PARTS=max(len(scene.parts) for scene in scenes),
        MAX_OBJECTS=max(1, *(len(scene.things) for scene in scenes)),
        MAX_LAYERS=max(len(scene.parts) + scene.sprite_count() for scene in scenes),
        MAX_CELLS=max(scene.cell_count() for scene in scenes),
    )


def _struct(**fields: object) -> str:
    """Those that are zero are left out."""
    given = [f".{name} = {_value(value)}" for name, value in fields.items() if value]
    return f"{{{', '.join(given) or 0}}}"


def _value(value: object) -> str:
    if isinstance(value, tuple):
        return f"{{{', '.join(map(_value, value))}}}"
    return str(value).lower() if isinstance(value, bool) else str(value)


def _flattened(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """A list or a class gives its length, and then its members under names with a dot."""
    if isinstance(value, dict | list | tuple):
        yield name, len(value)
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flattened(f"{name}.{key}", member)
    elif value is not None:
        yield name, value


def _property(name: str, value: Any) -> str:
    if isinstance(value, str):
        return _struct(name=string(name), text=string(value))
    number, fine = (max(-_INT_MAX, min(round(value * unit), _INT_MAX)) for unit in (1, _UNIT))
    return _struct(name=string(name), text=string(_value(value)), number=number, fine=fine)


def _ratio(factor: float) -> tuple[int, int]:
    ratio = Fraction(factor).limit_denominator(min(255, int(127 / max(abs(factor), 0.1))))
    return ratio.numerator, ratio.denominator


class _Writer:
    def __init__(self, header: Header) -> None:
        self._header = header
        self._numbers = count()
        self._names: dict[object, str] = {}

    def _array(self, kind: str, items: Iterable[object]) -> str | None:
        """Equal arrays are written once."""
        key = kind, *map(_value, items)
        if len(key) > 1 and key not in self._names:
            self._names[key] = self._header.array(kind, f"list{next(self._numbers)}", key[1:])
        return self._names.get(key)

    def _list(self, kind: str, items: list[Any]) -> tuple[str, int] | None:
        name = self._array(kind, items)
        return (name, len(items)) if name else None

    def _block(self, data: bytes) -> str:
        if data not in self._names:
            self._names[data] = self._header.block(f"block{next(self._numbers)}", data)
        return self._names[data]

    def _data(self, data: Data) -> tuple[str, int] | None:
        pairs = (pair for name, value in data.items() for pair in _flattened(name, value))
        return self._list("pg_property", [_property(*pair) for pair in pairs])

    def _art(self, art: Art) -> str:
        if art not in self._names:
            prefix = f"art{next(self._numbers)}"
            last = max(art.data, default=-1)
            tiles = [self._data(art.data.get(n, {})) or ("NULL", 0) for n in range(last + 1)]
            self._names[art] = self._header.struct(
                "pg_level_art",
                prefix,
                bitmap="&" + self._header.bitmap(art.bitmap, f"{prefix}_"),
                tiles=self._array("pg_properties", tiles) or "NULL",
                tile_count=len(tiles),
            )
        return "&" + self._names[art]

    def _animation(self, art: Art, tile: int) -> str:
        durations, frames = art.animations[tile]
        return _struct(
            durations_ms=self._array("uint32_t", durations),
            frames=self._array("uint8_t", frames),
            period_ms=sum(durations),
            tile=tile,
        )

    def level(self, scene: Scene) -> str:
        level, (solid, platforms) = scene.level, scene.tables()
        layers = [
            _struct(
                name=string(layer.name),
                kind=string(layer.kind),
                data=self._data(layer.data),
                visible=layer.visible,
                placement=self._placement(depth, layer.parallax),
            )
            for layer, depth in zip(level.layers, scene.depths, strict=True)
        ]
        names = self._array("pg_level_layer", layers)
        neighbours = [
            _struct(side=string(side), name=string(name), origin=(x, y), size=(width, height))
            for side, name, x, y, width, height in scene.neighbours()
        ]
        left, top, width, height = level.area
        return _struct(
            name=string(level.name),
            kind=string(level.kind),
            data=self._data(level.data),
            area=(left, top, left + width, top + height),
            origin=level.origin,
            background=scene.background,
            layers=names,
            layer_count=len(layers),
            parts=self._array("pg_level_part", [self._part(part, names) for part in scene.parts]),
            part_count=len(scene.parts),
            objects=self._array("pg_level_object", [self._object(o, names) for o in scene.things]),
            object_count=len(scene.things),
            neighbours=self._array("pg_level_neighbour", neighbours),
            neighbour_count=len(neighbours),
            walls=scene.walls,
            ground=((self._block(solid), len(solid)), (self._block(platforms), len(platforms))),
        )

    def _placement(self, depth: Depth, parallax: tuple[float, float]) -> str:
        ratios = None if parallax == (1, 1) else tuple(map(_ratio, parallax))
        return _struct(z=depth.z, y_sort=depth.y_sort, parallax=ratios)

    def _part(self, part: Part, layers: str | None) -> str:
        rows, cols = (1, 1) if part.cells is None else part.cells.shape
        animations = [self._animation(part.art, tile) for tile in part.animated()]
        return _struct(
            layer=part.layer is not None and f"&{layers}[{part.layer}]",
            art=self._art(part.art),
            cells=self._block(b"\0" if part.cells is None else part.cells.tobytes()),
            turns=part.turns is not None and self._block(part.turns.tobytes()),
            animations=self._array("pg_level_animation", animations),
            animation_count=len(animations),
            position=(part.x, part.y),
            cols=cols,
            rows=rows,
            drawn=part.drawn,
            repeat_x=part.repeat[0],
            repeat_y=part.repeat[1],
        )

    def _object(self, placed: Placed, layers: str | None) -> str:
        thing, art = placed.thing, placed.art
        x, y, width, height = thing.shape.bounds()
        points = () if thing.shape.is_upright() else thing.shape.rounded()
        look: dict[str, object] = {}
        if art and thing.sprite:
            runs = [self._animation(art, 0)] if art.animations else []
            look = {
                "art": self._art(art),
                "animation": self._array("pg_level_animation", runs),
                "position": (round(thing.sprite.x), round(thing.sprite.y)),
                "anchor": tuple(round(part * _UNIT) for part in thing.sprite.anchor),
                "angle": thing.sprite.angle % 360,
                "alpha": placed.alpha,
            }
        return _struct(
            name=string(thing.name),
            kind=string(thing.kind),
            data=self._data(thing.data),
            layer=f"&{layers}[{placed.layer}]",
            id=thing.id,
            box=(x, y, x + width, y + height),
            shape=f"PG_SHAPE_{thing.shape.form.upper()}",
            points=self._array("pg_point", points),
            point_count=len(points),
            visible=thing.visible,
            **look,
        )
