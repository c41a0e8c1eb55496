"""A gamepad and a keyboard on the board's USB host, as `usb.core.Device`s."""

from typing import Any

from picogame.sim.buttons import Buttons
from picogame.sim.clock import MILLISECOND, Clock

_ENDPOINT = 0x81
_GET_DESCRIPTOR, _GET_REPORT = (0x80, 6), (0xA1, 1)


class USBError(OSError):
    pass


class USBTimeoutError(USBError):
    pass


class Device:
    """It sends a report when its buttons have changed. Clear `is_plugged` to pull it out."""

    idVendor: int
    idProduct: int
    port_numbers: tuple[int, ...]
    bus = 1
    _kind: bytes  # the interface's class, subclass and protocol
    _console_has_it = False

    def __init__(self, buttons: Buttons, clock: Clock) -> None:
        self.is_plugged = True
        self._held = buttons.held
        self._clock = clock
        self._is_configured = False
        self._sent = self._report()

    def is_kernel_driver_active(self, interface: int) -> bool:
        return self._console_has_it

    def detach_kernel_driver(self, interface: int) -> None:
        self._console_has_it = False

    def set_configuration(self, configuration: int = 1) -> None:
        self._is_configured = True

    def read(self, endpoint: int, size_or_buffer: Any, timeout: int | None = None) -> int:
        ready = self.is_plugged and self._is_configured and not self._console_has_it
        if not ready or endpoint != _ENDPOINT:
            raise USBError("" if self._is_configured else "No configuration set")
        self._clock.poll()
        waited = 0
        while self._report() == self._sent:
            if timeout and waited >= timeout:
                raise USBTimeoutError
            self._clock.spend(MILLISECOND)
            waited += 1
        self._sent = self._report()
        return _fill(size_or_buffer, self._sent)

    def ctrl_transfer(
        self,
        bmRequestType: int,
        bRequest: int,
        wValue: int = 0,
        wIndex: int = 0,
        data_or_wLength: Any = None,
        timeout: int | None = None,
    ) -> int:
        if not self.is_plugged:
            raise USBError
        if (bmRequestType, bRequest) == _GET_REPORT:
            return _fill(data_or_wLength, self._report())
        if (bmRequestType, bRequest) == _GET_DESCRIPTOR:
            configuration = bytes((9, 2, 25, 0, 1, 1, 0, 0x80, 50))
            interface = bytes((9, 4, 0, 0, 1, *self._kind, 0))
            endpoint = bytes((7, 5, _ENDPOINT, 3, 8, 0, 10))
            return _fill(data_or_wLength, configuration + interface + endpoint)
        return 0

    def _report(self) -> bytes:
        raise NotImplementedError


class Gamepad(Device):
    """The common SNES-style one."""

    idVendor, idProduct, port_numbers = 0x081F, 0xE401, (1,)
    _kind = b"\x03\x00\x00"

    def _report(self) -> bytes:
        def axis(low: str, high: str) -> int:
            return (127, 255, 0)[(high in self._held) - (low in self._held)]

        def bits(**places: int) -> int:
            return sum(bit for name, bit in places.items() if name in self._held)

        face, others = bits(X=16, A=32, B=64, Y=128), bits(L1=1, R1=2, SELECT=16, START=32)
        return bytes((axis("LEFT", "RIGHT"), axis("UP", "DOWN"), 0, 128, 128, face | 15, others, 0))


class Keyboard(Device):
    idVendor, idProduct, port_numbers = 0x1209, 0x0001, (2,)
    _kind = b"\x03\x01\x01"
    _console_has_it = True

    def _report(self) -> bytes:
        codes = {"UP": 0x52, "DOWN": 0x51, "LEFT": 0x50, "RIGHT": 0x4F, "A": 0x1D, "B": 0x1B}
        codes |= {"X": 0x06, "Y": 0x19, "L1": 0x14, "R1": 0x08, "START": 0x28, "SELECT": 0x29}
        down = bytes(codes[name] for name in self._held if name in codes)
        return bytes(2) + (down.ljust(6, b"\0") if len(down) <= 6 else b"\x01" * 6)


def _fill(buffer: Any, data: bytes) -> int:
    view = memoryview(buffer).cast("B")
    count = min(len(view), len(data))
    view[:count] = data[:count]
    return count
