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

_IN_MS = hasattr(time, "sleep_ms")  # which spares MicroPython a float


def ticks_diff(later: int, earlier: int) -> int:
    """Milliseconds between two readings of ticks_ms(), which wraps at 2**29."""
    return (((later - earlier) & 0x1FFFFFFF) ^ 0x10000000) - 0x10000000


class Clock:
    """Holds a loop to `fps` frames a second; 0 or None lets it run free."""

    def __init__(self, fps: "float | None" = 30, max_dt: float = 0.1) -> None:
        self.max_dt = max_dt
        self._last = self._due = -1  # when the last tick ended, and when it should have
        self._sleep = getattr(time, "sleep_ms", time.sleep)
        self.set_fps(fps)

    def set_fps(self, fps: "float | None") -> None:
        fps = max(float(fps or 0), 0.0)
        self.fps = fps if fps % 1 else int(fps)
        # In 1/4096 ms. The span adds the fraction that earlier frames left over.
        self._span = self._period = int(4096000 / fps + 0.5) if fps else 0
        self._limit: "float | None" = None  # max_dt as last seen: a board is slow with floats

    def tick(self) -> float:
        """Wait for the next frame; return the seconds since the last tick, at most max_dt."""
        due = now = ticks_ms() & 0x1FFFFFFF
        if not self.max_dt is self._limit:  # noqa: E714 - `is not` takes a board longer
            self._limit = self.max_dt
            self._most = int(min(self.max_dt * 1000 + 0.99, 0x1FFFFFFF))
            if self._last < 0:
                self._last = self._due = now
        wait = self._due + (self._span >> 12) - now & 0x1FFFFFFF
        if 0 < wait < (self._span >> 12) + 16:  # the last wait may have ended early
            due += wait
            self._sleep(wait if _IN_MS else wait / 1000)
            now = ticks_ms() & 0x1FFFFFFF
        self._due = due
        self._span = (self._span & 4095) + self._period
        wait = now - self._last & 0x1FFFFFFF
        self._last = now
        return wait / 1000 if wait < self._most else self.max_dt + 0.0

    async def tick_async(self) -> float:
        """tick(), letting other asyncio tasks run meanwhile."""
        import asyncio

        waits = [0]
        sleep, self._sleep = self._sleep, waits.append
        dt = self.tick()
        self._sleep = sleep
        await asyncio.sleep(waits[-1] / 1000 if _IN_MS else waits[-1])
        began, self._last = self._last, ticks_ms() & 0x1FFFFFFF
        return min(dt + ticks_diff(self._last, began) / 1000, float(self.max_dt))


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
