"""Describes a game's assets to type checkers and editors, which cannot import a picture."""

import ast
from collections.abc import Iterator


def stub(module: bytes) -> bytes:
    """The .pyi file of an asset's module."""
    return "\n".join(["from typing import Any\n", *_members(ast.parse(module)), ""]).encode()


def _members(module: ast.Module) -> Iterator[str]:
    for node in module.body:
        match node:
            case ast.FunctionDef():
                yield f"def {node.name}({ast.unparse(node.args)}) -> Any: ..."
            case ast.Assign([ast.Name(name)], value) if not name.startswith("_"):
                is_whole = isinstance(value, ast.Constant) and isinstance(value.value, int)
                yield f"{name}: {'int' if is_whole else 'Any'}"
