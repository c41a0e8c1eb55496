"""`picodvi`."""

from picogame.sim.monitor import Framebuffer

__all__ = ["Framebuffer"]
