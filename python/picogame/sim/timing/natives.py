"""Functions of the firmware and the engine: what they return, and how their work grows."""

import gc
import math
from collections.abc import Callable
from typing import Any

import picogame as pg
from picogame.sim.timing import lookups, values
from picogame.sim.timing.values import UNKNOWN, Iterator, Work, length, members

_GLYPH_ROWS = 12

# These change nothing, so a rehearsal can call them with plain arguments.
_PURE = {
    *dir(math),
    *("abs", "bool", "chr", "divmod", "float", "hex", "int", "max", "min", "ord", "pow", "range"),
    *("repr", "round", "str", "sum", "collide", "rgb565", "value1d", "value2d", "fbm1d", "fbm2d"),
    "Tilemap.get_tile",
    *(f"str.{name}" for name in dir(str)),
}


def _listed(items: Any = (), **_: Any) -> list[Any]:
    return list(members(items))


def _verdict(decisive: bool) -> Callable[[Any], bool]:
    return lambda items: decisive == any(values.truth(each) == decisive for each in members(items))


# What the others return, or something like it.
_RESULTS: dict[str, Callable[..., Any]] = {
    "len": length,
    "any": _verdict(True),
    "all": _verdict(False),
    "isinstance": isinstance,
    "enumerate": lambda items, start=0: Iterator(enumerate(members(items), start)),
    "zip": lambda *lists: Iterator(zip(*map(members, lists), strict=False)),
    "reversed": lambda items: Iterator(reversed(_listed(items))),
    "map": lambda _, items, *more: Iterator([UNKNOWN] * length(items)),
    "filter": lambda _, items: Iterator(members(items)),
    **dict.fromkeys(("list", "sorted", "list.copy"), _listed),
    "tuple": lambda items=(): tuple(members(items)),
    "dict.items": lambda table: Iterator(dict.items(table)),
    "dict.keys": dict.keys,
    "dict.values": dict.values,
    "dict.get": lambda table, key, *other: (
        dict.get(table, key, *other) if values.is_plain(key) else UNKNOWN
    ),
    "list.pop": list.__getitem__,
    **dict.fromkeys(("random", "monotonic"), lambda: 0.5),
    "uniform": lambda low, high: (low + high) / 2,
    "randint": lambda low, high: (low + high) // 2,
    "randrange": lambda first, *more: first // 2,
    "getrandbits": lambda bits: (1 << bits) // 3,
    "choice": lambda items: next(iter(members(items))),
    "monotonic_ns": lambda: 1 << 36,
    "ticks_ms": lambda: 1 << 20,
    "Sprite.overlaps": lambda sprite, *more: type(sprite).overlaps(sprite, *more),
    "Sprite.near": lambda sprite, *more: type(sprite).near(sprite, *more),
    "Crowd.spawn": lambda crowd, *_, **__: next((s for s in crowd.sprites if not s.visible), None),
    "Field.distance": lambda field, *more: type(field).distance(field, *more),
    "Field.sees": lambda field, *more: type(field).sees(field, *more),
    "Tilemap.tile": lambda tiles, x, y: tiles.get_tile(x, y),
}


def result(name: str, function: Any, arguments: list[Any], keywords: dict[str, Any]) -> Any:
    """`arguments` start with a method's object."""
    if name in _RESULTS:
        return values.attempt(_RESULTS[name], *arguments, **keywords)
    own = arguments["." in name :]
    if name in _PURE and values.is_plain([*own, *keywords.values()]):
        return values.attempt(function, *own, **keywords)
    return 0.5 if name in ("sin", "cos", "sqrt", "atan2", "float") else UNKNOWN


def _inside(start: float, size: float, limit: int) -> float:
    return max(min(start + size, limit) - max(start, 0), 0)


def _box(canvas: Any, x: float, y: float, w: float, h: float) -> tuple[float, float]:
    """The columns and rows of it that are on the canvas."""
    columns, rows = _inside(x, w, canvas.width), _inside(y, h, canvas.height)
    return (columns, rows) if columns and rows else (0, 0)


def _fill(canvas: Any, x: float, y: float, w: float, h: float, *_: Any) -> Work:
    columns, rows = _box(canvas, x, y, w, h)
    return {"filled row": rows, "filled pixel": columns * rows}


def _frame(canvas: Any, x: float, y: float, w: float, h: float, *_: Any) -> Work:
    columns, rows = _box(canvas, x, y, w, h)
    return {"filled row": 2 * rows, "filled pixel": 2 * columns}


def _shape(canvas: Any, kind: str, cover: float, *box: float) -> Work:
    columns, rows = _box(canvas, *box)
    return {kind: rows, "filled pixel": cover * columns * rows}


def _oval(kind: str, cover: float) -> Callable[..., Work]:
    def work(canvas: Any, x: int, y: int, rx: int, *more: int) -> Work:
        ry = more[0] if "ellipse" in kind else rx
        return _shape(canvas, kind, cover, x - rx, y - ry, 2 * rx + 1, 2 * ry + 1)

    return work


def _bounds(*corners: int) -> tuple[int, int, int, int]:
    xs, ys = corners[::2], corners[1::2]
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def _line(canvas: Any, *ends: int) -> Work:
    x, y, w, h = _bounds(*ends[:4])
    columns, rows = _box(canvas, x, y, w, h)
    return {"line pixel": max(w, h) * min(columns / w, rows / h)}


def _triangle(canvas: Any, *corners: int) -> Work:
    sides = corners[:4], corners[2:6], (*corners[4:6], *corners[:2])
    return {"line pixel": sum(_line(canvas, *side)["line pixel"] for side in sides)}


def _filled_triangle(canvas: Any, *corners: int) -> Work:
    return _shape(canvas, "triangle row", 0.4, *_bounds(*corners[:6]))


def _total(parts: list[Work]) -> Work:
    return {kind: sum(part[kind] for part in parts) for kind in (parts[0] if parts else ())}


def _triangles(canvas: Any, verts: Any, _: Any, n: int, x_off: int = 0, y_off: int = 0) -> Work:
    boxes = (_bounds(*verts[6 * i : 6 * i + 6]) for i in range(n))
    parts = [
        _shape(canvas, "triangle row", 0.4, x + x_off, y + y_off, w, h) for x, y, w, h in boxes
    ]
    return _total(parts) | {"listed triangle": n}


def _spans(canvas: Any, *given: Any) -> Work:
    n, x, y = [*given[5:], 0, 0][:3]
    parts = [
        _fill(canvas, left + x, top + y, right - left, bottom - top)
        for left, right, top, bottom, _ in zip(*given[:4], range(n), strict=False)
    ]
    return _total(parts) | {"listed span": n}


def _text(canvas: Any, x: int, y: int, text: str, *_: Any) -> Work:
    rows = _inside(y, _GLYPH_ROWS, canvas.height)
    return {"letter": length(text) * rows / _GLYPH_ROWS}


def laid_out(text: str) -> Work:
    """Laying a letter out takes about two thirds as long as drawing it."""
    return {"letter": length(text) * 2 / 3}


def _blit(canvas: Any, bitmap: Any, x: int, y: int, *_: Any) -> Work:
    return {"blitted pixel": math.prod(_box(canvas, x, y, bitmap.width, bitmap.height))}


def _floor(canvas: Any, _: Any, horizon: int, y_off: int, *more: Any) -> Work:
    above = _inside(0, horizon - y_off, canvas.height)
    rows = above if any(more[7:]) else canvas.height - above
    return {"floor pixel": rows * canvas.width}


def _walls(canvas: Any, dists: Any, _: Any, __: Any, n: int, *more: Any) -> Work:
    sh, stride, _, _, _, _, y_off = [*more[2:], *(0, 1, 0, 0, 0, 0, 0)[len(more) - 2 :]][:7]
    heights = [(sh << 16) // max(distance, 655) for distance in dists[:n]]
    rows = [_inside((sh - height) // 2 + y_off, height, canvas.height) for height in heights]
    pairs = sum(rows) * ((stride + 1) // 2)
    return {"listed wall": len(rows), "drawn wall": sum(map(bool, rows)), "wall pixel": pairs}


def _mesh(_: Any, points: Any, n: int, *more: Any) -> Work:
    """About half of a solid's triangles face the camera."""
    return {"mesh point": len(points) // 3, "mesh triangle": n * (8 + math.log2(n + 1)) / 16}


def _tilemap(owner: pg.Crowd | pg.Field) -> Any:
    return next((held for held in gc.get_referents(owner) if isinstance(held, pg.Tilemap)), None)


def _living(crowd: pg.Crowd) -> int:
    return sum(sprite.visible for sprite in crowd.sprites)


def _tick(crowd: pg.Crowd, *_: Any) -> Work:
    return {"member among walls" if _tilemap(crowd) else "moved member": _living(crowd)}


def _hits(crowd: pg.Crowd, other: Any, *_: Any) -> Work:
    if not isinstance(other, pg.Crowd):
        return {"tested member": _living(crowd)}
    fewer, more = sorted((_living(crowd), _living(other)))
    halvings = (more + 8 * fewer) * math.log2(fewer + 1)
    return {"tested member": fewer + more, "sifted member": halvings}


def _compared(*given: Any) -> Work:
    return {"compared item": length(given[0]) if len(given) == 1 else len(given)}


def _sorted(items: Any) -> Work:
    return {"sorted item": length(items) * math.log2(length(items) or 1)}


def _gathered(items: Any = ()) -> Work:
    return {"gathered item": length(items), "allocated byte": 4 * length(items)}


def _buffer(*given: Any) -> Work:
    size = given[-1] if type(given[-1]) is int else length(given[-1])
    return {"copied byte": size, "allocated byte": size}


_SIZES: dict[str, Callable[..., Work]] = {
    **dict.fromkeys(("min", "max"), _compared),
    **dict.fromkeys(("sum", "any", "all"), lambda items, *_: {"summed item": length(items)}),
    **dict.fromkeys(("sorted", "list.sort"), _sorted),
    **dict.fromkeys(("list", "tuple", "set", "dict"), _gathered),
    **dict.fromkeys(("list.extend", "str.join", "array"), lambda _, items: _gathered(items)),
    **dict.fromkeys(("bytes", "bytearray"), _buffer),
    **dict.fromkeys(
        ("list.remove", "list.index"), lambda items, *_: {"searched item": length(items) / 2}
    ),
    **dict.fromkeys(("list.count", "str.split"), lambda items, *_: {"searched item": len(items)}),
    **dict.fromkeys(
        ("dict.get", "dict.pop", "dict.setdefault", "set.add", "set.discard", "set.remove"),
        lambda table, key, *_: lookups.search(table, key),
    ),
    "Canvas.clear": lambda canvas, *_: {"filled pixel": canvas.width * canvas.height},
    "Canvas.road": lambda canvas, *_: {
        "filled pixel": canvas.width * canvas.height,
        "circle row": 3 * canvas.height,
    },
    **dict.fromkeys(("Canvas.fill_rect", "Canvas.fill_round_rect"), _fill),
    **dict.fromkeys(("Canvas.rect", "Canvas.frame3d"), _frame),
    "Canvas.fill_circle": _oval("disc row", math.pi / 4),
    "Canvas.fill_ellipse": _oval("filled ellipse row", math.pi / 4),
    **dict.fromkeys(("Canvas.circle", "Canvas.ring"), _oval("circle row", 0)),
    "Canvas.ellipse": _oval("ellipse row", 0),
    "Canvas.line": _line,
    "Canvas.triangle": _triangle,
    "Canvas.fill_triangle": _filled_triangle,
    "Canvas.fill_triangles": _triangles,
    "Canvas.vspans": _spans,
    "Canvas.text": _text,
    "Canvas.blit": _blit,
    "Canvas.mode7": _floor,
    **dict.fromkeys(("Tilemap.fill", "Tilemap.load"), lambda t, _: {"tile": t.cols * t.rows}),
    "Particles.emit": lambda _, x, y, count, *more: {"emitted particle": count},
    "Crowd.tick": _tick,
    "Crowd.hits": _hits,
    "Field.aim": lambda field, _: {"field cell": _tilemap(field).cols * _tilemap(field).rows},
    "Text": lambda font, text, *_: laid_out(text),
    "draw_text8": lambda _, stride, text, font: {"written letter": length(text)},
    "raycast": lambda *given: {"ray": given[11]},
    "project": lambda camera, points, n, *_: {"projected point": n},
    "project_mesh": _mesh,
    "tcolumns": _walls,
    "road_edges": lambda left, right, widths, n, *_: {"road edge": n},
}
SIZED = frozenset(_SIZES)


def size(name: str, arguments: list[Any]) -> Work:
    """The work that depends on the arguments. Nothing, if these are not known."""
    work = values.attempt(_SIZES[name], *arguments) if name in _SIZES else UNKNOWN
    return work if isinstance(work, dict) else {}
