"""What CircuitPython's sound outputs have in common."""

from picogame.sim.device import current
from picogame.sim.pins import Peripheral, Pin
from picogame.sim.speaker import Sample, SampleOutput

_HEAP_BYTES = 128


class AudioOut(SampleOutput, Peripheral):
    """Heard on whichever pin it is given."""

    def __init__(
        self, left_channel: Pin, *, right_channel: Pin | None = None, quiescent_value: int = 0x8000
    ) -> None:
        self._device = current()
        super().__init__(self._device.clock)
        self._device.pins.claim(left_channel, self)
        self._device.speaker.outputs.append(self)

    def play(self, sample: Sample, *, loop: bool = False) -> None:
        super().play(sample, loop=loop)
        self._device.heap.hold(self, _HEAP_BYTES + sample.output_bytes)

    def deinit(self) -> None:
        if self.active:
            self._device.speaker.outputs.remove(self)
        self.stop()
        super().deinit()
