"""For picogame_input: buttons where there is no keypad module."""

import picogame_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Pins:
    """Buttons that are read directly, as machine.Pin or digitalio.DigitalInOut."""

    def __init__(self, pins: "list[Any]", masks: "list[int]", active_high: bool) -> None:
        self.mapped = 0
        self._active = active_high
        self._lines: "list[Any]" = []
        self._readers = []
        for pin, mask in zip(pins, masks):
            self.mapped |= mask
            self._readers.append((self._reader(pin), mask))

    def read(self) -> int:
        state = 0
        if self._active:
            for level, mask in self._readers:
                if level():
                    state |= mask
        else:
            for level, mask in self._readers:
                if not level():
                    state |= mask
        return state

    def deinit(self) -> None:
        for line in self._lines:
            line.deinit()

    def _reader(self, pin: "Any") -> "Any":
        if picogame_settings.is_machine_pin(pin):
            pin.init(pin.IN, pin.PULL_DOWN if self._active else pin.PULL_UP)
            return pin.value
        import digitalio

        line = digitalio.DigitalInOut(pin)
        line.switch_to_input(pull=digitalio.Pull.DOWN if self._active else digitalio.Pull.UP)
        self._lines.append(line)
        return lambda: line.value
