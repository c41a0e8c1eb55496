"""Walks a game's objects, and sizes each as a board would."""

import gc
import io
import struct
from array import array
from collections import deque
from collections.abc import Callable, Collection, Iterable
from itertools import chain
from types import (
    BuiltinFunctionType,
    CellType,
    CoroutineType,
    FunctionType,
    GeneratorType,
    MethodType,
    ModuleType,
)
from typing import Any

from picogame.sim.memory import sizes
from picogame.sim.memory.sizes import BLOCK, WORD, blocks

BUFFERS = bytes, bytearray, array
Namespace = dict[str, Any]

# What CPython adds to a module or a class.
_HOST_NAMES = frozenset(
    f"__{name}__"
    for name in (
        *("annotations", "builtins", "cached", "dict", "doc", "firstlineno", "loader"),
        *("file", "module", "name", "package", "spec", "static_attributes", "weakref"),
    )
)
_ENGINE = tuple(sizes.ENGINE)
_WEIGHTLESS = {type(None), bool, int}
_POINTER = struct.calcsize("P")
_SOUND = "picogame.sim.synthesis", "synthio", "audiocore", "audiomixer"


def variables(namespace: Any, only: Collection[str] | None) -> Namespace:
    """Of a module or a class."""
    return {
        name: value
        for name, value in dict(namespace).items()
        if name not in _HOST_NAMES and (only is None or name in only or name.startswith("__"))
    }


def own_size(thing: Any) -> int:
    """A buffer, a string or a container, without what it refers to. 0 for anything else."""
    kind = type(thing)
    if kind is list:
        return _list_size(thing)
    if kind is bytearray:
        return BLOCK + blocks(len(thing))
    if kind is array:  # a long has 32 bits there
        return BLOCK + blocks(len(thing) * (WORD if thing.typecode in "lL" else thing.itemsize))
    if kind is bytes:
        return sizes.text(len(thing))
    if kind is str:
        return sizes.text(len(thing.encode(errors="replace")))
    if kind is tuple:
        return sizes.row(len(thing))
    return BLOCK + sizes.table(len(thing)) if kind is dict else 0


def mark_as_grown(items: list[Any]) -> None:
    """Give it the spare room by which a list that grew is known."""
    items += None, None
    del items[-2:]


def _list_size(items: list[Any]) -> int:
    """A board doubles a list as it grows. CPython's spare room tells whether this one grew."""
    length = max(len(items), 4)
    if (list.__sizeof__(items) - list.__sizeof__([])) // _POINTER > length + length % 2:
        length = 1 << (length - 1).bit_length()
    return BLOCK + blocks(WORD * length)


class Census:
    """`counted` has the id() of all that is counted elsewhere, and `literals` the constants."""

    def __init__(
        self,
        board_builtins: Namespace,
        modules: Collection[str | None],
        counted: Collection[int],
        literals: Collection[str | bytes],
        micropython: bool,
    ) -> None:
        self.namespaces: list[Namespace] = []  # the globals of each module that is alive
        self.buffers: dict[int, int] = {}  # the size of each, by its id()
        self.only: Collection[str] | None = None  # the members of classes that a board gets
        self._builtins = board_builtins
        self._modules = modules
        self._counted = counted
        self._literals = literals
        self._float = BLOCK * micropython  # CircuitPython packs one into a pointer
        self._weightless = _WEIGHTLESS if micropython else _WEIGHTLESS | {float}
        self._seen: dict[int, object] = {}
        self._pending: list[Any] = []
        self._sizers: dict[type, Callable[[Any], int]] = {
            **dict.fromkeys((type(None), bool, BuiltinFunctionType), lambda _: 0),
            int: sizes.integer,
            float: lambda _: self._float,
            str: self._string,
            bytes: self._buffer,
            bytearray: self._buffer,
            array: self._buffer,
            list: self._sequence,
            tuple: self._sequence,
            dict: self._dict,
            FunctionType: self._function,
            ModuleType: self._module,
        }

    def enter(self, namespace: Namespace) -> None:
        """Note a module's globals, if they are board code's."""
        if id(namespace) not in self._seen and namespace.get("__builtins__") is self._builtins:
            self._seen[id(namespace)] = namespace
            self.namespaces.append(namespace)

    def weigh(self, root: object) -> int:
        """The bytes of all that `root` leads to, and nothing weighed before has led to."""
        total, pending, seen, sizers = 0, self._pending, self._seen, self._sizers
        pending.append(root)
        while pending:
            thing = pending.pop()
            if (key := id(thing)) not in seen:
                seen[key] = thing
                size = sizers.get(type(thing), self._other)(thing)
                total += size if key not in self._counted else 0
        return total

    def _follow(self, things: Iterable[Any]) -> None:
        self._pending += things

    def _follow_many(self, things: Collection[Any]) -> None:
        """A long row of plain numbers is passed over at the speed of C."""
        if len(things) > 8 and (kinds := set(map(type, things))) <= self._weightless:
            numbers = things if type(None) not in kinds else filter(None, things)
            if int not in kinds or max(map(abs, numbers), default=0) < 1 << 30:
                return
        self._pending += things

    def _string(self, text: str) -> int:
        return 0 if len(text) <= 1 or text in self._literals else own_size(text)

    def _buffer(self, buffer: Any) -> int:
        if id(buffer) in self._counted or (type(buffer) is bytes and buffer in self._literals):
            return 0
        size = self.buffers[id(buffer)] = own_size(buffer)
        return size

    def _sequence(self, items: Any) -> int:
        if id(items) not in self._counted:
            self._follow_many(items)
        return own_size(items)

    def _dict(self, table: dict[Any, Any]) -> int:
        if table is self._builtins or "__builtins__" in table:
            self.enter(table)
            return 0
        self._follow_many(table)
        self._follow_many(table.values())
        return own_size(table)

    def _module(self, module: ModuleType) -> int:
        self.enter(vars(module))
        return 0

    def _function(self, function: FunctionType) -> int:
        if function.__globals__.get("__builtins__") is not self._builtins:
            return 0
        self.enter(function.__globals__)
        defaults, cells = function.__defaults__ or (), function.__closure__ or ()
        self._follow(chain(defaults, cells, [function.__kwdefaults__]))
        size = blocks(BLOCK + WORD * (len(defaults) + bool(function.__kwdefaults__)))
        if function.__code__.co_filename.startswith("<"):  # from exec(), so of no module
            size += blocks(len(function.__code__.co_code) // 4)
        return size + (blocks(WORD * (3 + len(cells))) if cells else 0)

    def _class(self, kind: type) -> int:
        if not self._is_the_games(kind):
            return 0
        members = variables(vars(kind), self.only)
        self._follow(chain(members.values(), kind.__bases__))
        return 5 * BLOCK + sizes.table(len(members) + 2)

    def _is_the_games(self, kind: type) -> bool:
        return kind.__module__ in self._modules

    def _other(self, thing: Any) -> int:
        """By its type alone, so that none of the game's code runs."""
        kind = type(thing)
        if issubclass(kind, type):
            return self._class(thing)
        size = self._native(thing, kind)
        if self._is_the_games(kind) and "_fields" not in vars(kind):  # a namedtuple is a tuple
            self._pending.append(kind)
            return self._instance(thing, size)
        if size is not None:
            return size
        if kind.__module__ in _SOUND:  # sound refers to the game's waveforms and notes
            members = getattr(thing, "__dict__", {})
            self._follow(value for name, value in members.items() if name[0] != "_")
        if issubclass(kind, io.IOBase):
            return sizes.FILE
        return sizes.FIRMWARE.get(kind.__name__, sizes.FIRMWARE_OTHER)

    def _instance(self, thing: Any, base: int | None) -> int:
        """A board has no __slots__: every attribute is in a table."""
        if type(thing).__dictoffset__:
            members = object.__getattribute__(thing, "__dict__")
            self._seen[id(members)] = members
            values = [*members.values()]
        else:
            values = gc.get_referents(thing)[:-1]  # the last is its class
        self._follow_many(values)
        return BLOCK + sizes.table(len(values)) + (0 if base is None else BLOCK + base)

    def _native(self, thing: Any, kind: type) -> int | None:
        """The size of a built-in type, or of that part of an instance. None if it is neither."""
        if issubclass(kind, _ENGINE):
            self._follow(gc.get_referents(thing))
            return 0
        for unordered in set, frozenset:
            if issubclass(kind, unordered):
                self._follow_many(members := [*unordered.__iter__(thing)])
                return BLOCK + sizes.table(len(members), 1)
        if issubclass(kind, dict):
            return self._dict(dict(dict.items(thing)))
        for plain in list, tuple:
            if issubclass(kind, plain):
                return self._sequence(plain(plain.__iter__(thing)))
        if issubclass(kind, BUFFERS):
            return BLOCK + blocks(memoryview(thing).nbytes)
        if issubclass(kind, deque):
            self._follow_many(members := [*deque.__iter__(thing)])
            return 2 * BLOCK + blocks(WORD * (thing.maxlen or len(members)))
        if kind in (GeneratorType, CoroutineType):
            self._follow(gc.get_referents(thing))
            code = thing.gi_code if kind is GeneratorType else thing.cr_code
            return blocks(WORD * (7 + code.co_nlocals + code.co_stacksize))
        if kind in (MethodType, CellType):
            self._follow(gc.get_referents(thing))
            return BLOCK
        if kind in (property, staticmethod, classmethod):
            self._follow(filter(callable, gc.get_referents(thing)))
            return BLOCK
        if kind is memoryview:
            self._follow(chain.from_iterable(map(gc.get_referents, gc.get_referents(thing))))
            return BLOCK
        return 0 if issubclass(kind, ModuleType) else None
