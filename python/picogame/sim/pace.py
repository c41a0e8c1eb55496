"""Holds game time to the wall clock."""

import time

from picogame.sim.clock import SECOND, Clock

_MAX_LAG = SECOND // 10  # time lost beyond this is not made up for


class Pace:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._start = time.monotonic_ns()

    def seconds_ahead(self) -> float:
        """How long to wait for the wall clock."""
        ahead = self._clock.now - (time.monotonic_ns() - self._start)
        if ahead < -_MAX_LAG:
            self._start -= ahead
        return max(ahead, 0) / SECOND
