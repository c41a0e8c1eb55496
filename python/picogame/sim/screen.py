"""The board's panel, as `board.DISPLAY`, and pictures of it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from picogame._engine import VirtualDisplay
from picogame.sim.boards import Board

if TYPE_CHECKING:
    from PIL.Image import Image


class BusDisplay(VirtualDisplay):
    """The members of `busdisplay.BusDisplay` that games use. It is its own `bus`."""

    auto_refresh = True
    root_group: object = None
    brightness = 1.0
    on_frame: Callable[[bool], None]

    @property
    def bus(self) -> "BusDisplay":
        return self

    @property
    def rotation(self) -> int:
        return 0

    def frame_done(self, refreshed: bool) -> None:
        self.on_frame(refreshed)


def open_display(board: Board, on_frame: Callable[[bool], None]) -> BusDisplay:
    display = BusDisplay(board.controller, board.width, board.height)
    display.on_frame = on_frame
    return display


def to_image(size: tuple[int, int], pixels: bytes) -> "Image":
    """An RGB image of native RGB565 pixels."""
    from PIL import Image

    return Image.frombytes("RGB", size, pixels, "raw", "BGR;16")
