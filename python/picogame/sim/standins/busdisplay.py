"""`busdisplay`. As on a board, there is one display object, which opening a display takes over."""

from typing import Any

from picogame.sim import screen
from picogame.sim.clock import MILLISECOND
from picogame.sim.device import current

_device = current()
_HAS_DELAY = 0x80
_USUAL_DELAY_MS = 10


class BusDisplay(screen.BusDisplay):
    def __new__(cls, *arguments: Any, **options: Any) -> Any:
        _device.display.__class__ = cls  # so that a driver's subclass works too
        return _device.display

    def __init__(
        self,
        display_bus: Any,
        init_sequence: Any,
        *,
        width: int,
        height: int,
        rotation: int = 0,
        brightness: float = 1.0,
        auto_refresh: bool = True,
        **layout: Any,
    ) -> None:
        if rotation:
            raise ValueError(
                "the engine needs rotation=0: turn the panel with MADCTL, command 0x36"
            )
        if (width, height) != _device.board.size:
            raise ValueError(
                f"the {_device.board.name}'s screen is {self.width}x{self.height}, "
                f"not {width}x{height}: choose another board with --board"
            )
        self.brightness, self.auto_refresh = brightness, auto_refresh
        rest = bytes(init_sequence)
        while rest:
            end = 2 + rest[1] % _HAS_DELAY
            self.send(rest[0], rest[2:end])
            delay = rest[end] if rest[1] & _HAS_DELAY else _USUAL_DELAY_MS
            _device.clock.sleep((500 if delay == 255 else delay) * MILLISECOND)
            rest = rest[end + bool(rest[1] & _HAS_DELAY) :]


_device.display.__class__ = BusDisplay
