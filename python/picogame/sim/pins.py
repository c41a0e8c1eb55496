"""What is wired to each pin: a button, the stick, the speaker, or nothing."""

import weakref
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from picogame.sim.boards import Board
from picogame.sim.buttons import Buttons
from picogame.sim.parts import ShiftRegister, TouchScreen

_Self = TypeVar("_Self", bound="Peripheral")


@dataclass(frozen=True, repr=False)
class Pin:
    number: int

    def __repr__(self) -> str:
        return f"microcontroller.pin.GPIO{self.number}"


def gpio_of(pin: object) -> int:
    if not isinstance(pin, Pin):
        raise TypeError(f"pin must be of type Pin, not {type(pin).__name__}")
    return pin.number


class Peripheral:
    """Anything with CircuitPython's deinit(), which a `with` block calls."""

    active = True

    def deinit(self) -> None:
        self.active = False

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.deinit()


class Pins:
    def __init__(self, board: Board, buttons: Buttons, note: Callable[[str], None]) -> None:
        self._stick = board.stick
        self._buttons = buttons
        self._note = note
        self._switches = {gpio: (button, False) for button, gpio in board.switches.items()}
        self._switches.update(board.machine_switches)
        self._users: weakref.WeakValueDictionary[int, Peripheral] = weakref.WeakValueDictionary()
        self.driven: dict[int, bool] = {}
        wiring = board.entry.shift_register
        self._register = ShiftRegister(wiring, buttons) if wiring and wiring.pins else None
        self.touch = TouchScreen(board, buttons) if board.entry.touch else None

    def claim(self, pin: Pin, user: Peripheral) -> int:
        """The pin's number, for a new user of it."""
        other = self._users.get(gpio_of(pin))
        if other and other.active:
            self._note(
                f"a {type(user).__name__} takes a pin that a {type(other).__name__} still uses; "
                "on the board that is a ValueError"
            )
        self._users[pin.number] = user
        return pin.number

    def drive(self, gpio: int, level: bool) -> None:
        """Set an output."""
        if self._register and level != self.driven.get(gpio):
            self._register.follow(gpio, level)
        self.driven[gpio] = level

    def exchange(self, sck: int | None, sent: bytes) -> bytes:
        """What comes back on an SPI bus with this clock."""
        touch = self.touch
        if touch and sck == touch.wiring.sck and self.driven.get(touch.wiring.cs) is False:
            return touch.exchange(sent)
        return b"\xff" * len(sent)

    def level(self, gpio: int, pulled_up: bool) -> bool:
        """The level of an input."""
        if self._register and gpio == self._register.wiring.data:
            return self._register.output
        if self.touch and gpio == self.touch.wiring.irq:
            return self.touch.finger() is None
        if gpio not in self._switches:
            return pulled_up
        button, level_if_down = self._switches[gpio]
        return self._buttons.is_down(button) == level_if_down

    def voltage(self, gpio: int) -> int:
        """An analogue input, 0..65535. The stick follows the direction buttons."""
        low, high = map(self._buttons.is_down, self._stick[gpio]) if gpio in self._stick else (0, 0)
        return 32768 if low == high else 65535 * high
