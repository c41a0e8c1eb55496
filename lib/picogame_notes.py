"""As much of synthio as picogame_synth uses, on the engine's mixer."""

import math
import struct

import picogame_mixer
from picogame_mixer import owners

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_OCTAVE = 12 * 256
_MIDDLE_C = 261.6256
_TABLE_RATE = 88200


def midi_to_hz(midi: float) -> float:
    return 440 * math.pow(2, (midi - 69) / 12)


class Envelope:
    def __init__(
        self, *, attack_time: float, decay_time: float, sustain_level: float, release_time: float
    ) -> None:
        self.attack_time, self.decay_time = attack_time, decay_time
        self.sustain_level, self.release_time = sustain_level, release_time


class LFO:
    """A straight waveform is played as a slide, and any other as a sine."""

    def __init__(
        self, waveform: "Any", rate: float, scale: float, offset: float = 0, once: bool = False
    ) -> None:
        self.waveform, self.rate, self.once = waveform, rate, once
        self.scale, self.offset = scale, offset


class FilterMode:
    LOW_PASS = 0


class Biquad:
    def __init__(self, mode: int, frequency: "Any") -> None:
        self.frequency = frequency


class _Key:
    """A Note as the engine wants it. It is worked out at each change, to make a press quick."""

    synthesizer: "Any" = None
    tone, pitch, loudness = b"", 0, 0.0

    def follow(self, note: "Any", changed: str) -> None:
        self.note = note
        if changed != "amplitude":
            table = note.waveform
            ratio = note.frequency * (1 / _MIDDLE_C if table is None else len(table) / _TABLE_RATE)
            octaves = math.log(max(ratio, 1e-4)) / 0.693147 + _shape(note.bend)[0]
            self.pitch = round(_OCTAVE * octaves)
        if changed != "frequency":
            start, slide, swing = _shape(note.amplitude)
            self.loudness = 128 * min(max(abs(start), abs(start + slide)) + abs(swing), 1)
        if changed not in ("amplitude", "frequency"):
            self.tone = _tone(note.envelope, note.bend, note.filter)
        self.steer()

    def steer(self) -> None:
        if self in owners:
            volume = int(self.loudness * self.synthesizer.level)
            picogame_mixer.output.mixer.steer(owners.index(self), self.pitch, volume)


class Note:
    """A new frequency, amplitude or bend is heard at once, and the rest from the next press."""

    key: "Any" = None

    def __init__(
        self,
        frequency: float,
        waveform: "Any" = None,
        envelope: "Any" = None,
        amplitude: "Any" = 1.0,
        bend: "Any" = 0.0,
        filter: "Any" = None,
    ) -> None:
        self.frequency, self.waveform, self.envelope = frequency, waveform, envelope
        self.amplitude, self.bend, self.filter = amplitude, bend, filter
        self.key = _Key()

    def __setattr__(self, name: str, value: "Any") -> None:
        object.__setattr__(self, name, value)
        if self.key:
            self.key.follow(self, name)


class Synthesizer:
    def __init__(self, **unused: int) -> None:
        self.level = 0.0
        self._numbered: "dict[int, Note]" = {}

    @property
    def pressed(self) -> "tuple[Note, ...]":
        return tuple(key.note for key in owners if getattr(key, "synthesizer", None) is self)

    def press(self, notes: "Any") -> None:
        for note in self._each(notes):
            key = note.key
            picogame_mixer.release(key)
            key.synthesizer = self
            voice, volume = picogame_mixer.claim(key), int(key.loudness * self.level)
            mixer = picogame_mixer.output.mixer
            mixer.play(voice, key.tone, key.pitch, volume, True, note.waveform, _TABLE_RATE)

    def release(self, notes: "Any") -> None:
        for note in self._each(notes):
            picogame_mixer.release(note.key)

    def set_level(self, level: float) -> None:
        self.level = level
        for note in self.pressed:
            note.key.steer()

    def _each(self, notes: "Any") -> "Any":
        if isinstance(notes, Note):
            return (notes,)
        if isinstance(notes, int):
            if notes not in self._numbered:
                self._numbered[notes] = Note(midi_to_hz(notes))
            return (self._numbered[notes],)
        return [self._each(note)[0] for note in notes]


class MidiTrack:
    """The note-on and note-off events as a song, whose layout is in picogame/sound.h."""

    def __init__(
        self, events: bytes, tempo: int, sample_rate: int, waveform: "Any", envelope: "Any"
    ) -> None:
        rate, higher = 0 if waveform is None else int(_MIDDLE_C * len(waveform)), 0
        while rate > 96000:
            rate, higher = rate // 2, higher + 12
        self.table = waveform, rate
        song = bytearray(b"\1\1" + _tone(envelope, 0, None) + b"\x80\x7f\xfe")
        song += _number(round(1000000 / tempo))
        started: "dict[int, tuple[int, int]]" = {}
        at = now = wait = 0
        while at < len(events):
            wait = wait << 7 | events[at] & 0x7F
            at += 1
            if events[at - 1] & 0x80:
                continue
            if wait:
                song += b"\xfd" + _number(wait)
            now, wait = now + wait, 0
            kind, key = events[at] >> 4, events[at + 1]
            at += 2 if kind == 12 else 3
            if kind in (8, 9) and key in started:
                place, start = started.pop(key)
                song[place : place + 3] = _number(now - start)
            if kind == 9:
                started[key] = len(song) + 1, now
                song += bytes((min(key + higher, 127),)) + _number(0)
        self.SONG = lambda: song


def _number(value: int) -> bytes:
    return bytes((value >> 14 & 0x7F | 0x80, value >> 7 & 0x7F | 0x80, value & 0x7F))


def _shape(control: "Any") -> "tuple[float, float, float]":
    """Where a number or an LFO starts, how far it slides, and how far it swings."""
    if not isinstance(control, LFO):
        return control or 0, 0, 0
    table, scale = control.waveform, control.scale / 32768
    first, last = table[0], table[-1]
    if len(table) == 2 or 4 * abs(first + last - 2 * table[len(table) // 2]) < abs(last - first):
        return control.offset + scale * first, scale * (last - first), 0
    return control.offset, 0, scale * 28000


def _within(value: float, low: int, high: int) -> int:
    return max(min(round(value), high), low)


def _tone(envelope: "Any", bend: "Any", low_pass: "Any") -> bytes:
    """A pg_tone."""
    tone = [0] * 10
    if low_pass:
        start, slide, _ = _shape(low_pass.frequency)
        tone[1] = _within(256 * math.exp(-max(start + slide / 2, 0) * 2 * math.pi / 22050), 0, 255)
    if envelope:
        tone[3] = _within(255 * envelope.sustain_level, 0, 255)
        tone[4] = _within(1000 * envelope.attack_time, 0, 65535)
        tone[5] = _within(1000 * envelope.decay_time, 1, 65535)
        tone[6] = _within(1000 * envelope.release_time, 0, 65535)
    if isinstance(bend, LFO):
        _, slide, swing = _shape(bend)
        tone[2] = not bend.once
        tone[7] = _within(1000 / (bend.rate or 0.001), 0, 65535)
        tone[8] = _within(_OCTAVE * slide, -32768, 32767)
        tone[9] = _within(_OCTAVE * swing, -32768, 32767)
    return struct.pack("<4B4H2h", *tone)
