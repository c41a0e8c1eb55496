"""For picogame_mixer: the engine's mixer on a pin of an RP2040 or RP2350, under MicroPython."""

import machine
import picogame as pg
import picogame_settings
import rp2

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

if not hasattr(pg, "Mixer"):
    raise ImportError("this build of picogame has no sound")


class Output:
    """The mixer closes it when the program ends. start() opens it, unless it is open."""

    def __init__(self, pin: "Any") -> None:
        self._pin = pin
        self.mixer: "Any" = pg.Mixer()

    def start(self) -> None:
        mixer = self.mixer
        if not mixer.is_open:
            number = 0
            while machine.Pin(number) is not self._pin:
                number += 1
            channels = rp2.DMA(), rp2.DMA()
            for channel in channels:
                channel.irq(mixer.refill, True)  # a hard one, so that nothing holds it up
            mixer.open(number, machine.freq(), *channels)
            machine.PWM(self._pin)
            switch = picogame_settings.pin(picogame_settings.text("PICOGAME_AUDIO_ENABLE", True))
            if switch is not None:
                switch.init(switch.OUT, value=1)

    def stop(self) -> None:
        self.mixer.__del__()
