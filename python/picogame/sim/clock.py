"""Game time. It passes only when the program sleeps, polls or draws, so runs repeat exactly."""

from collections.abc import Callable

SECOND = 1_000_000_000
MILLISECOND = 1_000_000
NEVER = 1 << 96

# A poll takes about as long as on the board. In a loop that does nothing else, longer steps are
# as good, and get the wait over sooner.
_POLL = 5_000
_IDLE_POLL = 250_000
_POLLS_BEFORE_IDLE = 200


def nanoseconds(seconds: float) -> int:
    return round(seconds * SECOND)


class Clock:
    """Counts nanoseconds from the program's start, and calls `on_deadline` at `deadline`."""

    def __init__(self, boot: int) -> None:
        self.now = 0
        self.steps = 0
        self.deadline = NEVER
        self.on_deadline: Callable[[], None] = lambda: None
        self.followers: list[Callable[[int], None]] = []
        self._boot = boot
        self._polls = 0

    @property
    def next_pause(self) -> int:
        """A time that the program has not passed, even if it is running now."""
        return self.now if self.deadline == NEVER else self.deadline

    def uptime(self) -> int:
        """What the program reads, which takes a moment as any poll does."""
        self.poll()
        return self._boot + self.now

    def poll(self) -> None:
        self._polls += 1
        self._advance(_POLL if self._polls < _POLLS_BEFORE_IDLE else _IDLE_POLL)

    def sleep(self, duration: int) -> None:
        if duration < 0:
            raise ValueError("sleep length must be non-negative")
        if duration < _POLL:
            self.poll()
        else:
            self.spend(duration)

    def spend(self, duration: int) -> None:
        self._polls = 0
        self._advance(max(duration, 1))

    def _advance(self, duration: int) -> None:
        self.steps += 1
        target = self.now + duration
        while self.now < target:
            self.now = min(target, max(self.now, self.deadline))
            for follow in self.followers:
                follow(self.now)
            if self.now >= self.deadline:
                self.on_deadline()
