"""Finds what a game uses that the original picogame firmware lacks."""

import ast
from collections.abc import Iterator

_NAMES = {"FONT", "PAL4", "MONO", "Panel", "HIT_TOP", "HIT_BOTTOM", "HIT_LEFT", "HIT_RIGHT"}
_LAYER_OPTIONS = {"parallax", "repeat_x", "repeat_y"}
_KEYWORDS = {
    "add": {"parallax"},
    "Tilemap": {"repeat_x", "repeat_y"},
    "Display": {"scroll", "madctl", "spi_mode"},
    "setup": {"scroll"},
}
_ASSET_FORMATS = {"FORMAT = 4": "PAL4", "FORMAT = 5": "MONO"}


def additions_used(tree: ast.AST) -> list[str]:
    """Their names, less those that the module tests for with hasattr."""
    nodes = list(ast.walk(tree))
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    probed = {ast.unparse(arg) for call in calls if _name(call) == "hasattr" for arg in call.args}
    return sorted({name for name in _uses(nodes) if repr(name) not in probed})


def _uses(nodes: list[ast.AST]) -> Iterator[str]:
    aliases = (node for node in nodes if isinstance(node, ast.alias) and node.name == "picogame")
    engine = {alias.asname or alias.name for alias in aliases}
    tilemaps = {
        ast.unparse(node.targets[0])
        for node in nodes
        if isinstance(node, ast.Assign) and "Tilemap" in map(_name, ast.walk(node.value))
    }
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name(owner), name) if owner in engine and name in _NAMES:
                yield name
            case ast.Attribute(owner, "load") if ast.unparse(owner) in tilemaps:
                yield "load"
            case ast.Attribute(_, "move_box"):
                yield "move_box"
            case ast.ImportFrom("picogame", names):
                yield from _NAMES & {alias.name for alias in names}
            case ast.Call(keywords=keywords):
                given = {keyword.arg or "" for keyword in keywords}
                yield from given & _KEYWORDS.get(_name(node), set())
            case ast.Assign([ast.Name("FORMAT")]) if ast.unparse(node) in _ASSET_FORMATS:
                yield _ASSET_FORMATS[ast.unparse(node)]
            case ast.Assign([ast.Name("SCENE" | "LEVEL")], scene):
                texts = (part.value for part in ast.walk(scene) if isinstance(part, ast.Constant))
                yield from _LAYER_OPTIONS.intersection(texts)


def _name(node: ast.AST) -> str:
    """The last name of what a call calls."""
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name
    return ""
