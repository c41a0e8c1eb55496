"""Where a name is found, and how long a board searches for it."""

import functools
from collections.abc import Mapping
from typing import Any

from picogame.sim.timing.values import UNKNOWN, Work, attempt, built_in, is_plain, length, members

_TABLE_SIZES = (0, 2, 4, 6, 8, 10, 12, 17, 23, 29, 37, 47, 59, 73, 97, 127, 167, 223, 293, 389)
_HOST_GLOBALS = {
    *("__annotations__", "__builtins__", "__cached__", "__doc__"),
    *("__loader__", "__package__", "__spec__"),
}


def in_class(kind: type, name: str) -> Any:
    return next((vars(each)[name] for each in kind.__mro__ if name in vars(each)), UNKNOWN)


def own(thing: object) -> Mapping[str, Any]:
    found = attempt(object.__getattribute__, thing, "__dict__")
    return found if isinstance(found, dict) else {}


@functools.cache
def probes(names: int) -> float:
    """How many entries a board looks at to find that a name is not among so many.

    Its tables grow only when they are full. This is Knuth's mean for linear probing.
    """
    size = next((size for size in _TABLE_SIZES if size >= names), 2 * names)
    if names == size:
        return size
    total = share = 1.0
    for taken in range(min(names, _TABLE_SIZES[-1])):  # the later terms are as good as zero
        share *= (names - taken) / size
        total += (taken + 2) * share
    return (1 + total) / 2


def global_count(names: dict[str, Any]) -> int:
    """A deployed program has one more, as it imports the engine's loader."""
    return len(names) - len(names.keys() & _HOST_GLOBALS) + (names.get("__name__") == "__main__")


@functools.lru_cache(256)
def has_properties(kind: type) -> bool:
    members = (member for each in kind.__mro__ for member in vars(each).values())
    return any(isinstance(member, property) for member in members)


def search(table: Any, key: Any) -> Work:
    """What a dict or a set does to find a key, beyond the usual first try.

    A board hashes a tuple by adding up its members. Keys such as (x, y) therefore crowd into one
    long row, which is searched from where their sum points.
    """
    if not (isinstance(table, dict | set | frozenset) and is_plain(key)):
        return {}
    found = attempt(built_in(table).__contains__, table, key) is True
    if type(key) is not tuple:
        return {} if found else {"passed name": probes(length(table))}
    sums = {attempt(sum, each) for each in members(table) if is_plain(each)}
    crowd = 0 if UNKNOWN in sums else length(table) - len(sums)
    return {"compared key": 1 + (crowd / 2 if found else max(crowd, probes(len(sums))))}
