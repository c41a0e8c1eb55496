"""Counts what a board's interpreter would do for a statement that is about to run.

It walks the syntax tree, which is the same in every CPython, with the values of the live frame.
These tell an int from a float, and a short list from a long one. None of the game's code is run:
a function that it calls is counted when its lines come, and is taken to return what it last did.
"""

import ast

from picogame.sim.timing.syntax.calls import Calls
from picogame.sim.timing.syntax.literals import Literals
from picogame.sim.timing.syntax.operators import Operators
from picogame.sim.timing.values import UNKNOWN


class Rehearsal(Calls, Operators, Literals):
    """Statements. A body is rehearsed only if it shares its header's line."""

    def _Assign(self, node: ast.Assign) -> None:
        source = node.value
        if isinstance(source, ast.Tuple) and isinstance(node.targets[0], ast.Tuple):
            value = tuple(map(self.run, source.elts))  # it stays on the stack
        else:
            value = self.run(source)
        for target in node.targets:
            self._store(target, value)

    def _AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self._store(node.target, self.run(node.value))

    def _AugAssign(self, node: ast.AugAssign) -> None:
        target = node.target
        if isinstance(target, ast.Attribute):
            owner = self.run(target.value)
            self._arithmetic(node.op, self._get(owner, target.attr), self.run(node.value))
            self._set(owner, target.attr)
        elif isinstance(target, ast.Subscript):
            owner, index = self.run(target.value), self.run(target.slice)
            self._arithmetic(node.op, self._item(owner, index), self.run(node.value))
            self._item(owner, index)
        else:
            self._store(target, self._arithmetic(node.op, self.run(target), self.run(node.value)))

    def _If(self, node: ast.If | ast.While) -> None:
        chance = 1 if isinstance(node.test, ast.Constant) else self._chance(self.run(node.test))
        if node.body[0].lineno == node.test.end_lineno:
            self._perhaps(chance, *node.body)

    _While = _If

    def _For(self, node: ast.For) -> None:
        items = self._iterable(node.iter)
        if node.body[0].lineno == node.iter.end_lineno:
            self._turns(node.iter, node.target, items, lambda: self._perhaps(1, *node.body))
        else:
            start, self.work = self.work, self.turn
            self._next(node.iter, node.target, items, UNKNOWN)
            self.work = start

    def _Import(self, node: ast.AST) -> None:
        self.add("import")

    _ImportFrom = _Import

    def _Try(self, node: ast.AST) -> None:
        self.add("try")
