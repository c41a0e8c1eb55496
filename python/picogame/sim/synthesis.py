"""The sound of `synthio`. Envelopes, LFOs and filters move once a block, as on the board."""

import math
from array import array
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum
from typing import Any, NamedTuple

from picogame.sim.speaker import Wave, added, clipped

FilterMode = Enum("FilterMode", "LOW_PASS HIGH_PASS BAND_PASS NOTCH")
_Stage = Enum("_Stage", "ATTACK DECAY RELEASE")

_SQUARE = array("h", (-32768, 32767))
_TRIANGLE = array("h", (0, 32767, 0, -32767))
_KNEE = 28000 / 32768  # louder sums are compressed


def midi_to_hz(midi_note: float) -> float:
    return 440 * math.pow(2, (midi_note - 69) / 12)


def _check_waveform(waveform: Any) -> None:
    if waveform is not None and (memoryview(waveform).format != "h" or len(waveform) < 2):
        raise ValueError("waveform must be array of type 'h', with at least 2 samples")


@dataclass(frozen=True, kw_only=True)
class Envelope:
    attack_time: float = 0.1
    decay_time: float = 0.05
    release_time: float = 0.2
    attack_level: float = 1.0
    sustain_level: float = 0.8

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not 0 <= value <= (1 if name.endswith("level") else math.inf):
                raise ValueError(f"{name} is out of range")


_INSTANT = Envelope(attack_time=0, decay_time=0, release_time=0, sustain_level=1)


class _Block(NamedTuple):
    """One step of the controls. An LFO that several notes share moves once in each."""

    seconds: float

    def read(self, control: "float | LFO | None") -> float:
        return control._step(self) if isinstance(control, LFO) else control or 0.0


@dataclass(eq=False)
class LFO:
    waveform: Any = None
    _: KW_ONLY
    rate: "float | LFO" = 1.0
    scale: "float | LFO" = 1.0
    offset: "float | LFO" = 0.0
    phase_offset: "float | LFO" = 0.0
    once: bool = False
    interpolate: bool = True
    phase: float = field(default=0.0, init=False)
    value: float = field(default=0.0, init=False)
    _block: _Block | None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        _check_waveform(self.waveform)

    def retrigger(self) -> None:
        self.phase = 0.0

    def _step(self, block: _Block) -> float:
        if block is not self._block:
            self._block = block
            table = _TRIANGLE if self.waveform is None else self.waveform
            shift = block.read(self.phase_offset)
            phase = self.phase + block.read(self.rate) * block.seconds + shift
            phase = min(max(phase, 0.0), 1.0) if self.once else phase % 1
            self.phase = phase - shift
            part, index = math.modf(phase * (len(table) - self.once))
            here, following = table[int(index) % len(table)], table[int(index + 1) % len(table)]
            level = here + (following - here) * part * self.interpolate
            self.value = level / 32768 * block.read(self.scale) + block.read(self.offset)
        return self.value


@dataclass(eq=False)
class Biquad:
    mode: FilterMode
    frequency: float | LFO
    Q: float | LFO = math.sqrt(0.5)

    def _coefficients(self, block: _Block, sample_rate: int) -> list[float]:
        """b0, b1, b2, a1, a2 of the usual two-pole designs."""
        angle = math.tau * min(max(block.read(self.frequency) / sample_rate, 0.0), 0.499)
        cos, alpha = math.cos(angle), math.sin(angle) / (2 * max(block.read(self.Q), 0.01))
        zeros = {
            FilterMode.LOW_PASS: ((1 - cos) / 2, 1 - cos, (1 - cos) / 2),
            FilterMode.HIGH_PASS: ((1 + cos) / 2, -1 - cos, (1 + cos) / 2),
            FilterMode.BAND_PASS: (alpha, 0.0, -alpha),
            FilterMode.NOTCH: (1.0, -2 * cos, 1.0),
        }[self.mode]
        return [each / (1 + alpha) for each in (*zeros, -2 * cos, 1 - alpha)]


@dataclass(eq=False)
class Note:
    frequency: float
    _: KW_ONLY
    panning: float | LFO = 0.0  # the speaker is mono
    waveform: Any = None
    envelope: Envelope | None = None
    amplitude: float | LFO = 1.0
    bend: float | LFO | None = 0.0
    filter: Biquad | None = None

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in self.__dataclass_fields__:
            raise AttributeError(f"can't set attribute '{name}'")
        if name == "frequency" and not 0 <= value <= 32767:
            raise ValueError("frequency must be 0-32767")
        if name == "waveform":
            _check_waveform(value)
        super().__setattr__(name, value)


class _Voice:
    def __init__(self, note: Note) -> None:
        self.note = note
        self.stage = _Stage.ATTACK
        self.level = 0.0
        self._phase = 0.0
        self._filter_state = 0.0, 0.0

    def follow(self, envelope: Envelope, seconds: float) -> None:
        """Move one block along the envelope. The ramps are linear."""
        peak = envelope.attack_level
        sustain = peak * envelope.sustain_level
        goal, span, duration = {
            _Stage.ATTACK: (peak, peak, envelope.attack_time),
            _Stage.DECAY: (sustain, peak - sustain, envelope.decay_time),
            _Stage.RELEASE: (0.0, sustain or peak, envelope.release_time),
        }[self.stage]
        step = span * seconds / duration if duration else 1.0
        if self.stage is _Stage.ATTACK:
            self.level = min(self.level + step, goal)
            if self.level == goal:
                self.stage = _Stage.DECAY
        else:
            self.level = max(self.level - step, goal)

    def render(self, count: int, block: _Block, sample_rate: int, waveform: Any) -> Wave:
        note = self.note
        step = note.frequency * 2 ** min(max(block.read(note.bend), -12), 12) / sample_rate
        if step > 0.5:  # the board drops a note above half its sample rate
            return [0.0] * count
        table = waveform if note.waveform is None else note.waveform
        start, size = self._phase, len(table)
        self._phase = (start + step * count) % 1
        wave = [table[int((start + step * n) % 1 * size)] for n in range(1, count + 1)]
        if note.filter is not None:
            wave = self._filtered(wave, note.filter._coefficients(block, sample_rate))
        gain = self.level * min(max(block.read(note.amplitude), -1), 1) / 2 / 32768
        return [x * gain for x in wave]

    def _filtered(self, wave: Wave, coefficients: list[float]) -> Wave:
        b0, b1, b2, a1, a2 = coefficients
        first, second = self._filter_state
        filtered = []
        for x in wave:
            y = b0 * x + first
            first, second = b1 * x - a1 * y + second, b2 * x - a2 * y
            filtered.append(y)
        self._filter_state = first, second
        return filtered


class Voices:
    """The notes that a synthesizer is sounding."""

    LIMIT = 24

    def __init__(self, sample_rate: int, waveform: Any) -> None:
        _check_waveform(waveform)
        self._sample_rate = sample_rate
        self._waveform = _SQUARE if waveform is None else waveform
        self._voices: dict[Note | int, _Voice] = {}

    def pressed(self) -> tuple[Note | int, ...]:
        return tuple(key for key, voice in self._voices.items() if voice.stage != _Stage.RELEASE)

    def info(self, note: Note | int) -> tuple[object, float]:
        voice = self._voices.get(note)
        return (voice.stage, voice.level) if voice else (None, 0.0)

    def work(self) -> list[str]:
        notes = [voice.note for voice in self._voices.values()]
        filtered = ["filtered sample" for note in notes if note.filter]
        return ["synthesized sample", *["note's sample"] * len(notes), *filtered]

    def press(self, note: Note | int) -> None:
        if note in self._voices:
            self._voices[note].stage = _Stage.ATTACK
            return
        if len(self._voices) == self.LIMIT:
            fading = [key for key, voice in self._voices.items() if voice.stage is _Stage.RELEASE]
            if not fading:
                return
            del self._voices[min(fading, key=lambda key: self._voices[key].level)]
        self._voices[note] = _Voice(note if isinstance(note, Note) else Note(midi_to_hz(note)))

    def release(self, note: Note | int) -> None:
        if note in self._voices:
            self._voices[note].stage = _Stage.RELEASE

    def render(self, count: int, envelope: Envelope | None) -> Wave:
        block = _Block(count / self._sample_rate)
        waves = []
        for key, voice in list(self._voices.items()):
            voice.follow(voice.note.envelope or envelope or _INSTANT, block.seconds)
            if voice.level:
                waves.append(voice.render(count, block, self._sample_rate, self._waveform))
            else:
                del self._voices[key]
        total = added(waves, count)
        plain, ratio = clipped(total, -_KNEE, _KNEE), (1 - _KNEE) / (self.LIMIT - _KNEE)
        if plain is total:
            return total
        return [x + (loud - x) * ratio for x, loud in zip(plain, total, strict=True)]


class MidiEvent(NamedTuple):
    delay: int  # in ticks
    kind: int
    note: int


def parse_midi(track: bytes) -> tuple[list[MidiEvent], int | None]:
    """The events, and where the track is faulty if it is.

    As on the board, running status is a fault and any meta event ends the track.
    """
    events: list[MidiEvent] = []
    at = delay = 0
    while at < len(track):
        delay = delay << 7 | track[at] & 0x7F
        at += 1
        if track[at - 1] & 0x80:
            continue
        kind = track[at] >> 4 if at < len(track) else 15
        if kind == 15:
            return [*events, MidiEvent(delay, kind, 0)], None
        size = 1 if kind in (12, 13) else 2
        data = track[at + 1 : at + 1 + size]
        if kind < 8 or len(data) < size or max(data) > 127:
            return events, at
        events.append(MidiEvent(delay, kind, data[0]))
        at, delay = at + 1 + size, 0
    return events, None
