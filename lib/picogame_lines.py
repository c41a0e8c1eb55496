"""For the button sources: single pins, in one form on both interpreters."""

import picogame_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _MachineLine:
    """A machine.Pin with the members of a DigitalInOut."""

    def __init__(self, pin: "Any") -> None:
        self._pin = pin

    @property
    def value(self) -> "Any":
        return self._pin.value()

    @value.setter
    def value(self, level: bool) -> None:
        self._pin.value(level)

    def deinit(self) -> None:
        self._pin.init(self._pin.IN)


def output(pin: "Any", level: bool) -> "Any":
    if picogame_settings.is_machine_pin(pin):
        pin.init(pin.OUT, value=level)
        return _MachineLine(pin)
    import digitalio

    line = digitalio.DigitalInOut(pin)
    line.switch_to_output(value=level)
    return line


def sense(pin: "Any", pull_up: bool = False) -> "Any":
    if picogame_settings.is_machine_pin(pin):
        pin.init(pin.IN, pin.PULL_UP if pull_up else None)
        return _MachineLine(pin)
    import digitalio

    line = digitalio.DigitalInOut(pin)
    line.switch_to_input(pull=digitalio.Pull.UP if pull_up else None)
    return line
