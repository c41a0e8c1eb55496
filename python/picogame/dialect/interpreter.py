"""What the Python of one board has: stock firmware, and the modules that deploying adds."""

import ast
import json
import sys
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any

from picogame import boards
from picogame.boards import Board
from picogame.sim import runtime
from picogame.workspace.target import ENGINE_MODULES

CIRCUITPYTHON, MICROPYTHON = "CircuitPython", "MicroPython"

# A file can take the place of these.
_EXTENSIBLE = {"array", "binascii", "collections", "errno", "hashlib", "io", "json", "re", "select"}
_ALIASES = [  # MicroPython's
    f"u{name}"
    for name in (*_EXTENSIBLE, "heapq", "machine", "os", "random", "struct", "sys", "time")
]
_UNHIDEABLE_IN_MICROPYTHON = {"cmath", "deflate", "framebuf", "gc", "math", "network", "sys", "vfs"}
_LIBRARIES = {"asyncio", "neopixel"}  # a part of MicroPython, and files on CircuitPython
_DESKTOP = {*sys.stdlib_module_names, "PIL", "numpy", "pygame", "pytest", "typing_extensions"}


@cache
def _facts(interpreter: str) -> dict[str, Any]:
    path = Path(__file__).with_name("facts") / f"{interpreter.lower()}.json"
    return dict(json.loads(path.read_bytes()))


def _on_some_board(interpreter: str) -> set[str]:
    return {*_facts(interpreter)["modules"].split(), *_facts(interpreter)["elsewhere"].split()}


@cache
def libraries() -> frozenset[str]:
    return frozenset(path.stem for path in runtime.bundled("lib").glob("picogame*"))


def is_micropythons(module: str) -> bool:
    return module == "machine" or module in _ALIASES


def in_any_firmware() -> set[str]:
    """The modules that some board has without a file."""
    return {*_on_some_board(CIRCUITPYTHON), *_on_some_board(MICROPYTHON), "picogame"} - _LIBRARIES


class Interpreter:
    """Without a board, it has what any has. `installed` names the modules on the board's drive."""

    def __init__(self, name: str, board: Board | None, installed: Collection[str] = ()) -> None:
        self.name = name
        self.is_circuitpython = name == CIRCUITPYTHON
        facts = _facts(name)
        firmware = getattr(board, name.lower(), None)
        build = facts["builds"].get(firmware and firmware.id)
        self.title = (board.title or board.name) if board else ""
        self.on_some_board = _on_some_board(name)
        built_in = set(facts["modules"].split())
        self.modules = built_in | set((build["modules"] if build else facts["elsewhere"]).split())
        self.modules |= {*ENGINE_MODULES, *libraries(), "picogame_board", *installed}
        self._members = {owner: set(names.split()) for owner, names in facts["members"].items()}
        if self.is_circuitpython:
            # A game may bring its own stand-ins for the hardware, for use elsewhere.
            self.unhideable = built_in - _EXTENSIBLE - {*runtime.CIRCUITPYTHON, "micropython"}
            self._members["storage"].add("map_file")  # newer than the build that was asked
            if build:
                self._members["board"] = set(build["board"].split())
        else:
            self.unhideable = _UNHIDEABLE_IN_MICROPYTHON
            self.modules.update(_ALIASES)
            known = (alias for alias in _ALIASES if alias[1:] in self._members)
            self._members |= {alias: set(self._members[alias[1:]]) for alias in known}
            if board:
                self._add_deployed(board)
        for module in _EXTENSIBLE.intersection(installed):
            self._members.pop(module, None)

    def _add_deployed(self, board: Board) -> None:
        everything = ("getenv", "monotonic", "supervisor")
        for place, source in boards.files(board, self.name, everything).items():
            module, body = Path(place).stem, ast.parse(source).body
            names = {node.name for node in body if isinstance(node, ast.FunctionDef)}
            self.modules.add(module)
            if module == "supervisor":
                self._members[module] = {"runtime"}
            if module in self._members:
                self._members[module] |= names

    def members(self, owner: str) -> set[str] | None:
        """Those of a module such as "math" or a type such as "builtins.str", if they are known."""
        return self._members.get(owner)

    def is_hopeless(self, module: str) -> bool:
        """Whether no build of this interpreter has the module, and no library is called so."""
        if module in self.on_some_board or module in _LIBRARIES:
            return False
        foreign = {*_DESKTOP, *_facts(CIRCUITPYTHON)["modules"].split()}
        return module in foreign or module.startswith("picogame_")
