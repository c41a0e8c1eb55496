"""Opens a WAV file for a mixer. One of another format than the mixer's is converted in RAM."""

import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

_PCM, _FLOAT, _EXTENSIBLE = 1, 3, 0xFFFE
_ENGINE_RATE = 22050


def opened(path: str, rate: int, channels: int, bits: int) -> "Any":
    """A sample for an audiomixer.Mixer of this format."""
    import audiocore

    with open(path, "rb") as file:
        wav = _Wav(file, path)
        if wav.streams and (wav.rate, wav.bits) == (rate, bits) and wav.channels <= channels:
            return audiocore.WaveFile(open(path, "rb"))  # noqa: SIM115 (read while it plays)
        data = wav.converted(rate, bits)
    print("%s cannot be streamed, and takes %d bytes of RAM" % (path, len(data)))
    return _raw(data, rate, bits)


def read(path: str) -> "tuple[bytearray, int, int]":
    """The whole sound in mono, with its rate and its bits, for the engine's mixer."""
    with open(path, "rb") as file:
        wav = _Wav(file, path)
        rate, bits = min(wav.rate, _ENGINE_RATE), min(wav.bits, 16)
        return wav.converted(rate, bits), rate, bits


def fitted(data: "Any", own_rate: int, own_bits: int, rate: int, channels: int, bits: int) -> "Any":
    """A sample for an audiomixer.Mixer, from the bytes of a mono sound."""
    import picogame_resample

    view = memoryview(data)
    pieces = (bytes(view[at : at + 256]) for at in range(0, len(view), 256))
    own = 1, own_rate, own_bits, False
    samples = picogame_resample.converted("a sound", pieces, len(view), own, rate, bits)
    return _raw(samples, rate, bits)


def _raw(data: bytearray, rate: int, bits: int) -> "Any":
    import audiocore

    return audiocore.RawSample(memoryview(data).cast("h") if bits > 8 else data, sample_rate=rate)


class _Wav:
    """A file's format. `streams` tells whether audiocore.WaveFile can read it."""

    def __init__(self, file: "BinaryIO", path: str) -> None:
        self._file, self._path = file, path
        end = file.seek(0, 2)
        file.seek(0)
        form = b""
        chunk = file.read(16)
        self.streams = chunk[12:] == b"fmt "
        at = 12 if chunk[:4] + chunk[8:12] == b"RIFFWAVE" else end
        while True:
            if at + 8 > end:
                raise ValueError("%s is not a WAV file: import it as an asset" % path)
            file.seek(at)
            name, size = struct.unpack("<4sI", file.read(8))
            if name == b"data" and len(form) >= 16:
                break
            if name == b"fmt ":
                form = file.read(min(size, 41))
            self.streams = self.streams and not size & 1  # WaveFile does not skip the padding
            at += 8 + size + (size & 1)
        kind, self.channels, self.rate, _, _, bits = struct.unpack("<HHIIHH", form[:16])
        if kind == _EXTENSIBLE and len(form) == 40:
            kind, is_plain = form[24] | form[25] << 8, form[18] == bits
        else:
            is_plain = form[16:] in (b"", b"\0\0")
        self.bits: int = (bits + 7) & ~7
        self._is_float = kind == _FLOAT
        widths = (32, 64) if self._is_float else (8, 16, 24, 32) if kind == _PCM else ()
        if self.bits not in widths or not (self.channels and self.rate):
            raise ValueError("%s is compressed or damaged: import it as an asset" % path)
        self._size = min(size, end - at - 8)  # a recorder that streams gives the size as 4 GB
        self.streams = self.streams and is_plain and bits == self.bits

    def converted(self, rate: int, bits: int) -> bytearray:
        import picogame_resample

        size, step = self._size, 24 * 16  # whole samples of any width
        pieces = (self._file.read(min(step, size - at)) for at in range(0, size, step))
        own = self.channels, self.rate, self.bits, self._is_float
        return picogame_resample.converted(self._path, pieces, size, own, rate, bits)
