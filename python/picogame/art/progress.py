"""A progress bar that appears only when the work turns out to be long."""

from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def track(items: Iterable[T], label: str) -> Iterable[T]:
    return tqdm(items, desc=label, delay=1, leave=False, unit="")
