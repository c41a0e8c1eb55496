"""Follows a game from its start, to see which lacks it meets with nothing to catch the error.

A unit is a module's own code or a function. Each lack in a unit, and each step from one unit to
another, has guards: the errors that do no harm there. A lack counts if some way leads to it on
which its error is never guarded.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from picogame.dialect.conditions import Answers, Questions, is_trial
from picogame.dialect.names import FUNCTIONS, Names, children, last_name

Guards: TypeAlias = frozenset[type[Exception]]

_ALL: Guards = frozenset(
    {AttributeError, ImportError, NameError, NotImplementedError, OSError, TypeError}
)
_SPARED = _ALL | {Exception}  # for code that the board does not get to
_CAUGHT: dict[str, Guards] = {error.__name__: frozenset({error}) for error in _ALL} | {
    "BaseException": _ALL,
    "Exception": _ALL,
    "RuntimeError": frozenset({NotImplementedError}),
}


class Lack(NamedTuple):
    error: type[Exception]  # what the board raises
    text: str
    is_sure: bool = True
    module: str = ""  # if that is what is missing, and no firmware has it


class Site(NamedTuple):
    lack: Lack
    place: str
    line: int
    guards: Guards


@dataclass(eq=False)
class Unit:
    place: str
    sites: list[Site] = field(default_factory=list)
    # To a module by its place, to functions as "name()", and to methods as ".name".
    steps: set[tuple[str, Guards]] = field(default_factory=set)


@dataclass
class Walk:
    """Divides one module into units. `imported` gives the game's files that an import runs."""

    place: str
    names: Names
    questions: Questions
    answers: Answers
    lacks: Callable[[ast.AST], Iterable[Lack]]
    imported: Callable[[ast.AST], Iterable[str]]
    units: dict[str, list[Unit]]

    def start(self, tree: ast.Module) -> None:
        self._looping = {
            node.name
            for node in tree.body
            if isinstance(node, FUNCTIONS) and any(isinstance(n, ast.While) for n in node.body)
        }
        self._block(tree.body, self._new_unit(self.place), frozenset())

    def _new_unit(self, key: str) -> Unit:
        self.units[key].append(Unit(self.place))
        return self.units[key][-1]

    def _block(self, body: Iterable[ast.stmt], unit: Unit, guards: Guards) -> None:
        for node in body:
            count = len(unit.sites)
            self._visit(node, unit, guards)
            is_import = isinstance(node, ast.Import | ast.ImportFrom)
            has_failed = is_import and ImportError in guards and len(unit.sites) > count
            if has_failed or (isinstance(node, ast.If) and self._may_leave(node)):
                guards = _SPARED

    def _visit(self, node: ast.AST, unit: Unit, guards: Guards) -> None:
        line = getattr(node, "end_lineno" if isinstance(node, ast.Attribute) else "lineno", 0)
        for lack in self.lacks(node):
            unit.sites.append(Site(lack, self.place, line, guards))
        match node:
            case ast.Name() | ast.Attribute():
                unit.steps.update((key, guards) for key in self._callees(node))
                self._parts(node, unit, guards)
            case ast.Import() | ast.ImportFrom() | ast.Call(ast.Name("__import__")):
                unit.steps.update((place, guards) for place in self.imported(node))
                self._parts(node, unit, guards)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self._function(node, unit, guards)
            case ast.Try():
                self._try(node, unit, guards)
            case ast.If(test, body, orelse):
                self._visit(test, unit, guards)
                self._block(body, unit, self._given(test, True, guards))
                self._block(orelse, unit, self._given(test, False, guards))
            case ast.IfExp(test, if_true, if_false):
                self._visit(test, unit, guards)
                self._visit(if_true, unit, self._given(test, True, guards))
                self._visit(if_false, unit, self._given(test, False, guards))
            case ast.BoolOp(operator, operands):
                for operand in operands:
                    self._visit(operand, unit, guards)
                    guards = self._given(operand, isinstance(operator, ast.And), guards)
            case _:
                self._parts(node, unit, guards)

    def _parts(self, node: ast.AST, unit: Unit, guards: Guards) -> None:
        for part, child in children(node):
            if part != "body" or isinstance(node, ast.Lambda):
                self._visit(child, unit, guards)
        if not isinstance(node, ast.Lambda):
            self._block(getattr(node, "body", ()), unit, guards)

    def _given(self, test: ast.expr, outcome: bool, guards: Guards) -> Guards:
        """The guards of code that runs if the test has this outcome."""
        truth = self.answers.truth(test)
        is_spared = test in self.questions if truth is None else truth != outcome
        return _SPARED if is_spared else guards

    def _may_leave(self, node: ast.If) -> bool:
        """Whether it keeps the board from what follows, as `if ON_BOARD: return` does."""
        truth = self.answers.truth(node.test)
        leaves = isinstance(node.body[-1], ast.Return | ast.Raise | ast.Continue | ast.Break)
        return leaves and (node.test in self.questions if truth is None else truth)

    def _callees(self, node: ast.Name | ast.Attribute) -> list[str]:
        meaning = self.names.meaning(node)
        if not isinstance(node.ctx, ast.Load):
            return [f".{last_name(node)}"] * isinstance(node, ast.Attribute)  # a property's setter
        if isinstance(node, ast.Name):
            return [(meaning.rpartition(".")[2] if meaning.startswith(".") else node.id) + "()"]
        if meaning.startswith("."):
            return [f".{node.attr}", f"{node.attr}()"]
        return [] if self.names.meaning(node.value) else [f".{node.attr}"]

    def _function(
        self, node: ast.FunctionDef | ast.AsyncFunctionDef, unit: Unit, guards: Guards
    ) -> None:
        key, owner = f"{node.name}()", self.names.parents[node]
        if isinstance(owner, ast.ClassDef):
            key = f"{owner.name}()" if node.name.startswith("__") else f".{node.name}"
        self._visit(node.args, unit, guards)
        for decorator in node.decorator_list:
            self._visit(decorator, unit, guards)
        self._block(node.body, self._new_unit(key), _SPARED if guards == _SPARED else frozenset())

    def _try(self, node: ast.Try, unit: Unit, guards: Guards) -> None:
        handled = [self._handled(handler, node) for handler in node.handlers]
        count = len(unit.sites)
        self._block(node.body, unit, guards.union(*handled))
        failures = [site.lack for site in unit.sites[count:]]
        for handler, errors in zip(node.handlers, handled, strict=True):
            is_needed = any(lack.is_sure and lack.error in errors for lack in failures)
            self._visit(handler, unit, _SPARED if is_trial(node) and not is_needed else guards)
        fails = any(lack.error in errors for lack in failures for errors in handled)
        self._block(node.orelse, unit, _SPARED if fails else guards)
        self._block(node.finalbody, unit, guards)

    def _handled(self, handler: ast.ExceptHandler, node: ast.Try) -> Guards:
        caught = ast.walk(handler.type) if handler.type else [ast.Name("BaseException")]
        errors: Guards = frozenset().union(*(_CAUGHT.get(last_name(n), ()) for n in caught))
        is_last_resort = errors == _ALL and any(map(self._is_main_loop, node.body))
        return frozenset() if is_last_resort or isinstance(handler.body[-1], ast.Raise) else errors

    def _is_main_loop(self, node: ast.stmt) -> bool:
        """To catch every error of the whole game is to end it with a message."""
        match node:
            case ast.While(ast.Constant() | ast.Name()):
                return True
            case ast.Expr(ast.Call(ast.Name(name))):
                return name in self._looping and name in ("main", "run", "play", "game")
        return False


def new_units() -> dict[str, list[Unit]]:
    return defaultdict(list)


def met(units: Mapping[str, list[Unit]], starts: Iterable[str]) -> Iterator[tuple[Site, bool]]:
    """Each lack that can stop the game, and whether anything calls the function that holds it."""
    every = [unit for found in units.values() for unit in found]
    first = [unit for place in starts for unit in units.get(place, ())]
    named = {key for unit in every for key, _ in unit.steps}
    unnamed = [u for key in units.keys() - named for u in units[key] if key != u.place]
    for error in {site.lack.error for unit in every for site in unit.sites}:
        called = _reached(units, first, error)
        loaded = {unit.place for unit in called if unit in units[unit.place]}
        for unit in _reached(units, [*first, *(u for u in unnamed if u.place in loaded)], error):
            for site in unit.sites:
                if site.lack.error is error and error not in site.guards:
                    yield site, unit in called


def _reached(
    units: Mapping[str, list[Unit]], first: list[Unit], error: type[Exception]
) -> set[Unit]:
    """A function waits until its module is reached."""
    reached: set[Unit] = set()
    taken: set[str] = set()
    waiting: dict[str, list[Unit]] = defaultdict(list)
    pending = list(first)
    while pending:
        unit = pending.pop()
        module = units[unit.place][0]
        if unit is not module and module not in reached:
            waiting[unit.place].append(unit)
        elif unit not in reached:
            reached.add(unit)
            keys = {key for key, guards in unit.steps if error not in guards} - taken
            taken |= keys
            pending += waiting.pop(unit.place, ())
            pending += (found for key in keys for found in units.get(key, ()))
    return reached
