"""`board`: the display, and the pins by their names."""

import functools

from picogame.sim.device import current
from picogame.sim.pins import Pin

_board = current().board

board_id = _board.board_id
AUDIO = Pin(_board.audio)

globals().update({f"SW_{button}": Pin(gpio) for button, gpio in _board.switches.items()})
globals().update({name: Pin(gpio) for name, gpio in _board.pins.items()})


@functools.cache
def _i2c() -> object:
    import busio  # type: ignore[import-not-found]

    return busio.I2C(Pin(_board.pins["SCL"]), Pin(_board.pins["SDA"]))


if {"SCL", "SDA"} <= _board.pins.keys():
    I2C = _i2c


def __getattr__(name: str) -> object:
    """An OLED is started only if the program does not open it itself."""
    if name != "DISPLAY":
        raise AttributeError(f"module 'board' has no attribute {name!r}")
    return current().board_display
