"""A song as notes in time, and its bytes for the mixer, which picogame/sound.h lays out."""

import struct
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, field
from enum import IntEnum
from itertools import accumulate, pairwise
from typing import NamedTuple

FORMAT = 1
VOICES = 8  # when more notes sound at once, the quietest gives way
MOST_TONES = 125
LONGEST_SECONDS = 1800

_TONE, _WAIT, _TEMPO, _LOOP = 0x80, 0xFD, 0xFE, 0xFF
_LARGEST_NUMBER = (1 << 28) - 1


class Wave(IntEnum):
    SQUARE = 0
    PULSE = 1
    TRIANGLE = 2
    SAW = 3
    SINE = 4
    NOISE = 5


@dataclass(frozen=True)
class Tone:
    """A pg_tone. `slide` and `wobble` are in 1/256 of a semitone."""

    wave: Wave = Wave.SQUARE
    muffle: int = 0
    repeats: bool = False
    sustain: int = 150
    attack_ms: int = 5
    decay_ms: int = 200
    release_ms: int = 60
    bend_ms: int = 0
    slide: int = 0
    wobble: int = 0

    def __bytes__(self) -> bytes:
        return struct.pack("<4B4H2h", *astuple(self))


def _drum(wave: Wave, ms: int, fall: int = 0) -> Tone:
    """It sounds alike however long its note is."""
    return Tone(
        wave, sustain=0, attack_ms=0, decay_ms=ms, release_ms=ms, bend_ms=ms, slide=-256 * fall
    )


# Each with the key to play it at.
DRUMS = {
    "kick": (_drum(Wave.TRIANGLE, 110, 24), 55),
    "tom": (_drum(Wave.TRIANGLE, 180, 9), 62),
    "snare": (_drum(Wave.NOISE, 130), 57),
    "hat": (_drum(Wave.NOISE, 35), 76),
    "crash": (_drum(Wave.NOISE, 450), 72),
}


class Note(NamedTuple):
    start: int  # in ticks
    length: int
    key: int  # as in MIDI
    tone: Tone
    volume: int = 80  # 0 to 127


@dataclass(frozen=True)
class Song:
    notes: Sequence[Note]
    length: int  # in ticks
    tempos: Mapping[int, float] = field(default_factory=dict)  # from this tick on: seconds a tick
    loop: int = 0  # the tick that a looping song returns to

    def __bytes__(self) -> bytes:
        """Raises ValueError for what the format cannot hold."""
        tones = list(dict.fromkeys(note.tone for note in self.notes))
        if len(tones) > MOST_TONES:
            raise ValueError(f"a song has at most {MOST_TONES} instruments, not {len(tones)}")
        events = b"".join(
            bytes([kind]) + number_bytes(value) for kind, value in self._events(tones)
        )
        return bytes([FORMAT, len(tones)]) + b"".join(map(bytes, tones)) + events

    def _events(self, tones: list[Tone]) -> Iterator[tuple[int, int]]:
        clock = Clock(self.tempos)
        if clock.microseconds(self.length) > LONGEST_SECONDS * 1e6:
            raise ValueError(f"a song lasts at most {LONGEST_SECONDS // 60} minutes")
        starting: dict[int, list[Note]] = {}
        for note in self.notes:
            starting.setdefault(note.start, []).append(note)
        ticks = {0, self.loop, *starting, *self.tempos}
        tempo, instrument = 0, None
        for now, then in pairwise([*sorted(t for t in ticks if t < self.length), self.length]):
            if now == self.loop and now:
                yield _LOOP, 0
                tempo, instrument = 0, None  # the song's end may leave others
            if tempo != clock.tick(now):
                tempo = clock.tick(now)
                yield _TEMPO, tempo
            for note in starting.get(now, ()):
                if instrument != (note.tone, note.volume):
                    instrument = note.tone, note.volume
                    yield _TONE + tones.index(note.tone), note.volume
                # The player times a note by the tempo at its start.
                end = clock.microseconds(min(now + note.length, self.length))
                yield note.key, round((end - clock.microseconds(now)) / tempo)
            yield _WAIT, then - now


class Clock:
    """Turns ticks into time."""

    def __init__(self, tempos: Mapping[int, float]) -> None:
        self._starts = sorted({0, *tempos})
        self._ticks = [max(round(tempos.get(start, 0.25) * 1e6), 1) for start in self._starts]
        spans = zip(pairwise(self._starts), self._ticks, strict=False)
        self._times = [0, *accumulate((end - start) * tick for (start, end), tick in spans)]

    def tick(self, at: int) -> int:
        return self._ticks[bisect_right(self._starts, at) - 1]

    def microseconds(self, at: int) -> int:
        part = bisect_right(self._starts, at) - 1
        return self._times[part] + (at - self._starts[part]) * self._ticks[part]


def number_bytes(value: int) -> bytes:
    if value > _LARGEST_NUMBER:
        raise ValueError("a song's ticks are too short or too long")
    higher = [value >> shift & 0x7F | 0x80 for shift in (21, 14, 7) if value >> shift]
    return bytes([*higher, value & 0x7F])
