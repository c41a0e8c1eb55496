"""The board's screen on MicroPython: a pg.Panel with the members of CircuitPython's display."""

import sys
import time

import machine
import picogame as pg

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from picogame_wiring import Wiring

_MADCTL = b"\x36"


class Screen(pg.Panel):
    auto_refresh = False
    root_group = None
    rotation = 0

    port: "Port"
    modes: "tuple[bool, bool]"

    @property
    def brightness(self) -> float:
        return self.port.brightness

    @brightness.setter
    def brightness(self, level: float) -> None:
        if self.port.backlight is None:
            raise RuntimeError("this screen has no backlight pin")
        machine.PWM(self.port.backlight, freq=50000, duty_u16=int(65535 * level))
        self.port.brightness = level


class Port:
    """The screen's bus and pins."""

    brightness = 1.0

    def __init__(self, wiring: "Wiring") -> None:
        pins = wiring.pins
        self._bus = _i2c(wiring) if wiring.on_i2c else _spi(wiring)
        self._screen: "Screen | None" = None
        self._controller, self._options = wiring.controller, wiring.panel_options()
        self._madctl = None if wiring.mono else bytes((wiring.madctl,))
        # After the bus, because an SPI takes a pin for MISO unasked, which may be one of these.
        for name, level in (("CS", 1), ("DC", 1), ("BL", 0), ("RST", 0)):
            if name in pins:
                pins[name].init(machine.Pin.OUT, value=level)
        if "RST" in pins:
            time.sleep(0.001)
            pins["RST"].value(1)
            time.sleep(0.005)
        self._dc: "Any" = pins.get("DC")
        self._cs, self.backlight = pins.get("CS"), pins.get("BL")

    def in_modes(self, rgb444: bool, scroll: bool) -> Screen:
        """The screen. A Panel's modes are fixed, so a change of them starts a new one."""
        if self._screen is not None and self._screen.modes == (rgb444, scroll):
            return self._screen
        screen = self._screen = Screen(
            self._controller,
            self._bus,
            dc=self._dc,
            cs=self._cs,
            rgb444=rgb444,
            scroll=scroll,
            **self._options,
        )
        screen.port, screen.modes = self, (rgb444, scroll)
        if self._madctl:
            self._send(_MADCTL, self._madctl)
        if self.backlight and self.brightness == 1:
            self.backlight.init(machine.Pin.OUT, value=1)
        return screen

    def _send(self, *parts: bytes) -> None:
        if self._cs:
            self._cs.value(0)
        for is_data, part in enumerate(parts):
            self._dc.value(is_data)
            self._bus.write(part)
        if self._cs:
            self._cs.value(1)


def _spi(wiring: "Wiring") -> "Any":
    if wiring.baud > 24000000 and "rp2" in sys.platform:
        machine.freq(machine.freq(), machine.freq())  # SPI runs from a 48 MHz clock until then
    mode = wiring.spi_mode
    return _first_bus(
        machine.SPI,
        baudrate=wiring.baud,
        polarity=mode,
        phase=mode,
        sck=wiring.pins["SCK"],
        mosi=wiring.pins["MOSI"],
    )


def _i2c(wiring: "Wiring") -> "Any":
    return _first_bus(machine.I2C, scl=wiring.pins["SCL"], sda=wiring.pins["SDA"], freq=wiring.baud)


def _first_bus(kind: "Any", **options: "Any") -> "Any":
    """Each of the chip's buses reaches only some pins."""
    for number in range(3):
        try:
            return kind(number, **options)
        except ValueError:
            pass
    raise ValueError("setting PICOGAME_PINS: no bus of this chip has its clock and data there")
