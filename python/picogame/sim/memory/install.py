"""How a game gets onto a board, which decides how much heap it finds and what its code takes."""

from dataclasses import dataclass, replace

from picogame import loadable
from picogame.sim.boards import Board

# What `board`, `terminalio` and the panel's driver take where the firmware has no display.
_MICROPYTHON_DISPLAY = 3_000


@dataclass(frozen=True)
class Install:
    """The choices of `picogame deploy`. By default, what it does on the board's stock firmware."""

    micropython: bool = False
    engine: str = "loadable"  # or "built-in", or "original"
    compiled: bool | None = None  # None: only MicroPython's mpy-cross is at hand
    image: str = "whole"  # the size of the loadable engine, which follows from the game

    def __str__(self) -> str:
        form = "compiled" if self.compiled else "source"
        return f"{self.interpreter}, {self.engine} engine, {form}"

    @property
    def interpreter(self) -> str:
        return "MicroPython" if self.micropython else "CircuitPython"

    def on(self, board: Board) -> "Install":
        """With what the board leaves no choice about."""
        micropython = self.micropython or board.has_machine
        can_load = board.entry.chip in ("rp2040", "rp2350", "desktop")
        return replace(
            self,
            micropython=micropython,
            engine="built-in" if self.engine == "loadable" and not can_load else self.engine,
            compiled=micropython if self.compiled is None else self.compiled,
        )

    def heap(self, board: Board) -> tuple[int, int] | None:
        """The bytes that are free when a program starts, and the most in one block."""
        if board.heap is None:
            return None
        table = board.entry.heap
        if self.micropython and table.micropython and board.heap == table.free:
            return table.micropython, table.micropython
        return board.heap, min(board.largest_block or board.heap, board.heap)

    @property
    def engine_bytes(self) -> int:
        """What is gone before the game's first line."""
        loaded = loadable.HEAP_FROM_FLASH if self.engine == "loadable" else 0
        if loaded and self.micropython:
            loaded = loadable.Image(self.interpreter, self.image).heap_from_ram
        return loaded + _MICROPYTHON_DISPLAY * self.micropython
