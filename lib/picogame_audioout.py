"""The board's sound output."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# CircuitPython mixes by itself. On MicroPython the engine does, if the chip is an RP2.
engine: "Any" = None
SILENT = False
try:
    __import__("audiocore")
except ImportError:
    try:
        engine = __import__("picogame_mixer")
    except ImportError:
        SILENT = sys.implementation.name != "circuitpython"

_amplifier: "list[Any]" = []  # keeps the pin that switches the speaker on


def make_output(sample_rate: int = 22050, pin: "Any" = None) -> "Any":
    """An output with play() and deinit(): on `pin`, else I2S, PICOGAME_AUDIO or the speaker."""
    if engine:
        return engine.Mixer(pin)
    if SILENT:
        import picogame_silence

        return picogame_silence.Silence()
    import picogame_speaker

    del sys.modules["picogame_speaker"]  # needed once, so its heap goes back to the game
    return picogame_speaker.start(sample_rate, pin, _amplifier)


def start_mixer(pin: "Any", sample_rate: int, **options: int) -> "tuple[Any, Any]":
    """An output and the audiomixer.Mixer that it is playing."""
    if engine:
        return (engine.Mixer(pin, options["voice_count"]),) * 2
    output = make_output(sample_rate, pin)
    if SILENT:
        return output, type(output)(options["voice_count"])
    try:
        import audiomixer

        mixer = audiomixer.Mixer(sample_rate=sample_rate, **options)
        output.play(mixer)
    except Exception:
        output.deinit()
        raise
    return output, mixer
