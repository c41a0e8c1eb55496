"""Finds the board's sound output."""

import sys

import picogame_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SPEAKERS = "AUDIO", "SPEAKER", "BUZZER"
SILENT = sys.implementation.name == "micropython"  # which has no mixer

_amplifier: "Any" = None  # keeps the pin that switches the speaker on


def make_output(sample_rate: int = 22050, pin: "Any" = None) -> "Any":
    """An output with play() and deinit(): on `pin`, else I2S, PICOGAME_AUDIO or the speaker."""
    if SILENT:
        import picogame_silence

        return picogame_silence.Silence()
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
    _enable_speaker()
    return Output(found)


def start_mixer(pin: "Any", sample_rate: int, **options: int) -> "tuple[Any, Any]":
    """An output and the audiomixer.Mixer that it is playing."""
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


def _first_pin(*names: "str | None") -> "Any":
    for name in names:
        pin = picogame_settings.pin(name)
        if pin is not None:
            return pin
    return None


def _i2s(sample_rate: int) -> "Any":
    pins = _first_pin("I2S_BCLK"), _first_pin("I2S_WS", "I2S_LRCLK"), _first_pin("I2S_DIN")
    if None in pins:
        return None
    try:
        import audiobusio
    except ImportError:
        return None
    if _first_pin("PERIPH_RESET"):
        import picogame_tlv320

        picogame_tlv320.start(sample_rate)
    return audiobusio.I2SOut(*pins)


def _enable_speaker() -> None:
    global _amplifier
    pin = _first_pin(picogame_settings.text("PICOGAME_AUDIO_ENABLE", True), "SPEAKER_ENABLE")
    if pin is not None and _amplifier is None:
        import digitalio

        _amplifier = digitalio.DigitalInOut(pin)
        _amplifier.switch_to_output(True)
