"""The turns of a `for` and of a comprehension."""

import ast
import itertools
from collections.abc import Callable
from typing import Any

from picogame.sim.timing import values
from picogame.sim.timing.syntax.access import Access
from picogame.sim.timing.values import Iterator, attempt, length, truth

_MOST_TURNS = 48  # of a comprehension; the rest are taken to be like these


class Loops(Access):
    def _is_counting(self, node: ast.expr) -> bool:
        """The board's compiler turns `for i in range(...)` into a plain count."""
        return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "range"

    def _iterable(self, node: ast.expr) -> Any:
        if isinstance(node, ast.Call) and self._is_counting(node):
            return attempt(range, *map(self.run, node.args))
        self.add("loop")
        return self.run(node)

    def _next(self, source: ast.expr, target: ast.expr, items: Any, item: Any) -> None:
        self.add("counted turn" if self._is_counting(source) else "turn")
        if type(items) is Iterator:
            self._allocate(16)
        self._store(target, item)

    def _turns(
        self, source: ast.expr, target: ast.expr, items: Any, body: Callable[[], Any]
    ) -> None:
        """`body` returns True to end the loop."""
        stride, before = -(-length(items) // _MOST_TURNS) or 1, self._weight
        self._weight *= stride
        for item in itertools.islice(values.members(items), 0, None, stride):
            self._next(source, target, items, item)
            if body() is True:
                break
        self._weight = before

    def _ListComp(self, node: Any, until: bool | None = None) -> Any:
        """`until` is the truth of the first member that any() or all() stops at."""
        made: list[Any] = []
        outer, start = (self._assigned.copy(), self._nested), self._weight or 1
        lazy = isinstance(node, ast.GeneratorExp)

        def clause(index: int) -> bool:
            if index == len(node.generators):
                if isinstance(node, ast.DictComp):
                    self.run(node.key)
                value = self.run(node.value if isinstance(node, ast.DictComp) else node.elt)
                self.add("yielded item" if lazy else "listed item")
                self.add("allocated byte", 0 if lazy else 8)
                made.extend([value] * max(round(self._weight / start), 1))
                return until is not None and truth(value) == until
            loop, stopped = node.generators[index], False

            def body() -> bool:
                nonlocal stopped
                if all(self._chance(self.run(test)) for test in loop.ifs):
                    stopped = clause(index + 1)
                return stopped

            self.add("loop")
            items = self.run(loop.iter)
            self._nested = True
            self._turns(loop.target, loop.target, items, body)
            return stopped

        self.add("comprehension")
        self.add("allocated byte", 96)
        clause(0)
        self._assigned, self._nested = outer
        return made

    _SetComp = _DictComp = _GeneratorExp = _ListComp
