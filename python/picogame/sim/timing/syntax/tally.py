"""The count of a rehearsal so far, and the walk that finds a method for each kind of node."""

import ast
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from types import (
    CodeType,
    FrameType,
)
from typing import Any

from picogame.sim.timing.values import UNKNOWN, Work, length, truth


class Tally:
    """`returned` has what each function last gave, and `constants` the names made by const()."""

    def __init__(
        self,
        frame: FrameType,
        returned: Mapping[CodeType, Any],
        constants: Collection[str],
        is_board_class: Callable[[type], bool],
    ) -> None:
        self.work: defaultdict[str, float] = defaultdict(float)
        self.turn: defaultdict[str, float] = defaultdict(float)  # each time a `for` comes round
        self.varies = False  # whether the next time may well be far more or less work
        self._frame = frame
        self._globals = frame.f_globals
        self._locals = {} if frame.f_locals is frame.f_globals else frame.f_locals
        self._assigned: dict[str, Any] = {}
        self._returned = returned
        self._constants = constants
        self._is_board_class = is_board_class
        self._weight = 1.0  # how often the part in hand runs
        self._nested = False  # within a comprehension, whose variables are local

    def add(self, kind: str, amount: float = 1) -> None:
        self.work[kind] += amount * self._weight

    def _add_all(self, work: Work) -> None:
        for kind, amount in work.items():
            self.add(kind, amount)

    def _allocate(self, size: float) -> None:
        self.add("allocation")
        self.add("allocated byte", size + 8)

    def run(self, node: ast.AST | None) -> Any:
        """Counts a statement or an expression, and returns the value."""
        method = getattr(self, "_" + type(node).__name__, None)
        if method:
            return method(node)
        for child in ast.iter_child_nodes(node) if node else ():
            if isinstance(child, ast.expr):
                self.run(child)
        return UNKNOWN if node else None

    def _perhaps(self, chance: float, *nodes: ast.AST) -> Any:
        before, value = self._weight, UNKNOWN
        self._weight *= chance
        for node in nodes if chance else ():
            value = self.run(node)
        self._weight = before
        return value

    def _chance(self, value: Any) -> float:
        self.add("branch")
        known = truth(value)
        return 0.5 if known is None else float(known)

    def _copy(self, made: Any) -> None:
        size = length(made) * (4 if isinstance(made, list | tuple) else 1)
        self.add("new text", type(made) is str and size > 1)
        self.add("copied byte", size)
        self.add("allocated byte", size + 24)

    def _format(self, fields: Collection[Any], template: str) -> str:
        """Returns a text of about the right length."""
        self.add("format")
        self.add("new text")
        for field in fields:
            self.add("formatted float" if type(field) is float else "formatted field")
        text = template + "".join(each for each in fields if type(each) is str)
        self.add("allocated byte", 48 + len(text))
        return text
