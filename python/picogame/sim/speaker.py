"""The speaker and what feeds it. Without a listener nothing is computed.

Waves are plain lists, as a browser has no NumPy, and blocks this short gain little from it.
"""

import operator
from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Iterable, Iterator
from typing import Protocol, TypeAlias

from picogame.sim.clock import NEVER, SECOND, Clock
from picogame.sim.pins import Peripheral

Wave: TypeAlias = list[float]  # mono, -1..1

RATE = 44100
BLOCK = 256  # samples between two steps of an envelope or an LFO, as in synthio


def added(waves: Iterable[Wave], count: int) -> Wave:
    """Each has `count` samples."""
    heard = filter(any, waves)
    total = next(heard, None) or [0.0] * count
    for wave in heard:
        total = list(map(operator.add, total, wave))
    return total


def clipped(wave: Wave, low: float, high: float) -> Wave:
    if low <= min(wave) and max(wave) <= high:
        return wave
    return [low if x < low else high if x > high else x for x in wave]


class Sample(Peripheral, ABC):
    """Anything that can be played."""

    sample_rate: int
    channel_count = 1
    bits_per_sample = 16
    samples_signed = True
    output_bytes = 1024  # of heap, for the copy that an output makes as it plays
    length: int | None = None  # in samples of one channel; None: endless

    @abstractmethod
    def blocks(self) -> Iterator[Wave]:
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
        self._rest: Wave = []  # of the block in hand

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
        self._rest = []

    @property
    def playing(self) -> bool:
        self._clock.poll()
        return self.sample is not None

    @property
    def sample(self) -> Sample | None:
        """What it is playing. Unlike `playing`, this takes no game time."""
        return self._sample if self.loop or self._clock.now < self._end else None

    def read(self, count: int) -> Wave:
        """The next `count` samples, with silence after the end."""
        wave = self._rest
        while len(wave) < count:
            block = next(self._stream, None)
            wave += [0.0] * (count - len(wave)) if block is None else block
        self._rest = wave[count:]
        return wave[:count]

    def _repeated(self, sample: Sample, first_time: Iterator[Wave]) -> Iterator[Wave]:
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

    def render(self, count: int) -> Wave:
        """Like the pin, this holds each level until the next is due."""
        start, step = self._position, self._sample_rate
        due, self._position = divmod(start + count * step, RATE)
        levels = [self._held, *self.read(due)]
        self._held = levels[-1]
        if levels.count(self._held) > due:
            return [self._held] * count
        return [levels[at // RATE] for at in range(start + step, start + count * step + 1, step)]


class Output(Protocol):
    def render(self, count: int) -> Wave:
        """The next `count` samples at RATE."""


class Tone:
    """A PWM pin. Without a frequency that can be heard it is a DAC, whose level is `duty`."""

    def __init__(self) -> None:
        self.frequency = 0
        self.duty = 0.0
        self._phase = 0.0

    def render(self, count: int) -> Wave:
        start, step, duty = self._phase, self.frequency / RATE, self.duty
        if not 0 < step < 0.5:
            return [duty / 2] * count
        self._phase = (start + count * step) % 1
        return [0.5 if (start + n * step) % 1 < duty else 0.0 for n in range(1, count + 1)]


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
        wave = added([output.render(count) for output in self.outputs], count)
        if not any(wave):
            return bytes(2 * count)
        return array("h", [int(x * 32768) for x in clipped(wave, -1, 32767 / 32768)]).tobytes()
