"""Ready-made sound effects, pitched for a small speaker."""

from array import array

import picogame_synth
from picogame_synth import NOISE, SQUARE, TRIANGLE, note, pitch_bend

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

AVAILABLE = picogame_synth.AVAILABLE

_SLIDE = array("h", (0, 32767))


class Kit:
    """Call tick() once a frame. An important effect is not cut short by a lesser one."""

    def __init__(self, synth: "picogame_synth.Synth") -> None:
        self.synth = synth
        self.available = bool(synth is not None and synth.available)
        self._turn = 0
        self._sounds: "dict[str, Any]" = _design() if self.available else {}

    def tick(self) -> None:
        if self.available:
            self.synth.tick()

    def blip(self) -> None:
        self._play("blip", 10, 0)

    def zap(self) -> None:
        self._play("zap", 20, 0)

    def pew(self) -> None:
        self._play("pew", 20, 0)

    def jump(self) -> None:
        self._play("jump", 20, 0)

    def hit(self, rotate: bool = True) -> None:
        """A snap. Three timbres take turns, so that a volley does not sound like a machine."""
        self._play(("hit", "knock", "crack")[self._turn if rotate else 0], 20, 0)
        if rotate:
            self._turn = (self._turn + 1) % 3

    def hurt(self) -> None:
        self._play("hurt", 25, 4)

    def coin(self) -> None:
        self._play("coin", 30, 0)

    def boom(self) -> None:
        self._play("boom", 30, 3)

    def powerup(self) -> None:
        self._play("powerup", 40, 5)

    def explosion(self) -> None:
        self._play("explosion", 40, 18)

    def _play(self, name: str, priority: int, window: int) -> None:
        if self.available:
            sound = self._sounds[name]
            if isinstance(sound, list):
                self.synth.sfx_seq(sound, priority, window)
            else:
                self.synth.sfx(sound, priority, window)


def _tone(midi: int, seconds: float, slide: int = 0, waveform: "Any" = SQUARE) -> "Any":
    bend = pitch_bend(slide, seconds * 1000, _SLIDE) if slide else None
    return note(midi, waveform, 0.002, seconds, 0.0, 0.02, 0.5, bend)


def _noise(midi: int, seconds: float, slide: int, cutoff: "Any" = None) -> "Any":
    """The noise table, played so slowly that its repetition is not heard as a pitch."""
    bend = pitch_bend(slide, seconds * 1000, _SLIDE)
    return note(midi, NOISE, 0.002, seconds, 0.0, 0.04, 0.8, bend, cutoff)


def _design() -> "dict[str, Any]":
    """Each effect as a note, a tuple of notes played together, or a list for sfx_seq()."""
    import synthio

    snap = _noise(19, 0.06, -7)
    closing = synthio.LFO(waveform=_SLIDE, rate=1 / 0.7, scale=-3200, offset=3600, once=True)
    return {
        "blip": _tone(88, 0.04),
        "zap": _tone(93, 0.24, -26),
        "pew": _tone(98, 0.09, -14, TRIANGLE),
        "jump": _tone(67, 0.16, 12),
        "hit": snap,
        "knock": _noise(12, 0.07, -7),
        "crack": _noise(26, 0.05, -7),
        "hurt": (snap, _tone(67, 0.22, -11)),
        "coin": [(0, _tone(83, 0.09)), (2, _tone(88, 0.22))],
        "boom": _noise(2, 0.3, -10, 1200),
        "powerup": [(2 * i, _tone(midi, 0.14)) for i, midi in enumerate((72, 76, 79, 84))],
        "explosion": _noise(14, 0.7, -24, closing),
    }
