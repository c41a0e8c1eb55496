"""Ready-made sound effects, pitched for a small speaker."""

from array import array

import picogame_synth
from picogame_synth import NOISE, SQUARE, TRIANGLE, note

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Design = Callable[["Kit"], Any]
else:  # a board finds a global much sooner than a built-in
    list = list
    type = type

AVAILABLE = picogame_synth.AVAILABLE

_SLIDE = array("h", (0, 32767))


class Kit:
    """Call tick() once a frame. An important effect is not cut short by a lesser one."""

    def __init__(self, synth: "picogame_synth.Synth") -> None:
        self.synth = synth
        self.available = bool(synth is not None and synth.available)
        self._turn = 0
        if self.available and type(self) is Kit:
            self.tick = synth.tick  # type: ignore[method-assign]  # one call fewer in each frame
        self._sounds: "dict[Design, Any]" = {}
        for name, design in globals().items():  # on a board, only those that the game plays
            if self.available and name.startswith("_design_"):
                self._make(design)

    def tick(self) -> None:
        if self.available:
            self.synth.tick()

    def blip(self) -> None:
        self._play(_design_blip, 10, 0)

    def zap(self) -> None:
        self._play(_design_zap, 20, 0)

    def pew(self) -> None:
        self._play(_design_pew, 20, 0)

    def jump(self) -> None:
        self._play(_design_jump, 20, 0)

    def hit(self, rotate: bool = True) -> None:
        """A snap. Three timbres take turns, so that a volley does not sound like a machine."""
        self._play(_HITS[self._turn if rotate else 0], 20, 0)
        if rotate:
            self._turn = (self._turn + 1) % 3

    def hurt(self) -> None:
        self._play(_design_hurt, 25, 4)

    def coin(self) -> None:
        self._play(_design_coin, 30, 0)

    def boom(self) -> None:
        self._play(_design_boom, 30, 3)

    def powerup(self) -> None:
        self._play(_design_powerup, 40, 5)

    def explosion(self) -> None:
        self._play(_design_explosion, 40, 18)

    def _play(self, design: "Design", priority: int, window: int) -> None:
        if self.available:
            sound = self._sounds[design] if design in self._sounds else self._make(design)
            if type(sound) is list:
                self.synth.sfx_seq(sound, priority, window)
            else:
                self.synth.sfx(sound, priority, window)

    def _make(self, design: "Design") -> "Any":
        if design not in self._sounds:
            self._sounds[design] = design(self)
        return self._sounds[design]


def _sweep(seconds: float, scale: float, offset: float = 0) -> "Any":
    synthio = picogame_synth.synthio  # type: ignore[attr-defined]  # or what stands in for it
    return synthio.LFO(waveform=_SLIDE, rate=1 / seconds, scale=scale, offset=offset, once=True)


def _tone(midi: int, seconds: float, slide: int = 0, waveform: "Any" = SQUARE) -> "Any":
    bend = _sweep(seconds, slide / 12) if slide else None
    return note(midi, waveform, 0.002, seconds, 0.0, 0.02, 0.5, bend)


def _noise(midi: int, seconds: float, slide: int, cutoff: "Any" = None) -> "Any":
    """The noise table, played so slowly that its repetition is not heard as a pitch."""
    return note(midi, NOISE, 0.002, seconds, 0.0, 0.04, 0.8, _sweep(seconds, slide / 12), cutoff)


# Each design gives a note, a tuple of notes played together, or a list for sfx_seq().


def _design_blip(kit: Kit) -> "Any":
    return _tone(88, 0.04)


def _design_zap(kit: Kit) -> "Any":
    return _tone(93, 0.24, -26)


def _design_pew(kit: Kit) -> "Any":
    return _tone(98, 0.09, -14, TRIANGLE)


def _design_jump(kit: Kit) -> "Any":
    return _tone(67, 0.16, 12)


def _design_snap(kit: Kit) -> "Any":
    return _noise(19, 0.06, -7)


def _design_knock(kit: Kit) -> "Any":
    return _noise(12, 0.07, -7)


def _design_crack(kit: Kit) -> "Any":
    return _noise(26, 0.05, -7)


def _design_hurt(kit: Kit) -> "Any":
    return kit._make(_design_snap), _tone(67, 0.22, -11)


def _design_coin(kit: Kit) -> "Any":
    return [(0, _tone(83, 0.09)), (2, _tone(88, 0.22))]


def _design_boom(kit: Kit) -> "Any":
    return _noise(2, 0.3, -10, 1200)


def _design_powerup(kit: Kit) -> "Any":
    return [(2 * i, _tone(midi, 0.14)) for i, midi in enumerate((72, 76, 79, 84))]


def _design_explosion(kit: Kit) -> "Any":
    return _noise(14, 0.7, -24, _sweep(0.7, -3200, 3600))


_HITS = _design_snap, _design_knock, _design_crack
