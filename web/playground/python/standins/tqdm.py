"""The browser has no terminal for a progress bar."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def tqdm(items: Iterable[T], *label: object, **looks: object) -> Iterable[T]:
    return items
