"""`board`: the display, and the pins by their names."""

from picogame.sim.device import current
from picogame.sim.pins import Pin

_board = current().board

board_id = _board.board_id
DISPLAY = current().display
AUDIO = Pin(_board.audio)

globals().update({f"SW_{button}": Pin(gpio) for button, gpio in _board.switches.items()})
globals().update({name: Pin(gpio) for name, gpio in _board.pins.items()})
