"""A song for CircuitPython, where a synthio.MidiTrack has one wave, envelope and loudness."""

import math
import random
import struct
from collections import Counter
from statistics import fmean
from typing import NamedTuple

from picogame.art.song import Clock, Note, Song, Tone, Wave, number_bytes

# CircuitPython's mixer drops an odd sample, and the tracks would drift apart. So times are even
# numbers of these ticks, which are whole samples at 11,025 Hz and its multiples.
TICKS_A_SECOND = 525
MOST_TRACKS = 4

_LONGEST_WAIT = 380  # synthio keeps the samples of one in 16 bits
_OFF, _ON, _NOTHING, _END = 0x80, 0x90, b"\xc0\0", b"\xff\x2f\0"
_PEAK = 32767
_MELLOW = Wave.TRIANGLE, Wave.SINE
_NOISE_OCTAVES = 3  # the mixer's noise has 32 values a cycle, and the table 256


class Track(NamedTuple):
    tone: Tone
    level: float
    intro: bytes  # MIDI events up to the loop's start, or none
    body: bytes


def waveform(wave: Wave) -> bytes:
    chance = random.Random(1)
    shapes: dict[Wave, list[float]] = {
        Wave.SQUARE: [1, -1],
        Wave.PULSE: [1, -1 / 3, -1 / 3, -1 / 3],
        Wave.TRIANGLE: [abs(i - 32) / 16 - 1 for i in range(64)],
        Wave.SAW: [i / 31.5 - 1 for i in range(64)],
        Wave.SINE: [math.sin(i * math.tau / 64) for i in range(64)],
        Wave.NOISE: sorted((i / 127.5 - 1 for i in range(256)), key=lambda _: chance.random()),
    }
    values = shapes[wave]
    return struct.pack(f"<{len(values)}h", *(round(_PEAK * value) for value in values))


def tracks(song: Song, most: int) -> list[Track]:
    """Noises share a track. The instruments that are heard longest get the others."""
    notes = [note for note in song.notes if note.volume and note.start < song.length]
    clock = Clock(song.tempos)
    homes = _homes(notes, most)
    parts: dict[Tone, list[Note]] = {}
    for note in notes:
        if note.tone in homes:
            parts.setdefault(homes[note.tone], []).append(note)
    return [
        Track(
            tone,
            fmean(note.volume for note in part) / 128,
            _events(part, clock, 0, song.loop) if song.loop else b"",
            _events(part, clock, song.loop, song.length),
        )
        for tone, part in parts.items()
    ]


def _is_drum(tone: Tone) -> bool:
    return not tone.sustain and 0 < tone.decay_ms == tone.release_ms


def _homes(notes: list[Note], most: int) -> dict[Tone, Tone]:
    """The tone of the track that plays each. A single track has no place for noise beside notes."""
    heard: Counter[Tone] = Counter()
    for note in notes:
        heard[note.tone] += 0 if _is_drum(note.tone) else note.length
    noises = [tone for tone, _ in heard.most_common() if tone.wave is Wave.NOISE]
    pitched = [tone for tone, _ in heard.most_common() if tone.wave is not Wave.NOISE]
    homes = {}
    if noises and (most > 1 or not pitched):
        longest = max(tone.decay_ms for tone in noises)
        drums = Tone(Wave.NOISE, sustain=0, attack_ms=0, decay_ms=longest, release_ms=30)
        homes = dict.fromkeys(noises, drums if _is_drum(noises[0]) else noises[0])
    kept = pitched[: most - bool(homes)]
    kept = [tone for tone in kept if not _is_drum(tone)] or kept  # a drum is not worth a track
    return homes | {tone: tone if tone in kept else _nearest(kept, tone) for tone in pitched}


def _nearest(tones: list[Tone], to: Tone) -> Tone:
    def distance(tone: Tone) -> tuple[bool, bool, int]:
        mellow = (tone.wave in _MELLOW) != (to.wave in _MELLOW)
        return mellow, tone.wave != to.wave, abs(tone.sustain - to.sustain)

    return min(tones, key=distance)


def _key(note: Note) -> int:
    """A track cannot slide, so the note stays where most of it is heard."""
    key = note.key + round(note.tone.slide / 256 / 3)
    return min(max(key - 12 * _NOISE_OCTAVES * (note.tone.wave is Wave.NOISE), 0), 127)


def _is_held_at(note: Note, tick: int) -> bool:
    return note.start < tick < note.start + note.length and not _is_drum(note.tone)


def _events(notes: list[Note], clock: Clock, start: int, end: int) -> bytes:
    def time(tick: int) -> int:
        microseconds = clock.microseconds(min(max(tick, start), end)) - clock.microseconds(start)
        return 2 * round(microseconds * TICKS_A_SECOND / 2e6)

    changes = []
    for note in notes:
        if start <= note.start < end or _is_held_at(note, start):
            on, off = time(note.start), time(note.start + note.length)
            if _is_drum(note.tone):
                off = on + 2 * round(note.tone.decay_ms * TICKS_A_SECOND / 4000)  # half of it
            changes += [(on, _ON, _key(note)), (max(off, on + 2), _OFF, _key(note))]
    length = max(time(end), 2)
    holding: Counter[int] = Counter()
    timed = []
    for at, kind, key in sorted(changes):
        holding[key] += 1 if kind == _ON else -1
        if kind == _ON or not holding[key]:
            timed.append((min(at, length), bytes([kind, key, 127])))
    events, now = bytearray(), 0
    for at, event in [*timed, (length, _END)]:
        waits, rest = divmod(at - now, _LONGEST_WAIT)
        events += (number_bytes(_LONGEST_WAIT) + _NOTHING) * waits + number_bytes(rest) + event
        now = at
    return bytes(events)
