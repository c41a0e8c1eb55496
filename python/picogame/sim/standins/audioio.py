"""`audioio`."""

from picogame.sim.audio_out import AudioOut

__all__ = ["AudioOut"]
