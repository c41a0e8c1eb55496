"""`digitalio`."""

from enum import Enum

from picogame.sim.device import current
from picogame.sim.pins import Peripheral, Pin

_device = current()

Pull = Enum("Pull", "UP DOWN")
Direction = Enum("Direction", "INPUT OUTPUT")
DriveMode = Enum("DriveMode", "PUSH_PULL OPEN_DRAIN")


class DigitalInOut(Peripheral):
    def __init__(self, pin: Pin) -> None:
        self._gpio = _device.pins.claim(pin, self)
        self.switch_to_input()

    def switch_to_input(self, pull: Pull | None = None) -> None:
        self.direction = Direction.INPUT
        self.pull = pull

    def switch_to_output(
        self, value: bool = False, drive_mode: DriveMode = DriveMode.PUSH_PULL
    ) -> None:
        self.direction = Direction.OUTPUT
        self.drive_mode = drive_mode
        self.value = value

    @property
    def value(self) -> bool:
        _device.clock.poll()
        if self.direction is Direction.OUTPUT:
            return _device.pins.driven.get(self._gpio, False)
        return _device.pins.level(self._gpio, self.pull is Pull.UP)

    @value.setter
    def value(self, level: bool) -> None:
        if self.direction is Direction.INPUT:
            raise AttributeError("Cannot set value when direction is input.")
        _device.pins.drive(self._gpio, bool(level))
