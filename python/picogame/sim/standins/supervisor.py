"""`supervisor`."""

from types import SimpleNamespace

from picogame.sim.clock import MILLISECOND
from picogame.sim.device import current

_device = current()
_FIRST_TICK = 0x1FFF0000  # so that the count wraps after a minute, as on the board

runtime = SimpleNamespace(
    display=_device.display,
    autoreload=True,
    usb_connected=False,
    serial_connected=False,
    serial_bytes_available=0,
)


def ticks_ms() -> int:
    return (_FIRST_TICK + _device.clock.uptime() // MILLISECOND) % (1 << 29)


def reload() -> None:
    """Ends the program."""
    raise SystemExit
