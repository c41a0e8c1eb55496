"""`busdisplay`. The board's one display is `board.DISPLAY`."""

from picogame.sim.screen import BusDisplay

__all__ = ["BusDisplay"]
