"""The board's panel, the buses to it, and pictures of it."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

import picogame as pg
from picogame._engine import VirtualDisplay
from picogame.boards.board import DVI
from picogame.sim.boards import Board
from picogame.sim.parts import I2CChip

if TYPE_CHECKING:
    from PIL.Image import Image

_I2C_ADDRESS = 0x3C
_ENODEV = 19


class _DisplayMembers:
    auto_refresh = True
    root_group: object = None
    brightness = 1.0


class BusDisplay(VirtualDisplay, _DisplayMembers):
    """The members of `busdisplay.BusDisplay` that games use. It is its own `bus`."""

    def __init__(self, board: Board, on_frame: Callable[[bool], None]) -> None:
        controller = "st7789" if board.controller == DVI else board.controller
        super().__init__(controller, board.width, board.height)
        self._on_frame = on_frame
        self.repaints = 0  # those that send no bytes

    @property
    def bus(self) -> "BusDisplay":
        return self

    @property
    def rotation(self) -> int:
        return 0

    def frame_done(self, refreshed: bool, /) -> None:
        self._on_frame(refreshed)


class I2CBus:
    """A bus with the panel and these chips on it, in the form of `machine.I2C`."""

    def __init__(self, display: BusDisplay, chips: Mapping[int, I2CChip] | None = None) -> None:
        self._chips = {} if chips is None else chips
        self._feed = display.feed
        self.frame_done = display.frame_done

    def scan(self) -> list[int]:
        return sorted((_I2C_ADDRESS, *self._chips))

    def writeto(self, address: int, data: Any, stop: bool = True) -> int:
        if address != _I2C_ADDRESS:
            self._chip(address).write(bytes(data))
            return len(data)
        rest = bytes(data)
        while rest:
            # A control byte says whether data or commands follow, and whether just one byte.
            control, end = rest[0], 2 if rest[0] & 0x80 else len(rest)
            self._feed(bool(control & 0x40), rest[1:end])
            rest = rest[end:]
        return len(data)

    def writevto(self, address: int, pieces: Iterable[bytes], stop: bool = True) -> int:
        return self.writeto(address, b"".join(pieces))

    def readfrom_into(self, address: int, buffer: Any, stop: bool = True) -> None:
        buffer[:] = self._chip(address).read(len(buffer))

    def _chip(self, address: int) -> I2CChip:
        if address not in self._chips:
            raise OSError(_ENODEV, "ENODEV")
        return self._chips[address]


class _OledDisplay(pg.Panel, _DisplayMembers):
    pass


def board_display(board: Board, display: BusDisplay) -> BusDisplay | pg.Panel:
    """What a program finds as `board.DISPLAY`. The engine drives an OLED only as a Panel."""
    if board.controller == "ssd1306":
        return _OledDisplay(
            board.controller, I2CBus(display), width=board.width, height=board.height
        )
    return display


def to_image(size: tuple[int, int], pixels: bytes) -> "Image":
    """An RGB image of native RGB565 pixels."""
    from PIL import Image

    return Image.frombytes("RGB", size, pixels, "raw", "BGR;16")
