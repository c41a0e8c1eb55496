"""`micropython`. Its compiler hints change nothing here."""

from typing import TypeVar

_T = TypeVar("_T")


def const(value: _T) -> _T:
    return value


native = const
