"""Arranges the notes of a MIDI file for a few voices of the mixer."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from math import log
from statistics import fmean

from picogame.art.errors import Warn
from picogame.art.midi_file import STEP_US, Performance, Played
from picogame.art.song import DRUMS, Note, Song, Tone, Wave

# CircuitPython spends heap and time on each tone, so the 128 programs share four.
_STRUCK = Tone(Wave.PULSE, sustain=70, attack_ms=2, decay_ms=350)
_BASS = Tone(Wave.SAW, sustain=170, attack_ms=2, release_ms=30)  # overtones, for a small speaker
_SOFT = Tone(Wave.TRIANGLE, sustain=230, attack_ms=15, release_ms=80)
_LEAD = Tone(Wave.SQUARE)
# fmt: off
_FAMILIES = (  # of eight programs each
    _STRUCK, _STRUCK, _LEAD, _STRUCK,  # pianos, bells, organs, guitars
    _BASS, _LEAD, _SOFT, _LEAD,  # basses, strings, ensembles, brass
    _LEAD, _SOFT, _LEAD, _SOFT,  # reeds, pipes, leads, pads
    _SOFT, _STRUCK, _STRUCK,  # effects, folk instruments, percussion
)
# fmt: on
_FIRST_NOISE = 120  # programs from here on are seashores, gunshots and the like
_DRUM_PROGRAMS = {115: "hat", 116: "tom", 117: "tom", 118: "tom", 119: "crash"}
# Of drums that are hit at once, the first is played. Any key that is not listed is a hat.
_DRUM_KEYS = {
    "snare": (31, 37, 38, 39, 40),
    "kick": (33, 35, 36),
    "crash": (49, 52, 55, 57),
    "tom": (41, 43, 45, 47, 48, 50, *range(60, 67), 78, 79, 86, 87),
    "hat": (),
}
_LOUDEST, _LOUDEST_CHORD = 112, 472  # a chord of more would clip
_VOLUME_STEP = 8  # a change of volume takes two bytes
_SHORTEST_CUT = 6  # steps: a note that is cut shorter would be a click


def arranged(performance: Performance, voices: int, left_out: Warn) -> Song:
    heard = [note for note in performance.notes if note.loudness]
    if any((note.program or 0) >= _FIRST_NOISE for note in heard):
        left_out("General MIDI's sound effects")
    hits = [note for note in heard if _drum(note)]
    tuned = [n for n in heard if not _drum(n) and (n.program or 0) < _FIRST_NOISE]
    tuned = [note for note in tuned if note.end > note.start]
    drum_voices = int(bool(hits) and (voices > 2 or not tuned))
    kept = _reduced(tuned, voices - drum_voices)
    beats = _one_at_a_time(hits) if drum_voices else []
    pitches = len({(note.start, note.key) for note in tuned})
    if len(kept) < pitches:
        left_out(f"{pitches - len(kept)} of {pitches} notes, to fit --voices {voices}")
    if len(beats) < len(hits):
        left_out(f"{len(hits) - len(beats)} of {len(hits)} drum hits, which found no voice")
    played = sorted(kept + beats, key=lambda note: note.start)
    gain = _gain(played)
    notes = [_note(note, gain) for note in played]
    length = max(performance.length, *(note.start + 1 for note in notes), 1)
    return Song(notes, length, {0: STEP_US / 1e6}, performance.loop % length)


def _drum(note: Played) -> str | None:
    if note.program is not None:
        return _DRUM_PROGRAMS.get(note.program)
    return next((name for name, keys in _DRUM_KEYS.items() if note.key in keys), "hat")


def _one_at_a_time(hits: Iterable[Played]) -> list[Played]:
    order: list[str | None] = list(_DRUM_KEYS)
    return [
        replace(min(together, key=lambda hit: order.index(_drum(hit))), end=start + 1)
        for start, together in groupby(hits, lambda hit: hit.start)
    ]


def _melody(notes: Iterable[Played]) -> tuple[int, int] | None:
    """The part that is most like a tune: high, loud, varied and seldom in chords."""
    parts: dict[tuple[int, int], list[Played]] = defaultdict(list)
    for note in notes:
        parts[note.part].append(note)

    def likeness(part: tuple[int, int]) -> float:
        own = parts[part]
        single = len({note.start for note in own}) / len(own)
        variety = min(len({note.key for note in own}), 8)
        height = min(fmean(note.key for note in own), 76) - 40
        return single * variety * height * fmean(n.loudness for n in own) * log(1 + len(own))

    return max(parts, key=likeness, default=None)


def _reduced(notes: Sequence[Played], voices: int) -> list[Played]:
    """Whenever too many sound, inner voices give way to the melody, the bass and the top."""
    melody = _melody(notes)
    kept: dict[Played, None] = {}
    sounding: list[Played] = []
    for now, starting in groupby(notes, lambda note: note.start):
        held = [note for note in sounding if note.end > now]
        new: dict[int, Played] = {}  # parts in unison need one voice
        for note in sorted(starting, key=lambda note: (note.part == melody, note.loudness)):
            new[note.key] = replace(note, end=max(note.end, new.get(note.key, note).end))
        by_height = sorted([*held, *new.values()], key=lambda note: (note.key, note.start))
        tune = [note for note in by_height if note.part == melody][-1:] or by_height[-1:]
        bass = [note for note in by_height if note.key == by_height[0].key][-1]
        rest = sorted(by_height, key=lambda note: (-note.start, -note.loudness))
        sounding = list(dict.fromkeys([*tune, bass, by_height[-1], *rest]))[:voices]
        for note in held:
            if note not in sounding:
                note.end = now
                if now - note.start < _SHORTEST_CUT:
                    del kept[note]
        kept |= dict.fromkeys(sounding)
    return list(kept)


def _gain(notes: Sequence[Played]) -> float:
    """As loud as the loudest note and the fullest chord allow."""
    changes = [(n.start, n.loudness) for n in notes] + [(n.end, -n.loudness) for n in notes]
    chord = fullest = 0.0
    for _, change in sorted(changes):
        chord += change
        fullest = max(fullest, chord)
    loudest = max((note.loudness for note in notes), default=1)
    return min(_LOUDEST / loudest, _LOUDEST_CHORD / (fullest or 1))


def _note(note: Played, gain: float) -> Note:
    volume = max(round(note.loudness * gain / _VOLUME_STEP), 1) * _VOLUME_STEP
    if drum := _drum(note):
        tone, key = DRUMS[drum]
    else:
        tone, key = _FAMILIES[(note.program or 0) // 8], note.key
    return Note(note.start, note.end - note.start, key, tone, volume)
