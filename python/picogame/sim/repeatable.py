"""Sets, `id` and `hash` that depend neither on addresses nor on this process's string hashes.

A set here goes through its members in the order of their arrival, as a dict does.
"""

import ast
import itertools
import sys
import weakref
import zlib
from collections.abc import Callable, Iterable, Iterator
from opcode import opmap
from types import BuiltinMethodType, CodeType, MethodType, MethodWrapperType
from typing import Any

_SET_DISPLAY = "__set_display__"  # what {a, b} calls, even if the game has a `set` of its own
_FIRST_ID = 0x2000_0000


def _operator(method: Callable[..., Any], reflected: bool = False) -> Callable[..., Any]:
    def operate(self: Any, other: object) -> Any:
        if not isinstance(other, set | frozenset):
            return NotImplemented
        if reflected:
            self, other = (Set if isinstance(other, set) else FrozenSet)(other), self
        return method(self, other)

    return operate


def _in_place(method: Callable[..., object]) -> Callable[..., Any]:
    return _operator(lambda self, other: method(self, other) or self)


class _Ordered:
    """The built-in base class answers `in`, `len` and comparisons; `_order` has the same keys."""

    _order: dict[Any, None]

    def __init__(self, members: Iterable[Any] = (), /) -> None: ...

    def __iter__(self) -> Iterator[Any]:
        return iter(self._order)

    def __repr__(self) -> str:
        listed = "{" + repr(list(self._order))[1:-1] + "}" if self._order else ""
        return listed if listed and isinstance(self, set) else f"{type(self).__name__}({listed})"

    def __reduce__(self) -> tuple[Any, ...]:
        attributes = {name: value for name, value in vars(self).items() if name != "_order"}
        return type(self), (list(self._order),), attributes

    def _like(self, members: Iterable[Any]) -> Any:
        return (Set if isinstance(self, set) else FrozenSet)(members)

    def copy(self) -> Any:
        return self._like(self._order)

    def union(self, *others: Iterable[Any]) -> Any:
        return self._like(itertools.chain(self._order, *others))

    def intersection(self, *others: Iterable[Any]) -> Any:
        common = _native(self).intersection(self, *others)
        return self._like(filter(common.__contains__, self._order))

    def difference(self, *others: Iterable[Any]) -> Any:
        left = _native(self).difference(self, *others)
        return self._like(filter(left.__contains__, self._order))

    def symmetric_difference(self, other: Iterable[Any]) -> Any:
        other = Set(other)
        return self.difference(other).union(other.difference(self))

    __or__, __ror__ = _operator(union), _operator(union, True)
    __and__, __rand__ = _operator(intersection), _operator(intersection, True)
    __sub__, __rsub__ = _operator(difference), _operator(difference, True)
    __xor__, __rxor__ = _operator(symmetric_difference), _operator(symmetric_difference, True)


def _native(members: _Ordered) -> Any:
    return set if isinstance(members, set) else frozenset


class _Kind(type):
    """To `isinstance`, a set that CPython's own modules made is a set too."""

    def __instancecheck__(cls, instance: object) -> bool:
        return type.__instancecheck__(
            cls.__bases__[-1] if cls in (Set, FrozenSet) else cls, instance
        )


class FrozenSet(_Ordered, frozenset[Any], metaclass=_Kind):
    def __new__(cls, members: Iterable[Any] = (), /) -> "FrozenSet":
        order = dict.fromkeys(iter(members))
        self = frozenset.__new__(cls, order)
        self._order = order
        return self


class Set(_Ordered, set[Any], metaclass=_Kind):
    def __new__(cls, *arguments: Any, **options: Any) -> "Set":
        self = set.__new__(cls)
        self._order = {}
        return self

    def __init__(self, members: Iterable[Any] = (), /) -> None:
        self._order = dict.fromkeys(iter(members))
        set.__init__(self, self._order)

    def add(self, member: Any) -> None:
        self._order[member] = None
        set.add(self, member)

    def discard(self, member: Any) -> None:
        self._order.pop(member, None)
        set.discard(self, member)

    def remove(self, member: Any) -> None:
        del self._order[member]
        set.remove(self, member)

    def pop(self) -> Any:
        if not self:
            raise KeyError("pop from an empty set")
        member, _ = self._order.popitem()
        set.remove(self, member)
        return member

    def clear(self) -> None:
        Set.__init__(self)

    def update(self, *others: Iterable[Any]) -> None:
        added = dict.fromkeys(itertools.chain(*others))
        self._order.update(added)
        set.update(self, added)

    def intersection_update(self, *others: Iterable[Any]) -> None:
        Set.__init__(self, self.intersection(*others))

    def difference_update(self, *others: Iterable[Any]) -> None:
        for member in set.intersection(self, itertools.chain(*others)):
            Set.remove(self, member)

    def symmetric_difference_update(self, other: Iterable[Any]) -> None:
        Set.__init__(self, self.symmetric_difference(other))

    __ior__ = _in_place(update)
    __iand__ = _in_place(intersection_update)
    __isub__ = _in_place(difference_update)
    __ixor__ = _in_place(symmetric_difference_update)


Set.__name__ = "set"
FrozenSet.__name__ = "frozenset"


class SetDisplays(ast.NodeTransformer):
    """Turns {a, b} and {a for a in b} into calls."""

    def visit_Set(self, node: ast.Set) -> ast.AST:
        self.generic_visit(node)
        return self._call(node, ast.List(node.elts, ast.Load()))

    def visit_SetComp(self, node: ast.SetComp) -> ast.AST:
        self.generic_visit(node)
        return self._call(node, ast.ListComp(node.elt, node.generators))

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        last = node.comparators.pop() if isinstance(node.comparators[-1], ast.Set) else None
        self.generic_visit(node)
        if last:  # `x in {1, 2}` shows no order, and stays a constant
            self.generic_visit(last)
            node.comparators.append(last)
        return node

    @staticmethod
    def _call(node: ast.AST, members: ast.expr) -> ast.AST:
        call = ast.Call(ast.Name(_SET_DISPLAY, ast.Load()), [members], [])
        return ast.fix_missing_locations(ast.copy_location(call, node))


def builds_sets(code: CodeType) -> bool:
    return opmap["BUILD_SET"] in code.co_code[::2] or any(
        isinstance(each, frozenset) or (isinstance(each, CodeType) and builds_sets(each))
        for each in code.co_consts
    )


class _Identities:
    def __init__(self) -> None:
        self._numbers = itertools.count(_FIRST_ID, 16)
        self._known: dict[int, tuple[int, object]] = {}
        self._hashing = False

    def id(self, thing: object, /) -> int:
        address = id(thing)
        if address not in self._known:
            try:
                keeper: object = weakref.ref(thing, lambda _: self._known.pop(address))
            except TypeError:
                keeper = thing  # so that nothing else gets its address
            self._known[address] = next(self._numbers), keeper
        return self._known[address][0]

    def hash(self, thing: object, /) -> int:
        if not self._hashing and sys._getframe(1).f_code.co_name == "__hash__":
            return hash(thing)  # for a dict, where it must match the hash of an equal key
        before, self._hashing = self._hashing, True
        try:
            return self._hash(thing)
        finally:
            self._hashing = before

    def _hash(self, thing: Any) -> int:
        method: object = type(thing).__hash__
        if method is str.__hash__:
            return zlib.crc32(thing.encode(errors="surrogatepass"))
        if method is bytes.__hash__:
            return zlib.crc32(thing)
        if method is tuple.__hash__:
            return hash(tuple(map(self._hash, thing)))
        if method is frozenset.__hash__:
            return hash(frozenset(map(self._hash, thing)))
        if isinstance(thing, MethodType | BuiltinMethodType | MethodWrapperType):
            return self._hash((self.id(thing.__self__), thing.__name__))
        return self.id(thing) if method is object.__hash__ else hash(thing)


def builtins() -> dict[str, object]:
    """The names that board code gets in place of CPython's."""
    identities = _Identities()
    return {
        "set": Set,
        "frozenset": FrozenSet,
        "id": identities.id,
        "hash": identities.hash,
        _SET_DISPLAY: Set,
    }
