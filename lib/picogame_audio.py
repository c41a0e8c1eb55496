"""Plays samples, WAV files and songs, several at once."""

from array import array

import picogame_audioout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Audio:
    """A mixer on the board's output. Voice 0 is for music, the others for effects."""

    def __init__(
        self,
        pin: "Any" = None,
        voices: int = 4,
        sample_rate: int = 22050,
        channels: int = 1,
        bits: int = 16,
        signed: bool = True,
    ) -> None:
        if voices < 2:
            raise ValueError("voices must be at least 2: one for music and one for effects")
        self._output, self.mixer = picogame_audioout.start_mixer(
            pin,
            sample_rate,
            voice_count=voices + 3,  # a song may take four
            channel_count=channels,
            bits_per_sample=bits,
            samples_signed=signed,
            buffer_size=2048,
        )
        each = self.mixer.voice
        self._voices: "list[Any]" = list(zip(each[:voices]))
        self._voices[0] += each[voices:]
        self._last = 0

    @property
    def is_playing(self) -> bool:
        return bool(self.mixer.playing)

    def load(self, path: str) -> "Any":
        """A WAV file as a sample. It is read into RAM unless CircuitPython can stream it."""
        if picogame_audioout.SILENT:
            return path
        return __import__("picogame_samples").from_file(self.mixer, path)

    def play(
        self, sample: "Any", *, voice: "int | None" = None, loop: bool = False, volume: float = 1.0
    ) -> int:
        """Play on a voice, by default the next effect voice in turn. Returns the voice."""
        if voice is None:
            voice = self._last = self._last % (len(self._voices) - 1) + 1
        parts = self._voices[voice]
        for each in parts:
            each.stop()
            each.level = _level(volume)
        if hasattr(sample, "VERSION"):  # an asset's module
            __import__("picogame_samples").play(self.mixer, parts, sample, loop)
        else:
            parts[0].play(sample, loop=loop)
        return voice

    def sfx(self, sample: "Any", volume: float = 1.0) -> int:
        return self.play(sample, volume=volume)

    def music(self, sample: "Any", loop: bool = True, volume: float = 1.0) -> int:
        return self.play(sample, voice=0, loop=loop, volume=volume)

    def stop_music(self) -> None:
        self.stop(0)

    def stop(self, voice: "int | None" = None) -> None:
        """Stop one voice, or all."""
        for each in self.mixer.voice if voice is None else self._voices[voice]:
            each.stop()

    def deinit(self) -> None:
        """Free the pin."""
        self._output.deinit()


def tone(
    frequency: float = 440, ms: float = 120, sample_rate: int = 22050, volume: float = 0.6
) -> "Any":
    """A square wave as a sample. It takes two bytes a sample: 44 a millisecond by default."""
    if picogame_audioout.SILENT:
        return b""
    count = max(int(sample_rate * ms / 1000), 1)
    period = max(int(sample_rate / frequency), 2)
    peak = int(32767 * _level(volume))
    high = period // 2
    cycle = array("h", (peak,) * high + (-peak,) * (period - high))
    if picogame_audioout.engine:  # MicroPython cannot multiply an array
        data = memoryview(bytes(cycle) * (count // period + 1))
        return picogame_audioout.engine.RawSample(data[: 2 * count], sample_rate)
    import audiocore

    samples = cycle * (count // period + 1)
    samples[count:] = array("h")  # cut in place: a copy would need the memory twice
    return audiocore.RawSample(samples, sample_rate=sample_rate)


def _level(volume: float) -> float:
    return 1.0 if volume > 1 else 0.0 if volume < 0 else volume
