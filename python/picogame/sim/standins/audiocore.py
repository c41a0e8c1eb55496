"""`audiocore`: sound in memory, and in WAV files."""

import wave
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, BinaryIO

from picogame.sim.device import current
from picogame.sim.speaker import Sample

if TYPE_CHECKING:
    from picogame.sim.speaker import Wave

_device = current()


class _Pcm(Sample):
    def __init__(self, samples: memoryview, channel_count: int, sample_rate: int) -> None:
        if samples.format not in "hHbB":
            raise ValueError("buffer must be a bytearray or array of type 'h', 'H', 'b', or 'B'")
        if channel_count not in (1, 2):
            raise ValueError("channel_count must be 1-2")
        if sample_rate < 1:
            raise ValueError("sample_rate must be >= 1")
        self._samples = samples
        self.sample_rate = sample_rate
        self.channel_count = channel_count
        self.bits_per_sample = 8 * samples.itemsize
        self.samples_signed = samples.format.islower()
        self.length = len(samples) // channel_count

    def blocks(self) -> "Iterator[Wave]":
        import numpy as np

        levels = np.asarray(self._samples)[: (self.length or 0) * self.channel_count]
        mono = levels.reshape(-1, self.channel_count).mean(axis=1)
        yield mono / (1 << self.bits_per_sample - 1) - (not self.samples_signed)


class RawSample(_Pcm):
    def __init__(
        self,
        buffer: Any,
        *,
        channel_count: int = 1,
        sample_rate: int = 8000,
        single_buffer: bool = True,
    ) -> None:
        super().__init__(memoryview(buffer), channel_count, sample_rate)
        _device.heap.hold(self, 48, [buffer])


class WaveFile(_Pcm):
    """The board streams the file through two small buffers."""

    def __init__(self, file: str | BinaryIO, buffer: Any = None) -> None:
        if not isinstance(file, str):
            file.seek(0)
        try:
            with wave.open(_device.runtime.on_drive(file), "rb") as reader:
                channels, width, rate, frames, *_ = reader.getparams()
                data = reader.readframes(frames)
        except (wave.Error, EOFError) as error:
            raise ValueError(f"Invalid WAVE: {error}") from None
        if width > 2:
            raise ValueError(f"a WAVE file must have 8 or 16 bits a sample, not {8 * width}")
        samples = memoryview(data)[: len(data) // width * width]
        super().__init__(samples.cast("h") if width == 2 else samples, channels, rate)
        _device.heap.hold(self, 64 + 2 * 256)
