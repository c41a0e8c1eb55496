"""CircuitPython's `terminalio` for MicroPython."""

from picogame import FONT

__all__ = ["FONT"]
