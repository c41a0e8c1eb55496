"""The simulator: a virtual board for tests (`Device`), and a program running on one (`Game`)."""

from picogame.sim.boards import BOARDS
from picogame.sim.device import Device
from picogame.sim.game import Game, Stuck
from picogame.sim.runtime import CIRCUITPYTHON, bundled

__all__ = ["BOARDS", "CIRCUITPYTHON", "Device", "Game", "Stuck", "bundled"]
