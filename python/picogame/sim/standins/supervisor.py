"""`supervisor`."""

from functools import cached_property

from picogame.sim.clock import MILLISECOND
from picogame.sim.device import current
from picogame.sim.restart import NextCode, supervisor_of

_device = current()
_state = supervisor_of(_device)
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


def set_next_code_file(
    filename: str | None,
    *,
    working_directory: str | None = None,
    reload_on_success: bool = False,
    reload_on_error: bool = False,
    sticky_on_success: bool = False,
    sticky_on_error: bool = False,
    sticky_on_reload: bool = False,
) -> None:
    """It counts for one run: nothing is sticky here."""
    drive = _device.runtime.drive
    for path, fault in (
        (filename, "File not found"),
        (working_directory, "Invalid working_directory"),
    ):
        if path and drive and not drive.locate(path).exists():
            raise ValueError(fault)
    code = NextCode(filename, working_directory or "/", reload_on_success, reload_on_error)
    _state.next_code = code if filename else None


def get_previous_traceback() -> str | None:
    return _state.previous_traceback


def reload() -> None:
    """Ends the program. `picogame run` goes on with the next one, if there is any."""
    _state.is_reloading = True
    raise SystemExit
