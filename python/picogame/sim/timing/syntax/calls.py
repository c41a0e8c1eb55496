"""Calls of the game's functions, of classes, and of what is built in."""

import ast
from collections.abc import Iterable
from types import (
    BuiltinFunctionType,
    FunctionType,
    MethodDescriptorType,
    MethodType,
)
from typing import Any

from picogame.sim.timing import natives, values
from picogame.sim.timing.syntax.loops import Loops
from picogame.sim.timing.values import UNKNOWN


class Calls(Loops):
    def _Call(self, node: ast.Call) -> Any:
        source = node.func
        if isinstance(source, ast.Attribute):
            function = self._get(self.run(source.value), source.attr)
        else:
            function = self.run(source)
        spelt = getattr(source, "attr", None) or getattr(source, "id", "")
        if spelt in ("any", "all") and node.args and isinstance(node.args[0], ast.GeneratorExp):
            arguments = [self._ListComp(node.args[0], until=spelt == "any")]
        else:
            arguments = [value for each in node.args for value in self._argument(each)]
        keywords = {each.arg or "": self.run(each.value) for each in node.keywords}
        self.add("keyword", len(keywords))

        plain = function.__func__ if isinstance(function, MethodType) else function
        scope = plain.__globals__ if isinstance(plain, FunctionType) else {}
        if scope.get("__builtins__") is self._frame.f_builtins:
            return self._returned.get(plain.__code__, UNKNOWN)
        if isinstance(function, type) and self._is_board_class(function):
            self.add("instance")
            self.add("allocated byte", 32)
            return UNKNOWN
        return self._native(function, spelt, arguments, keywords)

    def _argument(self, node: ast.expr) -> Iterable[Any]:
        if not isinstance(node, ast.Starred):
            return [self.run(node)]
        self.add("spread")
        return values.members(self.run(node.value))

    def _native(self, function: Any, name: str, arguments: list[Any], named: dict[str, Any]) -> Any:
        self.add("native call")
        if function is UNKNOWN:
            return UNKNOWN
        if isinstance(function, BuiltinFunctionType | MethodType | type):
            owner = getattr(function, "__self__", None)
            name = name if isinstance(function, MethodType) else function.__name__
            if name == "format" and type(owner) is str:
                return self._format([*arguments, *named.values()], owner)
            if values.is_sized(owner) or type(owner).__module__ == "picogame":
                name, arguments = f"{type(owner).__name__}.{name}", [owner, *arguments]
        elif isinstance(function, MethodDescriptorType):  # as picogame3d.mode7 is
            name = function.__qualname__
        if name == "Tilemap.tile" and len(arguments) > 3:
            name = "Tilemap.set_tile"
        if name == "str":
            self._format(arguments, "")
        self.add(f"{name}()")
        self._add_all(natives.size(name, arguments))
        self.varies |= name in natives.SIZED and name.startswith(("Canvas", "tcolumns"))
        made = natives.result(name, function, arguments, named)
        if name.startswith("str.") and type(made) is str:
            self._copy(made)
        return made
