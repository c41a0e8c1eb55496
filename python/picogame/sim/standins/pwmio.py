"""`pwmio`. On the speaker's pin it is heard."""

from picogame.sim.device import current
from picogame.sim.pins import Peripheral, Pin

_device = current()


class PWMOut(Peripheral):
    def __init__(
        self,
        pin: Pin,
        *,
        duty_cycle: int = 0,
        frequency: int = 500,
        variable_frequency: bool = False,
    ) -> None:
        self._tone = _device.speaker.tone(_device.pins.claim(pin, self))
        self._tone.frequency = frequency
        self._variable_frequency = variable_frequency
        self.duty_cycle = duty_cycle

    @property
    def duty_cycle(self) -> int:
        return round(self._tone.duty * 65535)

    @duty_cycle.setter
    def duty_cycle(self, duty_cycle: int) -> None:
        if not 0 <= duty_cycle <= 65535:
            raise ValueError("duty_cycle must be 0-65535")
        self._tone.duty = duty_cycle / 65535

    @property
    def frequency(self) -> int:
        return self._tone.frequency

    @frequency.setter
    def frequency(self, frequency: int) -> None:
        if not self._variable_frequency:
            raise AttributeError("Invalid variable_frequency")
        self._tone.frequency = frequency

    def deinit(self) -> None:
        super().deinit()
        self.duty_cycle = 0
