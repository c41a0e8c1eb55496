"""The modules that a game has loaded, and the heap that they and their variables take."""

import dis
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from picogame.boards import Board
from picogame.sim.memory import sizes, users
from picogame.sim.memory.census import Census, variables
from picogame.sim.memory.code import Code, measure, names_size
from picogame.sim.memory.install import Install
from picogame.sim.memory.users import User


class Cost(NamedTuple):
    """Of loading a module."""

    lasting: int
    brief: int  # more, until it is compiled
    block: int  # the most that it needs in one piece


@dataclass
class Module:
    compiled: CodeType
    code: Code
    is_library: bool

    @cached_property
    def lines(self) -> dict[str, int]:
        """Where each variable is first set."""
        lines: dict[str, int] = {}
        starts, line = dict(dis.findlinestarts(self.compiled)), 0
        for instruction in dis.get_instructions(self.compiled):
            line = starts.get(instruction.offset) or line
            if instruction.opname in ("STORE_NAME", "STORE_GLOBAL"):
                lines.setdefault(instruction.argval, line)
        return lines


def cost_of(code: Code, install: Install, known_names: set[str]) -> Cost:
    lasting = code.lasting(install.micropython) + names_size(code.names - known_names)
    return Cost(lasting, code.top_level + (0 if install.compiled else code.tree), code.longest)


def as_deployed(program: Path, board: Board, install: Install) -> tuple[dict[str, bytes], Install]:
    """An exported page brings the answer along, and replaces this."""
    from picogame.sim.memory.deployed import libraries  # slow to import

    return libraries(program, board, install)


class Modules:
    """Libraries count whole until trim() has found what `picogame deploy` leaves of them."""

    def __init__(self, board: Board, install: Install) -> None:
        self.by_file: dict[str, Module] = {}
        self.costs: list[Cost] = []  # in the order of loading
        self.names: set[str] = set()
        self.literals: set[str | bytes] = set()
        self.tuples: dict[int, object] = {}  # that are constants, by their id()
        self.program: str | None = None
        self._board = board
        self.install = install
        self._order: list[Module] = []
        self._deployed: dict[str, bytes] = {}
        self._waiting: Module | None = None

    def add(self, source: bytes, compiled: CodeType, is_library: bool) -> Cost:
        file = compiled.co_filename
        if is_library:
            source = self._deployed.get(os.path.basename(file), source)
        else:
            self.program = self.program or file
        module = self.by_file[file] = Module(compiled, measure(source), is_library)
        self._order.append(module)
        self.tuples.update((id(each), each) for each in _tuples(compiled.co_consts))
        return self._enter(module.code)

    def trim(self) -> None:
        assert self.program
        self._deployed, self.install = as_deployed(Path(self.program), self._board, self.install)
        named = self.names
        self.costs, self.names = [], set()
        for module in self._order:
            name = os.path.basename(module.compiled.co_filename)
            if module.is_library and name in self._deployed:
                module.code = measure(self._deployed[name])
        # A library whose only import was cut from another is loaded here, but not on the board.
        cut = named.difference(*(module.code.names for module in self._order))
        for module in self._order:
            if module.is_library and Path(module.compiled.co_filename).stem in cut:
                module.code = Code()
            self._enter(module.code)

    @contextmanager
    def without_the_last(self) -> Iterator[None]:
        """While room is sought for a module, it weighs nothing yet."""
        self._waiting = self._order[-1]
        try:
            yield
        finally:
            self._waiting = None

    def weigh(self, census: Census) -> Counter[User]:
        found: Counter[User] = Counter()
        if loaded := [each.code.names for each in self._order if each is not self._waiting]:
            found[users.NAMES] = names_size(set().union(*loaded))
        for namespace in census.namespaces:  # which grows as more are found
            file = namespace.get("__file__", "")
            module = self.by_file.get(file)
            if module and module is self._waiting:
                continue
            code = module.code if module else Code()
            lines = module.lines if module and not module.is_library else {}
            # What was trimmed from a library is here, but not on the board.
            census.only = code.names if module and module.is_library else None
            members = variables(namespace, census.only)
            own = code.functions + 3 * sizes.BLOCK + sizes.table(len(members) + 2)
            for name, value in members.items():
                size = census.weigh(value)
                if name in lines and type(value) not in (FunctionType, type):
                    found[User(name, file, lines[name])] += size
                else:
                    own += size
            found[User(users.CODE, file)] += own
            constants = code.lasting(self.install.micropython) - code.functions
            found[User(users.CONSTANTS, file)] += constants
        census.only = None
        return found

    def _enter(self, code: Code) -> Cost:
        self.costs.append(cost_of(code, self.install, self.names))
        self.names |= code.names
        self.literals |= code.literals
        return self.costs[-1]


def _tuples(constants: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    for each in constants:
        if isinstance(each, CodeType):
            yield from _tuples(each.co_consts)
        elif isinstance(each, tuple):
            yield each
            yield from _tuples(each)
