"""An analogue stick as a source of D-pad presses: Buttons(sources=[Stick(x, y)])."""

import picogame_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8  # as in picogame_input


class Stick:
    """Each axis is a pin, a pin's name or number, a machine.ADC or an analogio.AnalogIn.

    On a 12-bit scale, a reading below `low` is LEFT or UP, and one above `high` is RIGHT or DOWN.
    """

    mapped = UP | DOWN | LEFT | RIGHT

    def __init__(
        self,
        x_pin: "Any",
        y_pin: "Any",
        low: int = 1200,
        high: int = 3000,
        invert_x: bool = False,
        invert_y: bool = False,
    ) -> None:
        self.low, self.high = low, high
        self._read_x, self._read_y = _reader(x_pin), _reader(y_pin)
        self._flip_x = 4095 if invert_x else 0
        self._flip_y = 4095 if invert_y else 0

    def read(self) -> int:
        x = self._read_x() >> 4 ^ self._flip_x
        y = self._read_y() >> 4 ^ self._flip_y
        across = LEFT if x < self.low else RIGHT if x > self.high else 0
        return across | (UP if y < self.low else DOWN if y > self.high else 0)


def from_settings() -> Stick:
    """The stick of PICOGAME_STICK, such as "X=-GP26 Y=GP27", where a minus inverts the axis."""
    from picogame_pairs import pairs

    axes = dict(pairs("PICOGAME_STICK", ("X", "Y")))
    if len(axes) < 2:
        raise ValueError("setting PICOGAME_STICK needs both X and Y")
    x, y = (picogame_settings.required_pin(axes[a].lstrip("-"), "PICOGAME_STICK") for a in "XY")
    return Stick(x, y, invert_x=axes["X"][0] == "-", invert_y=axes["Y"][0] == "-")


def _reader(axis: "Any") -> "Callable[[], int]":
    """A function that gives the axis as 16 bits."""
    adc = picogame_settings.required_pin(axis)
    if picogame_settings.is_machine_pin(adc):
        import machine

        adc = machine.ADC(adc)
        if hasattr(adc, "atten"):  # an ESP32 measures only up to 1 V otherwise
            adc.atten(machine.ADC.ATTN_11DB)
    if hasattr(adc, "read_u16"):
        read: "Callable[[], int]" = adc.read_u16
        return read
    if not hasattr(adc, "value"):
        import analogio

        adc = analogio.AnalogIn(adc)
    return lambda: adc.value
