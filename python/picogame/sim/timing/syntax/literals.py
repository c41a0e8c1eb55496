"""Expressions that make a new object."""

import ast
from typing import Any

from picogame.sim.timing.syntax.tally import Tally
from picogame.sim.timing.values import UNKNOWN


class Literals(Tally):
    def _Tuple(self, node: ast.Tuple) -> Any:
        if all(isinstance(each, ast.Constant) for each in node.elts):  # made by the compiler
            self.add("local")
            return ast.literal_eval(node)
        self._allocate(8 + 4 * len(node.elts))
        return tuple(map(self.run, node.elts))

    def _List(self, node: ast.List | ast.Set) -> Any:
        self._allocate(8)
        self._allocate(4 * len(node.elts))
        return list(map(self.run, node.elts))

    _Set = _List

    def _Dict(self, node: ast.Dict) -> Any:
        self._allocate(8)
        self._allocate(8 * len(node.keys))
        for part in (*node.keys, *node.values):
            self.run(part)
        self.add("key", len(node.keys))
        return UNKNOWN

    def _JoinedStr(self, node: ast.JoinedStr) -> str:
        fields = [each.value for each in node.values if isinstance(each, ast.FormattedValue)]
        words = [str(each.value) for each in node.values if isinstance(each, ast.Constant)]
        return self._format([*map(self.run, fields)], "".join(words) + "    " * len(fields))

    def _Lambda(self, node: ast.AST) -> Any:
        self._allocate(24)
        return UNKNOWN

    _FunctionDef = _Lambda
