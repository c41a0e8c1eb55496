"""Sets up the TLV320 sound converter of the Fruit Jam, which is silent until then."""

import board
import picogame_settings

_VOLUMES = (  # in decibels; the driver's own are for sensitive earbuds
    ("dac_volume", "PICOGAME_DAC_VOLUME", -3, None),
    ("headphone_volume", "PICOGAME_HP_VOLUME", -10, "speaker"),
    ("speaker_volume", "PICOGAME_SPK_VOLUME", -10, "headphone"),
)


def start(sample_rate: int) -> None:
    try:
        import adafruit_tlv320
    except ImportError:
        raise RuntimeError("this board's sound needs the library adafruit_tlv320 in /lib")
    outlet = (picogame_settings.text("PICOGAME_AUDIO_OUT") or "headphone").lower()
    if outlet not in ("headphone", "speaker", "both"):
        raise ValueError('setting PICOGAME_AUDIO_OUT must be "headphone", "speaker" or "both"')
    converter = adafruit_tlv320.TLV320DAC3100(board.I2C())
    converter.configure_clocks(sample_rate=sample_rate, bit_depth=16)
    converter.headphone_output = outlet != "speaker"
    converter.speaker_output = outlet != "headphone"
    for member, setting, usual, unused_with in _VOLUMES:  # last, as the two lines above set them
        if outlet != unused_with:
            setattr(converter, member, _decibels(setting, usual))


def _decibels(setting: str, usual: int) -> float:
    try:
        return min(max(float(picogame_settings.text(setting) or usual), -80), 0)
    except ValueError:
        raise ValueError("setting %s must be a number of decibels, such as %d" % (setting, usual))
