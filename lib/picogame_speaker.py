"""For picogame_audioout: finds the board's sound hardware, and opens it."""

import board
import picogame_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SPEAKERS = "AUDIO", "SPEAKER", "BUZZER"
_I2S_PINS = "I2S_BCLK AUDIO_BCLK", "I2S_WS I2S_LRCLK AUDIO_LRCLK", "I2S_DIN AUDIO_DATA"


def start(sample_rate: int, pin: "Any", amplifier: "list[Any]") -> "Any":
    """The output. An empty `amplifier` gets the pin that switches the speaker on, if any does."""
    if pin is None:
        pin = picogame_settings.text("PICOGAME_AUDIO")
        try:
            output = _i2s(sample_rate)
        except RuntimeError:
            if pin is None:
                raise
            output = None
        if output is not None:
            return output
    if pin is None:
        found = _first_pin(picogame_settings.text("PICOGAME_AUDIO", True), *_SPEAKERS)
    else:
        found = picogame_settings.pin(pin)
    if found is None:
        raise RuntimeError("no audio pin: name one of this board's in PICOGAME_AUDIO")
    try:
        from audiopwmio import PWMAudioOut as Output
    except ImportError:
        try:
            from audioio import AudioOut as Output
        except ImportError:
            raise RuntimeError("this firmware has no audio output")
    switch = _first_pin(picogame_settings.text("PICOGAME_AUDIO_ENABLE", True), "SPEAKER_ENABLE")
    if switch is not None and not amplifier:
        import digitalio

        amplifier.append(digitalio.DigitalInOut(switch))
        amplifier[0].switch_to_output(True)
    return Output(found)


def _first_pin(given: "str | None", *names: str) -> "Any":
    """The given one, or else the first of these in the module `board`."""
    found = picogame_settings.pin(given)
    for name in names:
        found = found or getattr(board, name, None)
    return found


def _i2s(sample_rate: int) -> "Any":
    pins = [_first_pin(None, *names.split()) for names in _I2S_PINS]
    if None in pins:
        return None
    try:
        import audiobusio
    except ImportError:
        return None
    if hasattr(board, "PERIPH_RESET"):
        import picogame_tlv320

        picogame_tlv320.start(sample_rate)
    return audiobusio.I2SOut(*pins)
