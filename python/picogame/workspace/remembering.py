"""A game that is run again and again brings the same libraries, so each is looked through once."""

import ast
import functools
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakKeyDictionary

T = TypeVar("T")


def per_node(function: Callable[[ast.AST], T]) -> Callable[[ast.AST], T]:
    """Keeps each result for as long as its node lives. Neither may be changed afterwards."""
    results: WeakKeyDictionary[ast.AST, T] = WeakKeyDictionary()

    @functools.wraps(function)
    def remembering(node: ast.AST) -> T:
        if node not in results:
            results[node] = function(node)
        return results[node]

    return remembering
