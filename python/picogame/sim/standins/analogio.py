"""`analogio`."""

from picogame.sim.device import current
from picogame.sim.pins import Peripheral, Pin

_device = current()


class AnalogIn(Peripheral):
    reference_voltage = 3.3

    def __init__(self, pin: Pin) -> None:
        self._gpio = _device.pins.claim(pin, self)

    @property
    def value(self) -> int:
        _device.clock.poll()
        return _device.pins.voltage(self._gpio)


class AnalogOut(Peripheral):
    def __init__(self, pin: Pin) -> None:
        self._tone = _device.speaker.tone(_device.pins.claim(pin, self))

    def _write(self, value: int) -> None:
        if not 0 <= value <= 65535:
            raise ValueError("value must be 0-65535")
        self._tone.duty = value / 65535

    value = property(None, _write)

    def deinit(self) -> None:
        super().deinit()
        self._write(0)
