"""The parts of the heap's count: code, objects, and the room between them. See docs/tools.md."""

from picogame.sim.memory.install import Install

__all__ = ["Install"]
