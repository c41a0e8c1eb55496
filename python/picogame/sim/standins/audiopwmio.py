"""`audiopwmio`."""

from picogame.sim.audio_out import AudioOut


class PWMAudioOut(AudioOut):
    pass
