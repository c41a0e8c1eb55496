"""`terminalio`. It needs no board, so it also works with this folder on PYTHONPATH."""

from picogame import FONT

__all__ = ["FONT"]
