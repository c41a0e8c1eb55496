"""The chips between a board's buttons and its pins. Each answers as its data sheet says."""

import struct
from collections.abc import Mapping
from typing import Protocol

from picogame.boards.board import ShiftRegister as ShiftWiring
from picogame.sim.boards import Board
from picogame.sim.buttons import TOUCH, Buttons, point_of

_HALF_G = 8192


class I2CChip(Protocol):
    def write(self, data: bytes) -> None: ...

    def read(self, count: int) -> bytes: ...


class ShiftRegister:
    """A 74HC165."""

    def __init__(self, wiring: ShiftWiring, buttons: Buttons) -> None:
        self.wiring = wiring
        self._buttons = buttons
        self._bits = 0
        self._is_loading = False

    @property
    def output(self) -> bool:
        return bool(self._bits & 1) != self.wiring.low_when_pressed

    def follow(self, gpio: int, level: bool) -> None:
        """A pin has changed to this level."""
        if gpio == self.wiring.latch:
            self._is_loading = not level
            held = self._buttons.held
            self._bits = sum(1 << bit for name, bit in self.wiring.bits.items() if name in held)
        elif gpio == self.wiring.clock and level and not self._is_loading:
            self._bits >>= 1


class TouchScreen:
    """An XPT2046. Without a touch, a finger goes to the zone that has most of the held buttons."""

    _ZONES = "UP+LEFT UP UP+RIGHT", "LEFT B A RIGHT", "DOWN+LEFT DOWN DOWN+RIGHT"

    def __init__(self, board: Board, buttons: Buttons) -> None:
        assert board.entry.touch
        self.wiring = board.entry.touch
        self._size = board.size
        self._buttons = buttons
        self._centres = {
            frozenset(zone.split("+")): (
                (2 * column + 1) * board.width // (2 * len(row.split())),
                (2 * line + 1) * board.height // (2 * len(self._ZONES)),
            )
            for line, row in enumerate(self._ZONES)
            for column, zone in enumerate(row.split())
            if zone not in board.entry.buttons.pins
        }

    def finger(self) -> tuple[int, int] | None:
        """There is only one, which follows the latest press."""
        held = self._buttons.held
        for name in reversed(held):
            if name.startswith(TOUCH):
                return point_of(name) or (self._size[0] // 2, self._size[1] // 2)
            if zones := [zone for zone in self._centres if name in zone and zone <= held.keys()]:
                return self._centres[max(zones, key=len)]
        return None

    def exchange(self, sent: bytes) -> bytes:
        """Each command's twelve bits come one clock after it."""
        wiring, finger = self.wiring, self.finger()
        ends = (wiring.left, wiring.right), (wiring.top, wiring.bottom)
        readings = [
            low + (2 * min(at, side - 1) + 1) * (high - low) // (2 * side)
            for at, side, (low, high) in zip(finger or (), self._size, ends, strict=False)
        ]
        channels = dict(zip((0x90, 0xD0), readings, strict=False))
        answer = 0
        for command in sent:
            answer = answer << 8 | channels.get(command & 0xF0, 0) << 3
        return (answer >> 16).to_bytes(len(sent), "big")


class _Registers:
    """A write names a register, and goes on from there. So does the next read."""

    def __init__(self, buttons: Buttons) -> None:
        self.registers = bytearray(128)
        self._buttons = buttons
        self._at = 0

    def write(self, data: bytes) -> None:
        if data:
            self._at = data[0] & 0x7F
            self.registers[self._at : self._at + len(data) - 1] = data[1:]

    def read(self, count: int) -> bytes:
        self._sense()
        return bytes(self.registers[self._at : self._at + count]).ljust(count, b"\0")

    def _sense(self) -> None:
        raise NotImplementedError


class Accelerometer(_Registers):
    """An LIS3DH, which the direction buttons tilt by 30 degrees."""

    def _sense(self) -> None:
        is_down = self._buttons.is_down
        x, y = is_down("RIGHT") - is_down("LEFT"), is_down("DOWN") - is_down("UP")
        self.registers[0x0F] = 0x33
        if self.registers[0x20] >> 4:  # it has a data rate
            struct.pack_into("<3h", self.registers, 0x28, x * _HALF_G, y * _HALF_G, 2 * _HALF_G)


class QwstPad(_Registers):
    """Pimoroni's, a TCA9555 whose buttons pull its inputs low."""

    # fmt: off
    _BITS = (
        ("UP", 1), ("LEFT", 2), ("RIGHT", 3), ("DOWN", 4), ("SELECT", 5), ("START", 11),
        ("B", 12), ("Y", 13), ("A", 14), ("X", 15),
    )
    # fmt: on

    def _sense(self) -> None:
        low = sum(1 << bit for name, bit in self._BITS if self._buttons.is_down(name))
        inverted = int.from_bytes(self.registers[4:6], "little")
        struct.pack_into("<H", self.registers, 0, low ^ 0xFFFF ^ inverted)


def i2c_chips(board: Board, buttons: Buttons, settings: Mapping[str, str]) -> dict[int, I2CChip]:
    """By their addresses: the board's own, and those that the settings say are plugged in."""
    chips: dict[int, I2CChip] = {}
    if board.entry.tilt or settings.get("PICOGAME_TILTPAD"):
        chips[board.entry.tilt.address if board.entry.tilt else 0x18] = Accelerometer(buttons)
    if "qwstpad" in settings.get("PICOGAME_I2CPAD", "").lower():
        chips[0x21] = QwstPad(buttons)
    return chips
