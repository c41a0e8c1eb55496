"""Fits a game to the original engine, and refuses one that needs more than that has."""

import ast
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import picogame
from picogame.workspace import widen
from picogame.workspace.bundle import Bundle
from picogame.workspace.errors import ProjectError
from picogame.workspace.module import Module, called_name

BRIDGE = "picogame_bridge"
_3D = "picogame3d"
_SANS = "picogame_sans"

# fmt: off
_ITS_NAMES = {
    "API_LEVEL", "Bitmap", "Canvas", "Display", "FAST_DISPLAY_SUPPORTED", "FPU",
    "FRAMEBUFFER_SUPPORTED", "Framebuffer", "PAL8", "Particles", "RGB444_SUPPORTED", "RGB565",
    "STRIP_H", "Scene", "Sprite", "StripDraw", "Tilemap", "Triangles", "collide", "fbm1d", "fbm2d",
    "invert", "project", "raycast", "render", "rgb565", "road_edges", "value1d", "value2d",
}
_TAKE_NAMES = {
    "__init__", "add", "fbm1d", "fbm2d", "overlaps", "render", "set_tile", "tile", "value1d",
    "value2d",
}
# fmt: on
_ADDED_NAMES = {name for name in dir(picogame._engine) if name[0] != "_"} - _ITS_NAMES
_ADDED_KEYWORDS = {
    "add": {"parallax", "z", "y_sort", "group"},
    "Tilemap": {"repeat_x", "repeat_y", "cells"},
    "Particles": {"fade_to", "stretch"},
    "Display": {"scroll", "madctl", "spi_mode"},
}
_ADDED_3D = {"project_mesh", "tcolumns"}
_ADDED_LAST = {"mode7": ("up", 10), "raycast": ("wallx", 18)}  # and how many come before it
_LAYER_OPTIONS = {"parallax", "repeat_x", "repeat_y"}
_ADDED_METHODS = {"move_box", "set_frame", "set_z"}
_SPRITE_ADDITIONS = {"alpha", "add", "palette"}
_PROBES = {*_ADDED_NAMES, *_ADDED_METHODS, *_SPRITE_ADDITIONS, "load"}
_FONT = '__import__("terminalio").FONT'


class Addition(NamedTuple):
    node: ast.expr | ast.stmt
    name: str
    bridge: str | None = None  # what the original takes in the node's place


def adapt(bundle: Bundle, has_3d: bool = False) -> None:
    """`has_3d` tells that the firmware has a picogame3d of its own, as from CircuitPython 11."""
    obstacles = []
    functions = _functions(bundle)
    for place, module in _game_modules(bundle).items():
        if widen.is_packed(module):
            module = widen.to_pal8(module, bundle.data)
        found = _Search(module, functions).found
        obstacles += [
            f"{a.name} ({module.name}, line {a.node.lineno})"
            for a in found
            if not (a.bridge or (has_3d and a.name.startswith(f"{_3D}.")))
        ]
        while edits := {node: bridge for node, _, bridge in found if bridge}:
            module = module.edited(edits)
            found = _Search(module, functions).found  # one may have been within another
        bundle.modules[place] = module
        if BRIDGE in module.source:
            bundle.imported.add(BRIDGE)
    if obstacles:
        raise ProjectError(
            f"the original engine lacks {', '.join(obstacles)}: install CircuitPython 10.4 or "
            "later, or MicroPython; on a chip other than an RP2040 or RP2350, build it yourself "
            "(docs/firmware.md). If you built ours into this firmware, add --engine built-in"
        )


def additions(bundle: Bundle) -> dict[str, str]:
    """What the game uses that the original lacks, each with a module that uses it."""
    functions = _functions(bundle)
    used: dict[str, str] = {}
    for place, module in _game_modules(bundle).items():
        used |= {found.name: place for found in _Search(module, functions).found if found.name}
        used |= {"4-bit or 1-bit art": place} if widen.is_packed(module) else {}
    return used


class _Search:
    """Finds a module's uses of the additions, but for those that it first tests for."""

    def __init__(self, module: Module, functions: dict[str, set[str]]) -> None:
        nodes = list(ast.walk(module.tree))
        self._functions = functions
        self._modules = {n.asname or n.name: n.name for n in nodes if isinstance(n, ast.alias)}
        self._engine = {"pg", *(as_ for as_, name in self._modules.items() if name == "picogame")}
        self._takes_all = any(
            isinstance(node, ast.ImportFrom) and ast.unparse(node) == "from picogame import *"
            for node in nodes
        )
        self._sprites = {
            ast.unparse(node.targets[0])
            for node in nodes
            if isinstance(node, ast.Assign) and _makes_a_sprite(node.value)
        }
        self._probes = set(_probed(nodes))
        self._flags: set[str] = set()
        self._flags = {
            ast.unparse(node.targets[0])
            for node in nodes
            if isinstance(node, ast.Assign) and self._is_test(node.value)
        }
        unprobed = (found for found in self._visit(module.tree) if found.name not in self._probes)
        self.found = sorted(unprobed, key=lambda found: found.node.lineno)

    def _is_test(self, test: ast.expr) -> bool:
        nodes = list(ast.walk(test))
        names = (ast.unparse(node) for node in nodes if isinstance(node, ast.Name | ast.Attribute))
        return any(_probed(nodes)) or bool(self._flags and self._flags.intersection(names))

    def _visit(self, node: ast.AST) -> Iterator[Addition]:
        match node:
            case ast.If(test) | ast.IfExp(test) if self._is_test(test):
                return
            case ast.Try(handlers=handlers) if any(map(_catches_a_lack, handlers)):
                return
        yield from self._additions(node)
        for child in ast.iter_child_nodes(node):
            for found in self._visit(child):  # Python cannot tell exact places within an f-string
                yield found._replace(bridge=None) if isinstance(node, ast.JoinedStr) else found

    def _additions(self, node: ast.AST) -> Iterator[Addition]:
        match node:
            case ast.Attribute(ast.Name(owner), name) if owner in self._engine:
                yield from _named(node, name)
            case ast.Attribute(owner, name) if name in _ADDED_3D and self._is_3d(owner):
                yield from [] if name in self._probes else [Addition(node, f"{_3D}.{name}")]
            case ast.ImportFrom(module, aliases) if module == _3D:
                yield from (
                    Addition(node, f"{_3D}.{a.name}") for a in aliases if a.name in _ADDED_3D
                )
            case ast.Name(name, ast.Load()) if self._takes_all:
                yield from _named(node, name)
            case ast.Attribute(_, name) if name in _ADDED_METHODS and name not in self._functions:
                yield Addition(node, name)
            case ast.Attribute(owner, "clear") if _is_a_scene(owner):
                yield Addition(node, "scene.clear")
            case ast.Attribute(owner, name) if name in _SPRITE_ADDITIONS:
                yield from [Addition(node, name)] if ast.unparse(owner) in self._sprites else []
            case ast.Import(names) if any(each.name == _SANS for each in names):
                yield Addition(node, "proportional fonts")
            case ast.ImportFrom(module) if module == _SANS:
                yield Addition(node, "proportional fonts")
            case ast.Assign([ast.Name("FONT_FORMAT")]):  # in a converted font
                yield Addition(node, "proportional fonts")
            case ast.ImportFrom("picogame", aliases, 0):
                yield from _imported(node, aliases)
            case ast.Assign([ast.Name("SCENE" | "LEVEL")], scene):
                texts = (part for part in ast.walk(scene) if isinstance(part, ast.Constant))
                yield from (Addition(t, str(t.value)) for t in texts if t.value in _LAYER_OPTIONS)
            case ast.Call():
                yield from self._in_call(node)

    def _in_call(self, call: ast.Call) -> Iterator[Addition]:
        name = called_name(call)
        given = {word.arg: word.value for word in call.keywords if word.arg}
        is_the_games = name in self._functions and set(given) <= self._functions[name]
        for word in sorted(_ADDED_KEYWORDS.get(name, set()).intersection(given)):
            if not is_the_games:
                yield Addition(given[word], word)
        if name in _ADDED_LAST and not is_the_games:
            word, before = _ADDED_LAST[name]
            is_3d = not isinstance(call.func, ast.Attribute) or self._is_3d(call.func.value)
            canvas = is_3d and name == "mode7"
            if word in given or len(call.args) > before + canvas:
                yield Addition(call, f"{_3D}." * is_3d + f"{name}'s {word}")
        match name, call:
            case "setup", _ if "scroll" in given and ast.unparse(given["scroll"]) != "False":
                yield from [] if is_the_games else [Addition(given["scroll"], "scroll")]
            case "Bitmap", _ if "format" in given and ast.unparse(given["format"]) in ("4", "5"):
                yield Addition(given["format"], "4-bit or 1-bit art")
            case "Sprite", _:
                places = [*call.args[1:3], *(given[word] for word in "xy" if word in given)]
                for place in filter(_is_fraction, places):
                    yield Addition(
                        place, "a fraction in Sprite()", f"int(({ast.unparse(place)}) // 1)"
                    )
            case "load", ast.Call(ast.Attribute(owner), [_], []) if self._may_be_a_tilemap(owner):
                arguments = f"{ast.unparse(owner)}, {ast.unparse(call.args[0])}"
                yield Addition(call, "", f'__import__("{BRIDGE}").fill({arguments})')
            case _, ast.Call(ast.Attribute()) if given and not is_the_games:
                yield from _by_position(call, given)

    def _is_3d(self, owner: ast.expr) -> bool:
        return self._modules.get(ast.unparse(owner)) == _3D

    def _may_be_a_tilemap(self, owner: ast.expr) -> bool:
        return ast.unparse(owner) not in self._modules and "load" not in self._probes


def _makes_a_sprite(value: ast.expr) -> bool:
    match value:
        case ast.Call(ast.Attribute(_, "add"), [layer, *_]):
            return _makes_a_sprite(layer)
    return isinstance(value, ast.Call) and called_name(value) == "Sprite"


def _game_modules(bundle: Bundle) -> dict[str, Module]:
    """The game's copies of the libraries know the original, as the libraries do."""
    own = bundle.own_modules.items()
    return {p: m for p, m in own if not p.removeprefix("lib/").startswith("picogame_")}


def _functions(bundle: Bundle) -> dict[str, set[str]]:
    """The parameters of the game's own functions, whose names may be those of the engine's."""
    found: dict[str, set[str]] = {}
    for module in _game_modules(bundle).values():
        for node in ast.walk(module.tree):
            if isinstance(node, ast.FunctionDef):
                parameters = (arg.arg for arg in ast.walk(node.args) if isinstance(arg, ast.arg))
                found.setdefault(node.name, set()).update(parameters)
    return found


def _probed(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        match node:
            case ast.Call(ast.Name("hasattr" | "getattr"), [_, ast.Constant(str(name)), *_]):
                yield from _PROBES & {name}


def _catches_a_lack(handler: ast.ExceptHandler) -> bool:
    caught = ast.unparse(handler.type) if handler.type else ""
    return "AttributeError" in caught or "TypeError" in caught


def _named(node: ast.expr, name: str) -> Iterator[Addition]:
    if name in _ADDED_NAMES:
        yield Addition(node, name, _FONT if name == "FONT" else None)


def _imported(node: ast.ImportFrom, aliases: list[ast.alias]) -> Iterator[Addition]:
    fonts = ", ".join(ast.unparse(alias) for alias in aliases if alias.name == "FONT")
    others = ", ".join(ast.unparse(alias) for alias in aliases if alias.name != "FONT")
    bridge = f"from picogame import {others}; " * bool(others) + f"from terminalio import ({fonts})"
    for name in sorted(_ADDED_NAMES.intersection(alias.name for alias in aliases)):
        yield Addition(node, name, bridge if name == "FONT" else None)


def _is_a_scene(node: ast.expr) -> bool:
    return ast.unparse(node).endswith("scene")


def _is_fraction(node: ast.expr) -> bool:
    match node:
        case ast.Constant(float()) | ast.BinOp(op=ast.Div()):
            return True
        case ast.BinOp(left, _, right):
            return _is_fraction(left) or _is_fraction(right)
        case ast.UnaryOp(_, operand):
            return _is_fraction(operand)
    return False


def _by_position(call: ast.Call, given: dict[str, ast.expr]) -> Iterator[Addition]:
    """Most of the original's calls take no argument by name."""
    name = called_name(call)
    for signature in _signatures().get(name, ()):
        rest = dict(list(signature.items())[len(call.args) :])
        if not set(given) <= set(rest):
            continue
        last = max(map(list(rest).index, given))
        values = [given.get(word, default) for word, default in list(rest.items())[: last + 1]]
        if any(isinstance(arg, ast.Starred) for arg in call.args) or len(given) < len(
            call.keywords
        ):
            yield Addition(call, f"named arguments to {name}()")
        elif None not in values:
            plain = ast.Call(call.func, [*call.args, *filter(None, values)], [])
            yield Addition(call, f"named arguments to {name}()", ast.unparse(plain))
        return


@cache
def _signatures() -> dict[str, list[dict[str, ast.expr | None]]]:
    """Each parameter and its default, for the calls that the original takes by position."""
    found: dict[str, list[dict[str, ast.expr | None]]] = {}
    for node in ast.walk(ast.parse(files(picogame).joinpath("_engine.pyi").read_text("utf-8"))):
        if isinstance(node, ast.FunctionDef) and node.name not in _TAKE_NAMES:
            names = [arg.arg for arg in node.args.args if arg.arg != "self"]
            defaults = [*[None] * (len(names) - len(node.args.defaults)), *node.args.defaults]
            found.setdefault(node.name, []).append(dict(zip(names, defaults, strict=True)))
    return found
