"""`fourwire`."""

from typing import Any

from picogame.sim.boards import bus_hz
from picogame.sim.device import current
from picogame.sim.pins import Peripheral, Pin, gpio_of

_device = current()


class FourWire(Peripheral):
    def __init__(
        self,
        spi_bus: Any,
        *,
        command: Pin | None = None,
        chip_select: Pin | None = None,
        reset: Pin | None = None,
        baudrate: int = 24_000_000,
        polarity: int = 0,
        phase: int = 0,
    ) -> None:
        board = _device.board
        screen = board.entry.screen
        if not spi_bus.reaches_panel or screen.dc not in (command and gpio_of(command), None):
            _device.note(
                f"the {board.name}'s screen has SCK on pin {screen.sck}, DC on {screen.dc}"
            )
        hertz = bus_hz(board.entry, baudrate)
        if board.cpu_hz and hertz != board.bus_hz:
            _device.note(
                f"the program opens the screen at {hertz / 1e6:.4g} MHz, "
                f"but its times are predicted for {board.bus_hz / 1e6:.4g}"
            )

    def send(self, command: int, data: Any, *, toggle_every_byte: bool = False) -> None:
        _device.display.feed(False, bytes((command,)))
        _device.display.feed(True, data)

    def reset(self) -> None:
        """The virtual panel keeps its state until the command for a reset."""
