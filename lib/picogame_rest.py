"""Loads what `picogame deploy` left out of a library, if a program asks for it after all."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def find(scope: "dict[str, Any]", asked: "tuple[Any, ...]") -> "Any":
    """The __getattr__ of the module with these globals, and of its classes."""
    name = asked[-1]
    owner = asked[0] if len(asked) > 1 else sys.modules[scope["__name__"]]
    path = scope["__file__"].rsplit(".", 1)[0] + ".rest"
    if "_rest_names" not in scope:
        with open(path) as file:
            scope["_rest_names"] = " %s " % file.readline().strip()
    is_star = asked == ("__all__",)  # MicroPython 1.28 takes no AttributeError for an answer
    if not is_star and " %s " % name not in scope["_rest_names"]:
        kind = type(owner).__name__ if len(asked) > 1 else "module"
        raise AttributeError("'%s' object has no attribute '%s'" % (kind, name))
    if scope["_rest_names"]:
        with open(path) as file:
            file.readline()
            exec(file.read(), scope)
        scope["_rest_names"] = ""
    if is_star and name not in scope:
        return [each for each in scope if each[0] != "_"]
    return getattr(owner, name)
