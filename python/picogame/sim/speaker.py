"""The speaker and what feeds it. Without a listener nothing is computed and NumPy stays out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Protocol

from picogame.sim.clock import NEVER, SECOND, Clock
from picogame.sim.pins import Peripheral

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Wave = NDArray[np.float64]  # mono, -1..1

RATE = 44100
BLOCK = 256  # samples between two steps of an envelope or an LFO, as in synthio


class Sample(Peripheral, ABC):
    """Anything that can be played."""

    sample_rate: int
    channel_count = 1
    bits_per_sample = 16
    samples_signed = True
    output_bytes = 1024  # of heap, for the copy that an output makes as it plays
    length: int | None = None  # in samples of one channel; None: endless

    @abstractmethod
    def blocks(self) -> "Iterator[Wave]":
        """The sound from its start, a piece at a time."""

    def work(self) -> list[str]:
        """What a board does for each sample of it, as kinds of timing/prices.json."""
        return []


class Player:
    """Plays one Sample at a time. Whether it is playing depends on the clock alone."""

    def __init__(self, clock: Clock) -> None:
        self.loop = False
        self._clock = clock
        self._end = 0
        self._sample: Sample | None = None
        self._stream: Iterator[Wave] = iter(())
        self._rest: Wave | None = None  # of the block in hand

    def play(self, sample: Sample, *, loop: bool = False) -> None:
        if not isinstance(sample, Sample):
            raise TypeError(f"a {type(sample).__name__} cannot be played")
        if not sample.active:
            raise ValueError("the sample has been deinitialized")
        self.stop()
        self._sample = sample
        self.loop = loop
        self._stream = self._repeated(sample, sample.blocks())
        if sample.length is None:
            self._end = NEVER
        else:
            self._end = self._clock.now + sample.length * SECOND // (sample.sample_rate or 1)

    def stop(self) -> None:
        self._end = 0
        self._sample = None
        self._stream = iter(())
        self._rest = None

    @property
    def playing(self) -> bool:
        self._clock.poll()
        return self.sample is not None

    @property
    def sample(self) -> Sample | None:
        """What it is playing. Unlike `playing`, this takes no game time."""
        return self._sample if self.loop or self._clock.now < self._end else None

    def read(self, count: int) -> "Wave":
        """The next `count` samples, with silence after the end."""
        import numpy as np

        wave = np.zeros(count)
        filled = 0
        while filled < count:
            block = next(self._stream, None) if self._rest is None else self._rest
            if block is None:
                break
            used = min(len(block), count - filled)
            wave[filled : filled + used] = block[:used]
            self._rest = block[used:] if used < len(block) else None
            filled += used
        return wave

    def _repeated(self, sample: Sample, first_time: "Iterator[Wave]") -> "Iterator[Wave]":
        yield from first_time
        while self.loop and sample.length:
            yield from sample.blocks()


class SampleOutput(Player):
    """A pin that plays a Sample."""

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self._sample_rate = RATE
        self._position = 0  # into the last sample read, in 1/RATE of it
        self._held = 0.0

    def play(self, sample: Sample, *, loop: bool = False) -> None:
        super().play(sample, loop=loop)
        self._sample_rate = sample.sample_rate
        self._position = RATE - 1

    def render(self, count: int) -> "Wave":
        """Like the pin, this holds each level until the next is due."""
        import numpy as np

        positions = self._position + np.arange(1, count + 1) * self._sample_rate
        due, self._position = divmod(int(positions[-1]), RATE)
        levels = np.concatenate(([self._held], self.read(due)))
        self._held = levels[-1]
        return levels[positions // RATE]


class Output(Protocol):
    def render(self, count: int) -> "Wave":
        """The next `count` samples at RATE."""


class Tone:
    """A PWM pin. Without a frequency that can be heard it is a DAC, whose level is `duty`."""

    def __init__(self) -> None:
        self.frequency = 0
        self.duty = 0.0
        self._phase = 0.0

    def render(self, count: int) -> "Wave":
        import numpy as np

        if not 0 < self.frequency < RATE / 2:
            return np.full(count, self.duty / 2)
        phases = (self._phase + np.arange(1, count + 1) * (self.frequency / RATE)) % 1
        self._phase = phases[-1]
        return np.where(phases < self.duty, 0.5, 0.0)


class Speaker:
    """Adds up its outputs as game time passes, and hands 16-bit samples to its listeners."""

    def __init__(self, clock: Clock, gpio: int) -> None:
        self.outputs: list[Output] = []
        self._gpio = gpio
        self._tone = Tone()
        self._clock = clock
        self._listeners: list[Callable[[bytes], object]] = []
        self._rendered = 0

    def listen(self, listener: Callable[[bytes], object]) -> None:
        import numpy  # noqa: F401  (now, or the game's first sound would hold it up)

        if not self._listeners:
            self._clock.followers.append(self._catch_up)
        self._listeners.append(listener)

    @property
    def is_heard(self) -> bool:
        return bool(self._listeners)

    def tone(self, gpio: int) -> Tone:
        """The wave on a pin, which is heard if it is the speaker's."""
        if gpio != self._gpio:
            return Tone()
        if self._tone not in self.outputs:
            self.outputs.append(self._tone)
        self._tone.frequency = 0
        return self._tone

    def _catch_up(self, now: int) -> None:
        while count := min(now * RATE // SECOND - self._rendered, RATE):
            self._rendered += count
            samples = self._mix(count) if self.outputs else bytes(2 * count)
            for listener in self._listeners:
                listener(samples)

    def _mix(self, count: int) -> bytes:
        import numpy as np

        wave = np.sum([output.render(count) for output in self.outputs], axis=0)
        return bytes(np.clip(wave * 32768, -32768, 32767).astype(np.int16))
