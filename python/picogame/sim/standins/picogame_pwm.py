"""In place of the library that gives the engine's mixer a pin and two DMA channels."""

from array import array
from collections.abc import Iterator
from typing import Any

import picogame as pg
from picogame.sim.clock import SECOND
from picogame.sim.device import current
from picogame.sim.speaker import Sample, SampleOutput, Wave

_BLOCK = 64
_BUFFER_BYTES = 1088  # with the two channels

_device = current()
if not _device.heap.install.micropython or _device.board.has_machine:
    raise ImportError("no module named 'rp2'")


class _Mixed(Sample):
    sample_rate = 22050

    def __init__(self, mixer: pg.Mixer) -> None:
        self._mixer = mixer

    def work(self) -> list[str]:
        """A voice costs about what a note of synthio does. A song counts as three."""
        playing = self._mixer.playing
        return ["note's sample"] * (playing.bit_count() + 2 * (playing >> 8))

    def blocks(self) -> Iterator[Wave]:
        block = array("h", bytes(2 * _BLOCK))
        while True:
            self._mixer.fill(block)
            yield [level / 32768 for level in block]


class Output(SampleOutput):
    def __init__(self, pin: Any) -> None:
        super().__init__(_device.clock)
        self.mixer = pg.Mixer()
        self._blocks = 0
        _device.speaker.outputs.append(self)
        _device.clock.followers.append(self._keep_time)

    def start(self) -> None:
        if not self.sample:
            self.play(_Mixed(self.mixer))
            _device.heap.hold(self, _BUFFER_BYTES)

    def _keep_time(self, now: int) -> None:
        """Sounds must end on time even when nobody listens."""
        due = now * _Mixed.sample_rate // SECOND // _BLOCK
        if not _device.speaker.is_heard:
            block = bytearray(2 * _BLOCK)
            while self._blocks < due and self.mixer.playing:
                self.mixer.fill(block)
                self._blocks += 1
        self._blocks = due
