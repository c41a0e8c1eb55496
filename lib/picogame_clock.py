"""Frame pacing, in wrapping milliseconds: they stay small ints however long the board runs."""

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

try:
    import supervisor

    ticks_ms: "Callable[[], int]" = supervisor.ticks_ms
except ImportError:
    ticks_ms = getattr(time, "ticks_ms", lambda: time.monotonic_ns() // 1000000)

sleep_ms: "Callable[[int], None]" = getattr(time, "sleep_ms", lambda ms: time.sleep(ms / 1000))


def ticks_diff(later: int, earlier: int) -> int:
    """Milliseconds between two readings of ticks_ms(), which wraps at 2**29."""
    return (((later - earlier) & 0x1FFFFFFF) ^ 0x10000000) - 0x10000000


class Clock:
    """Holds a loop to `fps` frames a second; 0 or None lets it run free."""

    def __init__(self, fps: "float | None" = 30, max_dt: float = 0.1) -> None:
        self.max_dt = max_dt
        self._last = self._due = -1
        self.set_fps(fps)

    def set_fps(self, fps: "float | None") -> None:
        fps = max(float(fps or 0), 0.0)
        self.fps = fps if fps % 1 else int(fps)
        self._rate = round(self.fps * 100000)  # frames in 100,000,000 milliseconds
        self._carry = 0  # the part of a millisecond that _due leaves out, in 1/_rate

    def tick(self) -> float:
        """Wait for the next frame; return the seconds since the last tick, at most max_dt."""
        wait = self._advance()
        if wait:
            sleep_ms(wait)
        return self._elapsed()

    async def tick_async(self) -> float:
        """tick(), letting other asyncio tasks run meanwhile."""
        import asyncio

        await asyncio.sleep(self._advance() / 1000)
        return self._elapsed()

    def _advance(self) -> int:
        """Move to the next frame boundary; return the milliseconds until then."""
        now = ticks_ms() & 0x1FFFFFFF
        if self._last < 0:
            self._last = self._due = now
        rate = self._rate
        wait = 0
        if rate:
            span = self._carry + 100000000
            self._carry = span % rate
            wait = span // rate - ticks_diff(now, self._due)
            if wait < 0:
                wait = 0
        self._due = now + wait
        return wait

    def _elapsed(self) -> float:
        now = ticks_ms() & 0x1FFFFFFF
        dt = ((now - self._last) & 0x1FFFFFFF) / 1000
        self._last = now
        return dt if dt < self.max_dt else float(self.max_dt)


class FixedStep:
    """Turns real time into whole simulation steps of `dt` seconds."""

    def __init__(self, step_fps: float = 60, max_steps: int = 5) -> None:
        self.dt = 1 / step_fps
        self.max_steps = max_steps
        self._rate = step_fps
        self._last = ticks_ms()
        self._owed: float = 0  # in thousandths of a step

    def step_count(self) -> int:
        """The steps now due, at most max_steps; time beyond that is forgotten."""
        now = ticks_ms()
        owed = self._owed + ticks_diff(now, self._last) * self._rate
        self._last = now
        count = int(owed // 1000)
        if count > self.max_steps:
            self._owed = 0
            return self.max_steps
        self._owed = owed % 1000
        return count

    def steps(self) -> "Iterator[float]":
        """Yield dt once for each step that is due."""
        for _ in range(self.step_count()):
            yield self.dt
