"""Starts a screen on CircuitPython, where the firmware has none that the engine can draw on."""

import picogame as pg

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from picogame_wiring import Wiring

_OLED_NOP = 0xE3
_OLED_AS_CONSOLE = b"\x20\x00\xa8\x3f"  # horizontal addressing, 64 rows


def start(wiring: "Wiring") -> "Any":
    """A colour screen becomes the interpreter's, so it shows the console and outlives a reload."""
    import board
    import busdisplay  # type: ignore[import-not-found]
    import busio  # type: ignore[import-not-found]
    import displayio
    import fourwire  # type: ignore[import-not-found]
    import supervisor

    if hasattr(board, "DISPLAY"):  # the program has released it, and may have made another
        raise RuntimeError("this board has no display now: make one and pass it to setup()")
    pins = wiring.pins
    displayio.release_displays()
    if wiring.on_i2c:
        i2c = busio.I2C(pins["SCL"], pins["SDA"], frequency=wiring.baud)
        return pg.Panel(wiring.controller, i2c, **wiring.panel_options())
    bus = fourwire.FourWire(
        busio.SPI(pins["SCK"], pins["MOSI"], pins.get("MISO")),
        command=pins["DC"],
        chip_select=pins.get("CS"),
        reset=pins.get("RST"),
        baudrate=wiring.baud,
        polarity=wiring.spi_mode,
        phase=wiring.spi_mode,
    )
    if wiring.mono:
        return _oled(wiring, bus)
    # Reset and wait 150 ms, wake up, 16-bit colour; orientation, inversion, display on.
    sequence = b"\x01\x80\x96\x11\x00\x3a\x01\x55"
    sequence += bytes((0x36, 1, wiring.madctl, 0x20 + wiring.inverted, 0, 0x29, 0))
    x, y = wiring.offset or wiring.usual_offset()
    display = supervisor.runtime.display = busdisplay.BusDisplay(
        bus,
        sequence,
        width=wiring.width,
        height=wiring.height,
        colstart=x,
        rowstart=y,
        backlight_pin=pins.get("BL"),
    )
    return display


def borrow_oled(wiring: "Wiring", display: "Any") -> "pg.Panel":
    """A Panel on the bus of the firmware's OLED, which gets it back when the program ends."""
    import atexit

    atexit.register(_OledWire(display.bus).write, _OLED_AS_CONSOLE)
    return _oled(wiring, display.bus)


class _OledWire:
    """A FourWire as the SPI bus and the DC pin that a Panel takes."""

    def __init__(self, bus: "Any") -> None:
        self._send = bus.send
        self._is_data = False

    def value(self, is_data: bool) -> None:
        self._is_data = is_data

    def write(self, data: bytes) -> None:
        if self._is_data:
            self._send(_OLED_NOP, data)
        else:
            for command in data:
                self._send(command, b"")


def _oled(wiring: "Wiring", bus: "Any") -> "pg.Panel":
    wire = _OledWire(bus)
    return pg.Panel(wiring.controller, wire, dc=wire, **wiring.panel_options())
