"""A plain beep on a PWM or DAC pin, for boards without synthio or a mixer."""

import time

import picogame_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Beeper:
    """`pin` is a pin, or its name or number. With `dac` it is driven as an analogue output."""

    def __init__(self, pin: "Any", dac: bool = False) -> None:
        pin = picogame_settings.required_pin(pin)
        self._dac = dac
        self._machine = picogame_settings.is_machine_pin(pin)
        if self._machine:
            import machine

            self._output = machine.DAC(pin) if dac else machine.PWM(pin)
        elif dac:
            import analogio

            self._output = analogio.AnalogOut(pin)
        else:
            import pwmio

            self._output = pwmio.PWMOut(pin, variable_frequency=True)
        self._drive(0)

    def beep(self, frequency: float = 880, ms: float = 60) -> None:
        """Sound a square wave, and return when it has ended."""
        if frequency <= 0:
            raise ValueError("frequency must be above 0")
        try:
            if self._dac:
                self._toggle(frequency, ms)
            else:
                self._pulse(int(frequency), ms)
        finally:
            self._drive(0)  # a pin left high keeps current flowing through the speaker

    def deinit(self) -> None:
        """Free the pin."""
        if hasattr(self._output, "deinit"):
            self._output.deinit()

    def _pulse(self, frequency: int, ms: float) -> None:
        if self._machine:
            self._output.freq(frequency)
        else:
            self._output.frequency = frequency
        self._drive(0x8000)
        time.sleep(ms / 1000)

    def _toggle(self, frequency: float, ms: float) -> None:
        delay_us = getattr(time, "sleep_us", None)
        if delay_us is None:
            import microcontroller

            delay_us = microcontroller.delay_us
        half_us = int(500000 / frequency)
        for half in range(max(int(frequency * ms / 500), 1)):
            self._drive(0 if half & 1 else 0xFFFF)
            delay_us(half_us)

    def _drive(self, level: int) -> None:
        """Set the output's level, or its duty cycle, in 16 bits."""
        output = self._output
        if self._machine and self._dac:
            output.write(level >> 8)
        elif self._machine:
            output.duty_u16(level)
        elif self._dac:
            output.value = level
        else:
            output.duty_cycle = level
