"""The event bytes that synthio.MidiTrack plays, for picogame_synth's melody() and load_midi()."""

import sys

TICKS_A_SECOND = 250

_META, _END = 0xFF, 0x2F
_NOTHING = b"\xc0\0"  # a change of instrument, which synthio ignores
_ACCIDENTALS = {"": 0, "#": 1, "b": -1}


def from_text(text: str) -> bytearray:
    """The events of steps such as "A3 C#4 - . Eb4", at 60 ticks a step."""
    events = bytearray()
    key, delay = None, 0
    for step in text.split() + ["."]:  # the added rest ends the last note, and takes no time
        if step != "-":
            if key is not None:
                _add(events, delay, 0x80, key, 0)
                delay = 0
            key = None if step == "." else _key(step)
            if key is not None:
                _add(events, delay, 0x90, key, 127)
                delay = 0
        delay += 60
    if not events:
        raise ValueError("a melody needs at least one note")
    _add(events, delay - 60, _META, _END, 0)
    return events


def read_notes(path: str, tempo: "float | None" = None, ppqn: "int | None" = None) -> bytes:
    """The notes of a file, at TICKS_A_SECOND and already in short steps."""
    import picogame_midi_notes

    try:
        return picogame_midi_notes.read(path, TICKS_A_SECOND, tempo, ppqn)
    finally:  # needed once, so their heap goes back to the game
        del sys.modules["picogame_midi_notes"], sys.modules["picogame_midi_file"]


def in_short_steps(events: "bytes | bytearray", ticks_a_second: int, sample_rate: int) -> bytearray:
    """The same events, with each long wait split by events that do nothing.

    synthio keeps a wait's samples in 16 bits, and works them out in 32.
    """
    longest = max(0xFFFF * min(ticks_a_second, 0x10000) // sample_rate, 1)
    steps = bytearray()
    at = 0
    while at < len(events):
        ticks, at = _read_number(events, at)
        while ticks > longest:
            _add_number(steps, longest)
            steps += _NOTHING
            ticks -= longest
        _add(steps, ticks, events[at], events[at + 1], events[at + 2])
        at += 3
    return steps


def _key(name: str) -> int:
    letter = "C D EF G A B".find(name[0].upper())
    accidental = _ACCIDENTALS.get(name[1:-1])
    if letter < 0 or accidental is None or not "0" <= name[-1] <= "8":
        raise ValueError("%r is not a note such as A3, C#4 or Eb5" % name)
    return 12 * (int(name[-1]) + 1) + letter + accidental


def _read_number(track: "bytes | bytearray", at: int) -> "tuple[int, int]":
    value = 0
    while track[at] & 0x80:
        value = value << 7 | track[at] & 0x7F
        at += 1
    return value << 7 | track[at], at + 1


def _add(events: bytearray, delay: int, status: int, key: int, velocity: int) -> None:
    """Byte by byte, which leaves no scraps all over the heap."""
    _add_number(events, delay)
    events.append(status)
    events.append(key)
    events.append(velocity)


def _add_number(events: bytearray, value: int, more: int = 0) -> None:
    if value > 0x7F:
        _add_number(events, value >> 7, 0x80)
    events.append(value & 0x7F | more)
