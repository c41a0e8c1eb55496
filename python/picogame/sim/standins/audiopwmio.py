"""`audiopwmio`."""

from typing import TYPE_CHECKING

from picogame.sim.device import current
from picogame.sim.pins import Peripheral, Pin
from picogame.sim.speaker import RATE, Player, Sample

if TYPE_CHECKING:
    from picogame.sim.speaker import Wave

_HEAP_BYTES = 128

_device = current()


class PWMAudioOut(Player, Peripheral):
    """Heard on whichever pin it is given."""

    def __init__(
        self, left_channel: Pin, *, right_channel: Pin | None = None, quiescent_value: int = 0x8000
    ) -> None:
        super().__init__(_device.clock)
        _device.pins.claim(left_channel, self)
        self._sample_rate = RATE
        self._position = 0  # into the last sample read, in 1/RATE of it
        self._held = 0.0
        _device.speaker.outputs.append(self)

    def play(self, sample: Sample, *, loop: bool = False) -> None:
        super().play(sample, loop=loop)
        _device.heap.hold(self, _HEAP_BYTES + sample.output_bytes)
        self._sample_rate = sample.sample_rate
        self._position = RATE - 1

    def deinit(self) -> None:
        if self.active:
            _device.speaker.outputs.remove(self)
        self.stop()
        super().deinit()

    def render(self, count: int) -> "Wave":
        """Like the pin, this holds each level until the next is due."""
        import numpy as np

        positions = self._position + np.arange(1, count + 1) * self._sample_rate
        due, self._position = divmod(int(positions[-1]), RATE)
        levels = np.concatenate(([self._held], self.read(due)))
        self._held = levels[-1]
        return levels[positions // RATE]
