"""As much of audiomixer and audiocore as our libraries use, on the engine's mixer."""

import time

import picogame_pwm
import picogame_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SONG = 8  # the engine's voice for a song; those below it are for effects
_PLAIN = bytes(16)  # a tone without an envelope

output: "Any" = None  # which all Mixers share
_pin = None
owners: "list[Any]" = [None] * (SONG + 1)  # of each of the engine's voices
_order = list(range(SONG))  # the first is the first to give way


def claim(owner: object) -> int:
    """One of the engine's voices for effects."""
    output.start()
    playing = output.mixer.playing
    voice = _order[0]
    for each in _order:
        if not playing >> each & 1:
            voice = each
            break
    _order.remove(voice)
    _order.append(voice)
    owners[voice] = owner
    return voice


def release(owner: object) -> None:
    if owner in owners:
        voice = owners.index(owner)
        owners[voice] = None
        output.mixer.release(voice)
        if voice != SONG:
            _order.remove(voice)
            _order.insert(0, voice)


class RawSample:
    """With the names that a sound's asset module has."""

    def __init__(self, samples: "Any", sample_rate: int, bits: int = 16) -> None:
        self.SAMPLES, self.RATE, self.BITS = samples, sample_rate, bits


class Voice:
    def __init__(self) -> None:
        self._level = 1.0
        self._synthesizer: "Any" = None

    def play(self, sound: "Any", *, loop: bool = False) -> None:
        self.stop()
        volume = int(256 * self._level)
        if hasattr(sound, "SONG"):
            output.start()
            owners[SONG] = self
            output.mixer.steer(SONG, 0, volume)
            output.mixer.play(SONG, sound.SONG(), 0, 0, loop, *getattr(sound, "table", ()))
        elif hasattr(sound, "SAMPLES"):
            voice = claim(self)
            output.mixer.play(voice, _PLAIN, 0, volume, loop, sound.SAMPLES, sound.RATE, sound.BITS)
        elif hasattr(sound, "press"):
            self._synthesizer = sound
            sound.set_level(self._level)
        else:
            raise TypeError("a %s cannot be played" % type(sound).__name__)

    def stop(self) -> None:
        release(self)
        if self._synthesizer:
            self._synthesizer.release(self._synthesizer.pressed)
            self._synthesizer = None

    @property
    def playing(self) -> bool:
        return self in owners and bool(output.mixer.playing >> owners.index(self) & 1)

    @property
    def level(self) -> float:
        return self._level

    @level.setter
    def level(self, level: float) -> None:
        self._level = level = max(min(level, 1.0), 0.0)
        if self._synthesizer:
            self._synthesizer.set_level(level)
        elif self in owners:
            output.mixer.steer(owners.index(self), 0, int(256 * level))


class Mixer:
    """It is its own output."""

    def __init__(self, pin: "Any", voice_count: int = 1) -> None:
        global output, _pin
        if pin is None:
            pin = picogame_settings.text("PICOGAME_AUDIO", True)
        pin = picogame_settings.pin(pin)
        if pin is None:
            raise RuntimeError("no audio pin: name one of this board's in PICOGAME_AUDIO")
        if pin != _pin:
            if output:
                output.stop()
            output, _pin = picogame_pwm.Output(pin), pin
        output.start()
        self.voice = tuple(Voice() for _ in range(voice_count))

    @property
    def playing(self) -> bool:
        return any(voice.playing for voice in self.voice)

    def play(self, sound: "Any", *, voice: int = 0, loop: bool = False) -> None:
        self.voice[voice].play(sound, loop=loop)

    def stop_voice(self, voice: int = 0) -> None:
        self.voice[voice].stop()

    def stop(self) -> None:
        for voice in self.voice:
            voice.stop()

    def deinit(self) -> None:
        self.stop()
        if not any(owners):
            time.sleep(0.15)  # for the last notes to fade, and the pin to come to rest
            output.stop()
