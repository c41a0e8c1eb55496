"""`supervisor`."""

from functools import cached_property

from picogame.sim.clock import MILLISECOND
from picogame.sim.device import current

_device = current()
_FIRST_TICK = 0x1FFF0000  # so that the count wraps after a minute, as on the board


class Runtime:
    autoreload = True
    usb_connected = serial_connected = False
    serial_bytes_available = 0

    @cached_property
    def display(self) -> object:
        return _device.board_display


runtime = Runtime()


def ticks_ms() -> int:
    return (_FIRST_TICK + _device.clock.uptime() // MILLISECOND) % (1 << 29)


def reload() -> None:
    """Ends the program."""
    raise SystemExit
