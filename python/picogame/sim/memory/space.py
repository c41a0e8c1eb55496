"""How a board's heap is divided, which limits the largest block that a game can get.

CircuitPython starts with a small area. When a request fits in none, it adds one as large as all
before it, or as large as the request. No block spans two areas. MicroPython has a single one.

Once a game has played for a while, small objects lie scattered through the areas. Where, only the
board knows, so a late request is refused if it is hopeless, and else noted if it is doubtful.
"""

import copy
from typing import NamedTuple

from picogame.sim.memory.users import User

_FIRST_AREA = 8192
_TABLES = 1 / 32  # what the collector adds to an area
_FULL = 0.95  # of the areas: the gaps in the rest are too small for what comes next
_PERHAPS_FULL = 0.8
# Of what is free in an area, the largest piece in play was measured at 0 to 55 %, and at up to
# 80 % after frames that made nothing, such as a title's.
_HOPELESS = 0.6
_HOPELESS_IF_QUIET = 0.85
_DOUBTFUL = 0.2
_BIG = 16_384


class Step(NamedTuple):
    """Beside `used` bytes, `size` more are taken, `block` of them in one piece."""

    user: User | None
    used: int
    size: int = 0
    block: int = 0
    is_late: bool = False


class _Area(NamedTuple):
    size: int  # without its tables
    is_for_a_buffer: bool = False  # which was most of what it held, so it goes when that does


class Space:
    def __init__(self, free: int, largest_block: int) -> None:
        self.fullest = 0  # the most that was taken
        self.peak = 0  # the same, with those tables
        self.peak_user: User | None = None
        self.doubtful: Step | None = None
        self.is_quiet = True  # no frame in play has been seen to make anything
        self._longest = 0  # of the blocks so far, whose place another can take
        self._start = free, largest_block
        tables = round(largest_block * _TABLES)
        self._outside = largest_block if largest_block + tables < free else 0
        self.tables = tables if self._outside else 0  # of the areas that are yet to come
        self.size = free - self.tables
        self._areas: tuple[_Area, ...] = (_Area(self.size - self._outside),)

    def anew(self) -> "Space":
        space = Space(*self._start)
        space.is_quiet = self.is_quiet
        return space

    def largest_block(self, used: int, is_late: bool) -> int:
        """At best."""
        return self._largest(used, self._best_share(is_late))

    def has_room(self, step: Step) -> bool:
        if step.used + step.size > self.size:
            return False
        if not step.block:
            return True
        trial = copy.copy(self)
        trial._fill(step.used)
        return step.block <= trial.largest_block(step.used, step.is_late)

    def take(self, step: Step) -> None:
        if step.block:
            self._fill(step.used)
            if not self.doubtful and self._is_doubtful(step):
                self.doubtful = step
            if step.block > self._within(step.used, self._best_share(step.is_late)):
                self._add(step.block)
            self._longest = max(self._longest, step.block)
        used = step.used + step.size
        self._fill(used)
        self.fullest = max(self.fullest, used)
        if used + self.tables > self.peak:
            self.peak, self.peak_user = used + self.tables, step.user

    def _best_share(self, is_late: bool) -> float:
        return (_HOPELESS_IF_QUIET if self.is_quiet else _HOPELESS) if is_late else 1

    def _is_doubtful(self, step: Step) -> bool:
        # The compiler, too, leaves small objects all over the room that it has used.
        is_littered = step.is_late or _BIG < step.block < 2 * (self.fullest - step.used)
        worse = copy.copy(self)
        worse._fill(step.used, _PERHAPS_FULL)
        return step.block > worse._largest(step.used, _DOUBTFUL if is_littered else 1)

    def _fill(self, used: int, full: float = _FULL) -> None:
        """Add and drop areas as small objects of this many bytes in all would."""
        while self._areas[-1].is_for_a_buffer and self._spare(used) >= self._areas[-1].size:
            self._outside += self._areas[-1].size
            self._areas = self._areas[:-1]
        while self._outside and self._spare(used) < (1 - full) * self._shared():
            self._add(0)

    def _spare(self, used: int) -> int:
        return sum(area.size for area in self._areas) - used

    def _shared(self) -> int:
        return sum(area.size for area in self._areas if not area.is_for_a_buffer)

    def _largest(self, used: int, share: float) -> int:
        return max(self._within(used, share), self._outside)

    def _within(self, used: int, share: float) -> int:
        spare = min(self._spare(used), max(self._areas).size)
        return min(spare, max(round(share * spare), self._longest))

    def _add(self, block: int) -> None:
        doubled = self._spare(0) + -self._areas[0].size % _FIRST_AREA
        size = min(max(doubled, block), self._outside)
        self._areas += (_Area(size, block > size // 2),)
        self._outside -= size
