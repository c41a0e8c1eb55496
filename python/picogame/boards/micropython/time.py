"""MicroPython's `time`, with the clocks that CircuitPython adds."""

import utime  # type: ignore[import-not-found]
from utime import *  # noqa: F403

_START = utime.time_ns()


def monotonic_ns() -> int:
    return int(utime.time_ns() - _START)


def monotonic() -> float:
    return monotonic_ns() // 1000 / 1e6
