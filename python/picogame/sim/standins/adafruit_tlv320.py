"""Adafruit's driver for the Fruit Jam's converter. The simulator plays all outlets alike."""


class TLV320DAC3100:
    headphone_output = speaker_output = False
    dac_volume = headphone_volume = speaker_volume = 0.0
    sample_rate = 44100

    def __init__(self, i2c: object, address: int = 0x18) -> None:
        pass

    def configure_clocks(
        self, sample_rate: int = 44100, bit_depth: int = 16, mclk_freq: int | None = None
    ) -> None:
        self.sample_rate = sample_rate
