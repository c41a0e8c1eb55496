"""A progress bar that appears only when the work turns out to be long."""

import time
from collections.abc import Iterable, Iterator
from operator import length_hint
from typing import TypeVar

T = TypeVar("T")

_LONG_SECONDS = 1


def track(items: Iterable[T], label: str) -> Iterator[T]:
    total, rest, due = length_hint(items), iter(items), time.monotonic() + _LONG_SECONDS
    for done, item in enumerate(rest, 1):
        yield item
        if time.monotonic() > due:
            from tqdm import tqdm  # which takes longer than most conversions

            yield from tqdm(rest, label, total or None, initial=done, leave=False, unit="")
