"""What a rehearsal may do with a game's values without running any of its code."""

from array import array
from collections import deque
from collections.abc import Callable, Iterable, Sized
from typing import Any

Work = dict[str, float]  # kind: how much of it

_SMALL = 1 << 30  # a board keeps an int beyond this on the heap
_SCALARS = frozenset((int, bool, float, str, bytes, bytearray, range, array, type(None)))
_COLLECTIONS = (list, tuple, dict, set, frozenset, deque)
_VIEWS: tuple[type, ...] = (type({}.keys()), type({}.values()))
_SIZED = (*_COLLECTIONS, *_VIEWS, str, bytes, bytearray, range, array, memoryview)
_USUAL_LENGTH = 4


class Unknown:
    """A value that only running the game's code would give."""


UNKNOWN = Unknown()


class Iterator(list[Any]):
    """What enumerate(), zip() and the like will give."""


def is_long(value: object) -> bool:
    return type(value) is int and not -_SMALL <= value < _SMALL


def is_plain(value: Any) -> bool:
    """Whether it can be compared, hashed and printed without a call of the game's methods."""
    if type(value) in _SCALARS:
        return True
    return type(value) in (tuple, list, Iterator) and all(map(is_plain, value))


def is_sized(value: object) -> bool:
    return isinstance(value, _SIZED)


def built_in(value: Any) -> Any:
    return next(kind for kind in _SIZED if isinstance(value, kind))


def length(value: Sized | Unknown) -> int:
    return int(built_in(value).__len__(value)) if is_sized(value) else _USUAL_LENGTH


def members(value: Any) -> Iterable[Any]:
    if isinstance(value, set | frozenset):  # in an order that does not change from run to run
        return list(getattr(value, "_order", None) or built_in(value).__iter__(value))
    if isinstance(value, memoryview) or not is_sized(value):
        return [UNKNOWN] * length(value)
    return built_in(value).__iter__(value)  # type: ignore[no-any-return]


def truth(value: Any) -> bool | None:
    if is_sized(value):
        return length(value) > 0
    return None if value is UNKNOWN else type(value) not in _SCALARS or bool(value)


def attempt(function: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
    """The game will meet any error by itself, when it gets there."""
    try:
        return function(*arguments, **keywords)
    except Exception:
        return UNKNOWN


def likeness(value: Any) -> Any:
    """Something of the same kind and size, which keeps none of the game's objects alive."""
    if type(value) in (int, bool, float, str, type(None)):
        return value
    if type(value) is tuple and len(value) <= _USUAL_LENGTH:
        return tuple(map(likeness, value))
    return [UNKNOWN] * length(value) if is_sized(value) else UNKNOWN
