"""Keeps apart the saves of games that give picogame_save the same key."""

import ast
from collections.abc import Collection
from dataclasses import replace
from fnmatch import fnmatchcase

from picogame.workspace.bundle import Bundle
from picogame.workspace.module import called_name
from picogame.workspace.references import ANYTHING, constants, pattern

_LIBRARY = "lib/picogame_save.py"
_OWN_KEY = """
key = key.encode() if isinstance(key, str) else bytes(key)
if any(map(key.startswith, {starts!a})):
    key += {mark!a}
"""


def of(bundle: Bundle) -> set[str]:
    """The keys that its own code gives, as shell patterns."""
    if "picogame_save" not in bundle.references.words:
        return set()
    nodes = [node for module in bundle.own_modules.values() for node in ast.walk(module.tree)]
    known, keys = constants(nodes), set()
    for call in nodes:
        if isinstance(call, ast.Call) and called_name(call) == "Save":
            given = [*call.args, *(word.value for word in call.keywords if word.arg == "key")]
            match given:
                case [ast.Constant(bytes(key)), *_] if key.isascii():
                    keys.add(pattern(ast.Constant(key.decode()), known))
                case [ast.Attribute(_, name), *_]:
                    keys.add(known.get(name, ANYTHING))
                case [expression, *_]:
                    keys.add(pattern(expression, known))
    return keys or {ANYTHING}


def clashes(key: str, others: Collection[str]) -> bool:
    return any(
        key == other or fnmatchcase(key, other) or fnmatchcase(other, key) for other in others
    )


def keep_apart(bundle: Bundle, name: str, keys: Collection[str]) -> None:
    """Have the game's copy of the library add its name to these keys."""
    library = bundle.modules.get(_LIBRARY)
    if not (keys and library):
        return
    starts = tuple(key.partition("*")[0].partition("[")[0].encode() for key in keys)
    tree = ast.parse(library.source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.name == "__init__":
            node.body[:0] = ast.parse(_OWN_KEY.format(starts=starts, mark=f"/{name}".encode())).body
    bundle.modules[_LIBRARY] = replace(library, source=ast.unparse(tree))
