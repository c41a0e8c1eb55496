"""`audiocore`: sound in memory, and in WAV files."""

import errno
import io
import operator
import os
import struct
from collections.abc import Iterator
from typing import Any, BinaryIO

from picogame.sim.device import current
from picogame.sim.speaker import BLOCK, Sample, Wave

_device = current()
# Format, channels, rate and bits; then the extension's size, valid bits and format.
_FORMAT = struct.Struct("<HHI6xHHH4xH14x")
_PCM, _EXTENSIBLE = 1, 0xFFFE


class _Pcm(Sample):
    def __init__(self, samples: memoryview, channel_count: int, sample_rate: int) -> None:
        self._samples = samples
        self.sample_rate = sample_rate
        self.channel_count = channel_count
        self.bits_per_sample = 8 * samples.itemsize
        self.samples_signed = samples.format.islower()
        self.length = len(samples) // channel_count

    def blocks(self) -> Iterator[Wave]:
        channels, offset = self.channel_count, not self.samples_signed
        levels = self._samples[: (self.length or 0) * channels]
        full = channels << 8 * levels.itemsize - 1
        for start in range(0, len(levels), BLOCK * channels):
            block = levels[start : start + BLOCK * channels]
            sums = block if channels == 1 else map(operator.add, block[::2], block[1::2])
            yield [level / full - offset for level in sums]


class RawSample(_Pcm):
    def __init__(
        self,
        buffer: Any,
        *,
        channel_count: int = 1,
        sample_rate: int = 8000,
        single_buffer: bool = True,
    ) -> None:
        samples = memoryview(buffer)
        if samples.format not in "hHbB":
            raise ValueError("buffer must be a bytearray or array of type 'h', 'H', 'b', or 'B'")
        if channel_count not in (1, 2):
            raise ValueError("channel_count must be 1-2")
        if sample_rate < 1:
            raise ValueError("sample_rate must be >= 1")
        super().__init__(samples, channel_count, sample_rate)
        self.output_bytes = 2 * len(samples)
        _device.heap.hold(self, 48, [buffer])


class WaveFile(_Pcm):
    """Takes the files that CircuitPython takes. The board streams through two small buffers."""

    def __init__(self, file: str | BinaryIO, buffer: Any = None) -> None:
        if buffer is not None and not 8 <= memoryview(buffer).nbytes <= 1024:
            raise ValueError("buffer length must be 8-1024")
        if isinstance(file, str):
            with _device.runtime.builtins["open"](file, "rb") as opened:
                self._read(opened)
        elif isinstance(file, io.BufferedReader | io.BufferedRandom | io.FileIO):
            self._read(file)
        else:
            raise TypeError("file must be a file opened in byte mode")
        _device.heap.hold(self, *((64 + 2 * 256, []) if buffer is None else (64, [buffer])))

    def _read(self, file: Any) -> None:
        name = os.path.basename(str(getattr(file, "name", "the file")))  # a converted one has none
        file.seek(0)
        channels, rate, bits = _read_format(file, name)
        data = memoryview(_read_data(file, name))
        samples = data[: len(data) // 2 * 2].cast("h") if bits > 8 else data
        if not (channels and rate):  # accepted, with nothing to play
            samples = samples[:0]
        super().__init__(samples, channels or 1, rate)
        self.bits_per_sample = bits


def _read_format(file: BinaryIO, name: str) -> tuple[int, int, int]:
    header = file.read(20)
    if header[:4] != b"RIFF" or header[8:16] != b"WAVEfmt ":
        raise ValueError(f"Invalid file: {name} must be a WAV whose first chunk is 'fmt '")
    size = int.from_bytes(header[16:], "little")
    if len(header) < 20 or size > _FORMAT.size:
        raise ValueError(f"Invalid format chunk size in {name}")
    fields = _FORMAT.unpack(file.read(size).ljust(_FORMAT.size, b"\0"))
    kind, channels, rate, bits, extension, valid_bits, extended_kind = fields
    if size == _FORMAT.size:
        plain = (kind, extended_kind, valid_bits) == (_EXTENSIBLE, _PCM, bits)
    else:
        plain = kind == _PCM and not (size == 18 and extension)
    if not plain or channels > 2 or bits > 16:
        raise ValueError(f"Format not supported: {name} must be 8 or 16-bit PCM, mono or stereo")
    return channels, rate, bits


def _read_data(file: BinaryIO, name: str) -> bytes:
    while len(header := file.read(8)) == 8:
        size = int.from_bytes(header[4:], "little")
        if header[:4] == b"data":
            return file.read()[:size]  # a recorder that streams gives the size as 4 GB
        file.seek(size, os.SEEK_CUR)  # the board does not skip the padding of an odd size
    raise OSError(errno.EIO, "The board finds no 'data' chunk", name)
