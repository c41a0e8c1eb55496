"""`audiobusio`."""

from picogame.sim.audio_out import AudioOut
from picogame.sim.pins import Pin


class I2SOut(AudioOut):
    def __init__(
        self,
        bit_clock: Pin,
        word_select: Pin,
        data: Pin,
        *,
        main_clock: Pin | None = None,
        left_justified: bool = False,
    ) -> None:
        super().__init__(data)
