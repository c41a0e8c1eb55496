"""`busio`. A bus on the screen's pins leads to the virtual panel, and others to its chips."""

from typing import Any

from picogame.sim.device import current
from picogame.sim.pins import Peripheral, Pin, gpio_of
from picogame.sim.screen import I2CBus

_device = current()


class _Lockable(Peripheral):
    _locked = False

    def try_lock(self) -> bool:
        was_free, self._locked = not self._locked, True
        return was_free

    def unlock(self) -> None:
        self._locked = False


class SPI(_Lockable):
    frequency = 250_000

    def __init__(
        self,
        clock: Pin,
        MOSI: Pin | None = None,
        MISO: Pin | None = None,
        half_duplex: bool = False,
    ) -> None:
        self._sck = gpio_of(clock)
        self.reaches_panel = _device.board.entry.screen.sck in (gpio_of(clock), None)
        self.frame_done = _device.display.frame_done

    def configure(
        self, *, baudrate: int = 100_000, polarity: int = 0, phase: int = 0, bits: int = 8
    ) -> None:
        self.frequency = baudrate

    def write(self, buffer: Any, *, start: int = 0, end: int | None = None) -> None:
        if not self._locked:
            raise RuntimeError("Function requires lock")
        if self.reaches_panel:
            is_data = _device.pins.driven.get(_device.board.dc, False)
            _device.display.feed(is_data, memoryview(buffer)[start:end])

    def write_readinto(self, out_buffer: Any, in_buffer: Any) -> None:
        self.write(out_buffer)
        in_buffer[:] = _device.pins.exchange(self._sck, bytes(out_buffer))


class I2C(I2CBus, _Lockable):
    def __init__(self, scl: Pin, sda: Pin, *, frequency: int = 100_000, timeout: int = 255) -> None:
        super().__init__(_device.display, _device.i2c)

    def writeto_then_readfrom(self, address: int, out_buffer: Any, in_buffer: Any) -> None:
        self.writeto(address, out_buffer)
        self.readfrom_into(address, in_buffer)
