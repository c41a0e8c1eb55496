"""`audiomixer`."""

from collections.abc import Iterator

from picogame.sim.device import current
from picogame.sim.speaker import BLOCK, Player, Sample, Wave, added, clipped

_device = current()
_FORMAT = ("sample_rate", "channel_count", "bits_per_sample", "samples_signed")


class MixerVoice(Player):
    def __init__(self, mixer: "Mixer") -> None:
        super().__init__(_device.clock)
        self.level = 1.0
        self._format = {name: getattr(mixer, name) for name in _FORMAT}

    def play(self, sample: Sample, *, loop: bool = False) -> None:
        for name, value in self._format.items():
            if getattr(sample, name, value) != value and (name, value) != ("channel_count", 2):
                raise ValueError(f"The sample's {name} does not match")
        super().play(sample, loop=loop)

    def _block(self) -> Wave:
        wave, level = self.read(BLOCK), max(self.level, 0)
        return [x * level for x in wave] if level < 1 and any(wave) else wave


class Mixer(Sample):
    def __init__(
        self,
        voice_count: int = 2,
        buffer_size: int = 1024,
        channel_count: int = 2,
        bits_per_sample: int = 16,
        samples_signed: bool = True,
        sample_rate: int = 8000,
    ) -> None:
        if not 1 <= voice_count <= 255:
            raise ValueError("voice_count must be 1-255")
        self.sample_rate = sample_rate
        self.channel_count = channel_count
        self.bits_per_sample = bits_per_sample
        self.samples_signed = bool(samples_signed)
        self.voice = tuple(MixerVoice(self) for _ in range(voice_count))
        self.output_bytes = 2 * buffer_size
        _device.heap.hold(self, buffer_size + 80 + 16 * voice_count)

    @property
    def playing(self) -> bool:
        return any(voice.playing for voice in self.voice)

    def play(self, sample: Sample, *, voice: int = 0, loop: bool = False) -> None:
        self.voice[voice].play(sample, loop=loop)

    def stop_voice(self, voice: int = 0) -> None:
        self.voice[voice].stop()

    def work(self) -> list[str]:
        samples = filter(None, (voice.sample for voice in self.voice))
        return [kind for sample in samples for kind in ("mixed sample", *sample.work())]

    def blocks(self) -> Iterator[Wave]:
        while self.active:
            yield clipped(added([voice._block() for voice in self.voice], BLOCK), -1, 1)
