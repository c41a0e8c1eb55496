"""Random numbers that a seed repeats exactly, on every interpreter."""

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any, TypeVar

    T = TypeVar("T")
else:  # a board finds a global much sooner than a built-in
    len = len

_M1 = 1073741789
_M2 = 1073741717


class Rand:
    """The difference of two multiplicative congruential generators."""

    def __init__(self, seed: "int | None" = None) -> None:
        self.seed(seed)

    def seed(self, s: "int | None" = None) -> None:
        """Start again from this seed; None takes one from the clock."""
        if s is None:
            s = time.ticks_us() if hasattr(time, "ticks_us") else time.monotonic_ns() // 1000
        s = int(s) & 0x3FFFFFFF
        self._x = s % (_M1 - 1) + 1
        self._y = (s ^ 0x2545F491) % (_M2 - 1) + 1

    def below(self, n: int) -> int:
        """An int in 0..n - 1; 0 if n is not positive."""
        if n > 0x3FFFFFFF:
            return self._wide(n)
        return self._draw() % n if n > 0 else 0

    def randint(self, a: int, b: int) -> int:
        """An int in a..b, both included."""
        if b < a:
            raise ValueError("randint(a, b) needs a <= b")
        n = b - a + 1
        return a + (self._wide(n) if n > 0x3FFFFFFF else self._draw() % n)

    def random(self) -> float:
        """A float from 0 up to, but not including, 1."""
        value = (self._draw() - 1) / (_M1 - 1)
        return value if value < 1 else 0.999999  # the device's short floats can round up

    def chance(self, p: float) -> bool:
        return self.random() < p

    def choice(self, seq: "Sequence[T]") -> "T":
        if not len(seq):
            raise ValueError("nothing to choose from")
        return seq[self._draw() % len(seq)]

    def shuffle(self, lst: "list[Any]") -> None:
        for i in range(len(lst) - 1, 0, -1):
            j = self._draw() % (i + 1)
            lst[i], lst[j] = lst[j], lst[i]

    def weighted(self, weights: "Sequence[float]") -> int:
        """An index, as likely as its weight."""
        total = sum(weights)
        if total <= 0:
            raise ValueError("the weights must add up to more than 0")
        if isinstance(total, float):
            left = self.random() * total
        else:
            left = self._wide(total) if total > 0x3FFFFFFF else self._draw() % total
        index = 0
        for weight in weights:
            if left < weight:
                return index
            left -= weight
            index += 1  # noqa: SIM113 - enumerate() allocates
        return list(weights).index(max(weights))  # rounding left a little over

    def _wide(self, n: int) -> int:
        """below(), for more values than one draw has."""
        if n == 1 << 30:  # one draw misses only 36 of these
            return self._draw()
        return (self.below(int(n) >> 20) * _M1 + self._draw()) % n

    def _draw(self) -> int:
        # Schrage's method keeps every product under 2**30, above which the device allocates.
        x, y = self._x, self._y
        x = self._x = (32767 * (x & 32767) - 32733 * (x >> 15)) % _M1
        y = self._y = (32765 * (y % 32770) - 32667 * (y // 32770)) % _M2
        return x - y if x > y else x - y + (_M1 - 1)


class Bag:
    """Deals every item once, in random order, before any comes again."""

    def __init__(self, items: "Iterable[Any]", rng: Rand) -> None:
        self.items = list(items)
        if not self.items:
            raise ValueError("a Bag needs at least one item")
        self.rng = rng
        self._dealt = len(self.items)

    def next(self) -> "Any":
        if self._dealt >= len(self.items):
            self.rng.shuffle(self.items)
            self._dealt = 0
        self._dealt += 1
        return self.items[self._dealt - 1]
