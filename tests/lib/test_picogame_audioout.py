import sys
from types import SimpleNamespace

import pytest


class Converter:
    """Like adafruit_tlv320's, which turns the volume down as it switches an outlet on."""

    def configure_clocks(self, sample_rate, bit_depth):
        self.rate = sample_rate

    def __setattr__(self, name, value):
        if name.endswith("_output") and value:
            vars(self).update({"dac_volume": -20, name.replace("output", "volume"): -30})
        vars(self)[name] = value


@pytest.fixture
def fruit_jam(rig, monkeypatch):
    board, converter = rig.module("board"), Converter()
    board.I2S_BCLK, board.I2S_WS, board.I2S_DIN = board.GP26, board.GP27, board.GP28
    board.PERIPH_RESET, board.I2C = board.GP22, object
    monkeypatch.setitem(sys.modules, "audiobusio", SimpleNamespace(I2SOut=lambda *pins: "i2s"))
    driver = SimpleNamespace(TLV320DAC3100=lambda bus: converter)
    monkeypatch.setitem(sys.modules, "adafruit_tlv320", driver)
    return vars(converter)


def test_the_fruit_jam_is_heard_on_headphones_by_default(rig, fruit_jam):
    rig.audioout.make_output()
    assert (fruit_jam["headphone_output"], fruit_jam["speaker_output"]) == (True, False)
    rig.device.settings.update(PICOGAME_AUDIO_OUT="speaker", PICOGAME_SPK_VOLUME="-6.5")
    rig.audioout.make_output()
    assert (fruit_jam["headphone_output"], fruit_jam["speaker_volume"]) == (False, -6.5)
    rig.device.settings["PICOGAME_SPK_VOLUME"] = "loud"
    with pytest.raises(ValueError, match="PICOGAME_SPK_VOLUME"):
        rig.audioout.make_output()


def test_the_fruit_jam_on_both_outlets(rig, fruit_jam):
    rig.device.settings["PICOGAME_AUDIO_OUT"] = "both"
    assert rig.audioout.make_output(44100) == "i2s"
    assert fruit_jam == {
        "rate": 44100,
        "headphone_output": True,
        "speaker_output": True,
        "dac_volume": -3,
        "headphone_volume": -10,
        "speaker_volume": -10,
    }


def test_the_fruit_jams_settings(rig, fruit_jam):
    settings = rig.device.settings
    settings.update(PICOGAME_AUDIO_OUT="Headphone", PICOGAME_HP_VOLUME="-99")
    settings.update(PICOGAME_DAC_VOLUME="12")
    rig.audioout.make_output()
    assert [fruit_jam[key] for key in ("speaker_output", "headphone_volume", "dac_volume")] == [
        False,
        -80,
        0,
    ]
    settings["PICOGAME_AUDIO_OUT"] = "loud"
    with pytest.raises(ValueError, match="PICOGAME_AUDIO_OUT"):
        rig.audioout.make_output()


def test_a_missing_driver_is_named_unless_a_pin_is_set(rig, fruit_jam, monkeypatch):
    monkeypatch.setitem(sys.modules, "adafruit_tlv320", None)
    with pytest.raises(RuntimeError, match="adafruit_tlv320"):
        rig.audioout.make_output()
    rig.device.settings["PICOGAME_AUDIO"] = "GP1"
    assert type(rig.audioout.make_output()).__name__ == "PWMAudioOut"


def test_the_amplifier_is_switched_on(boot):
    rig = boot("thumby-color")
    rig.audioout.make_output()
    assert rig.device.pins.driven == {20: True}
