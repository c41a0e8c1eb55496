"""Finds the board's sound output."""

import picogame_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_amplifier: "Any" = None  # keeps the pin that switches the speaker on


def make_output(sample_rate: int = 22050, pin: "Any" = None) -> "Any":
    """An output with play() and deinit(): on `pin`, else I2S, PICOGAME_AUDIO or the speaker."""
    if pin is None:
        output = _i2s(sample_rate)
        if output is not None:
            return output
        pin = picogame_settings.text("PICOGAME_AUDIO")
    found = _first_pin("AUDIO", "SPEAKER", "BUZZER") if pin is None else picogame_settings.pin(pin)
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
    import audiomixer

    output = make_output(sample_rate, pin)
    try:
        mixer = audiomixer.Mixer(sample_rate=sample_rate, **options)
        output.play(mixer)
    except Exception:
        output.deinit()
        raise
    return output, mixer


def _first_pin(*names: str) -> "Any":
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
        import board

        if hasattr(board, "PERIPH_RESET"):  # the Fruit Jam's converter is silent until set up
            import adafruit_tlv320

            converter = adafruit_tlv320.TLV320DAC3100(board.I2C())
            converter.configure_clocks(sample_rate=sample_rate, bit_depth=16)
            converter.headphone_output = True
    except ImportError:
        return None
    return audiobusio.I2SOut(*pins)


def _enable_speaker() -> None:
    global _amplifier
    pin = _first_pin("SPEAKER_ENABLE")
    if pin is not None and _amplifier is None:
        import digitalio

        _amplifier = digitalio.DigitalInOut(pin)
        _amplifier.switch_to_output(True)
