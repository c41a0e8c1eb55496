"""A monitor on a DVI board: it shows the framebuffer, scaled to the board's size."""

from array import array
from collections.abc import Callable
from operator import itemgetter
from types import ModuleType
from typing import Any

import picogame as pg
from picogame.sim.boards import Board
from picogame.sim.screen import BusDisplay

_MODES = {  # of an RP2350: the size, and its most bits a pixel
    (320, 240): 16,
    (360, 200): 16,
    (640, 480): 8,
    (720, 400): 8,
    (160, 120): 16,
    (180, 100): 16,
}
_FROM_RGB332 = [
    (each >> 5) * 31 // 7 << 11 | (each >> 2 & 7) * 63 // 7 << 5 | (each & 3) * 31 // 3
    for each in range(256)
]


class Framebuffer(bytearray):
    """`picodvi.Framebuffer`."""

    def __init__(self, width: int, height: int, *, color_depth: int = 8, **pins: object) -> None:
        if color_depth not in (8, 16) or color_depth > _MODES.get((width, height), 0):
            raise ValueError(f"no DVI mode of {width}x{height} with {color_depth} bits a pixel")
        super().__init__(width * height * color_depth // 8)
        self.width, self.height, self.color_depth = width, height, color_depth


class Monitor(BusDisplay):
    """`output` is the display that the program, or else the firmware, made last."""

    def __init__(self, board: Board, on_frame: Callable[[bool], None]) -> None:
        super().__init__(board, on_frame)
        self._size = board.size
        self.output = FramebufferDisplay(Framebuffer(*board.size, color_depth=16))

    def frame_done(self, refreshed: bool, /) -> None:
        self.repaints += 1
        super().frame_done(refreshed)

    def picture(self) -> bytes:
        memory = self.output.framebuffer
        if (memory.width, memory.height, memory.color_depth) == (*self._size, 16):
            return bytes(memory)
        width, height = self._size
        pixels = memoryview(memory).cast("H" if memory.color_depth == 16 else "B")
        columns = itemgetter(*(x * memory.width // width for x in range(width)))
        shown = array("H")
        for y in range(height):
            row = columns(pixels[y * memory.height // height * memory.width :])
            shown.extend(row if memory.color_depth == 16 else itemgetter(*row)(_FROM_RGB332))
        return shown.tobytes()

    def engine(self) -> ModuleType:
        """The board's `picogame`, whose framebuffers tell the simulator of each frame."""
        frame_done = self.frame_done

        class Framebuffer(pg.Framebuffer):
            def frame_done(self, refreshed: bool, /) -> None:
                frame_done(refreshed)

        module = ModuleType(pg.__name__)
        vars(module).update(vars(pg), Framebuffer=Framebuffer)
        return module


class FramebufferDisplay:
    root_group: object = None
    rotation = 0

    def __init__(self, framebuffer: Any, *, rotation: int = 0, auto_refresh: bool = True) -> None:
        self.framebuffer, self.auto_refresh = framebuffer, auto_refresh
        self.width, self.height = framebuffer.width, framebuffer.height
