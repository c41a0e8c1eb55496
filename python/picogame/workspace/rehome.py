"""Changes a game's code so that it works in a folder, and not in the root of the drive."""

import ast
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from picogame.files import Content, folded
from picogame.workspace.bundle import Bundle
from picogame.workspace.module import called_name
from picogame.workspace.references import ANYTHING, any_of, constants, pattern
from picogame.workspace.target import ASSET_FILES, SETTINGS

_FILE_CALLS = {"chdir", "ilistdir", "listdir", "mkdir", "open", "remove", "rename", "stat"}
_MOUNTED_BY_CIRCUITPYTHON = {"saves", "sd"}
_ASSET_FILE = any_of([ASSET_FILES])


def move_paths(bundle: Bundle, folder: str, interpreter: str) -> None:
    """A path such as "/sounds/hit.wav" gets the folder in front, if it means the game's own."""
    places = *bundle.data, *bundle.modules, *bundle.references.written
    tops = {folded(place.partition("/")[0]) for place in places} - {ANYTHING, SETTINGS}
    if interpreter == "CircuitPython":
        tops -= _MOUNTED_BY_CIRCUITPYTHON - {place.partition("/")[0] for place in bundle.data}
    for place, module in bundle.own_modules.items():
        if place in bundle.asset_bytes:
            continue
        known = constants(list(ast.walk(module.tree)))
        roots = {name: text for name, text in known.items() if text == "/"}
        edits: dict[ast.expr | ast.stmt, str] = {}
        for node, is_path in _texts(module.tree):
            text = folded(pattern(node, roots))
            top = text[1:].partition("/")[0]
            is_own = is_path if top in ("", ANYTHING) else any(_overlap(top, t) for t in tops)
            if text.startswith("/") and is_own:
                edits[node] = f"({f'/{folder}'.rstrip('/')!a} + ({ast.unparse(node)}))"
        bundle.modules[place] = module.edited(edits)


def take_mapped_files(bundle: Bundle, name: str) -> dict[str, Content]:
    """Those that are used in flash, by their places in the root: only there are they found."""
    files = {}
    for place, module in bundle.own_modules.items():
        if not re.search(r"picogame_assets\.mapped\(_FILE", module.source):
            continue
        edits: dict[ast.expr | ast.stmt, str] = {}
        for node in ast.walk(module.tree):
            match node:
                case ast.BinOp(ast.Subscript(), _, ast.Constant(str(old))) if _ASSET_FILE.match(
                    old
                ):
                    new = old.replace("-", f"-{name}-", 1)
                    edits[node] = ascii(f"/{new}")
                    if old in bundle.data:
                        files[new] = bundle.data.pop(old)
        bundle.modules[place] = module.edited(edits)
    return files


def _overlap(one: str, other: str) -> bool:
    return fnmatchcase(one, other) or fnmatchcase(other, one)


def _texts(node: ast.AST, is_path: bool = False) -> Iterator[tuple[ast.expr, bool]]:
    """Each whole expression that may be a text, and whether it is given as a path."""
    match node:
        case ast.Name() if is_path:
            yield node, True
        case (
            ast.Constant(str())
            | ast.JoinedStr()
            | ast.BinOp(_, ast.Add() | ast.Mod())
            | ast.Call(ast.Attribute(ast.Constant(str()), "format"))
        ):
            yield node, is_path
            yield from _within(node)
        case _:
            paths = node.args if isinstance(node, ast.Call) else []
            for child in ast.iter_child_nodes(node):
                yield from _texts(child, called_name(node) in _FILE_CALLS and child in paths)


def _within(text: ast.AST) -> Iterator[tuple[ast.expr, bool]]:
    """Those in its calls, as in `open("/a").read() + "x"`."""
    for part in (text.left, text.right) if isinstance(text, ast.BinOp) else ():
        yield from _texts(part) if isinstance(part, ast.Call) else _within(part)
