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
    backlight: "Any" = None
    _brightness = 1.0

    @property
    def brightness(self) -> float:
        return self._brightness

    @brightness.setter
    def brightness(self, level: float) -> None:
        if self.backlight is None:
            raise RuntimeError("this screen has no backlight pin")
        machine.PWM(self.backlight, freq=50000, duty_u16=int(65535 * level))
        self._brightness = level

    def follow_setup(self, rgb444: bool, scroll: bool) -> None:
        """setup() chooses this panel's modes, as it does a pg.Display's."""
        if hasattr(self, "set_modes"):  # firmware with the first release built in lacks it
            self.set_modes(rgb444=rgb444, scroll=scroll)


def start(wiring: "Wiring") -> Screen:
    pins = wiring.pins
    bus = _i2c(wiring) if wiring.on_i2c else _spi(wiring)
    # After the bus, because an SPI takes a pin for MISO unasked, which may be one of these.
    for name, level in (("CS", 1), ("DC", 1), ("BL", 0), ("RST", 0)):
        if name in pins:
            pins[name].init(machine.Pin.OUT, value=level)
    if "RST" in pins:
        time.sleep(0.001)
        pins["RST"].value(1)
        time.sleep(0.005)
    dc, cs = pins.get("DC"), pins.get("CS")
    screen = Screen(wiring.controller, bus, dc=dc, cs=cs, **wiring.panel_options())
    if not wiring.mono:  # a Panel can turn the picture, but not mirror it
        _send(bus, dc, cs, _MADCTL, bytes((wiring.madctl,)))
    if "BL" in pins:
        screen.backlight = pins["BL"]
        pins["BL"].value(1)
    return screen


def _send(bus: "Any", dc: "Any", cs: "Any", *parts: bytes) -> None:
    if cs:
        cs.value(0)
    for is_data, part in enumerate(parts):
        dc.value(is_data)
        bus.write(part)
    if cs:
        cs.value(1)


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
