"""Reduces a MIDI file to what synthio.MidiTrack plays, for picogame_synth.load_midi.

synthio stops at the first meta event and knows no running status; nearly every file has both.
"""


def read_notes(path: str) -> bytearray:
    """The note-on and note-off events of a format-0 file."""
    with open(path, "rb") as file:
        header = file.read(22)
        if header[:12] != b"MThd\0\0\0\6\0\0\0\1" or header[14:18] != b"MTrk":
            raise ValueError("%s is not a format-0 MIDI file" % path)
        track = file.read()[: int.from_bytes(header[18:], "big")]
    try:
        return _notes(track)
    except IndexError:
        raise ValueError("%s ends inside an event" % path)


def _notes(track: bytes) -> bytearray:
    notes = bytearray()
    at = delay = running = 0
    while at < len(track):
        ticks, at = _read_number(track, at)
        delay += ticks
        status = running
        if track[at] & 0x80:
            status = track[at]
            at += 1
        if status >= 0xF0:
            length, at = _read_number(track, at + 1 if status == 0xFF else at)
            at += length
            continue
        running = status
        kind = status & 0xF0
        if kind in (0x80, 0x90):
            key, velocity = track[at], track[at + 1]
            notes += _number(delay) + bytes((kind if velocity else 0x80, key, velocity))
            delay = 0
        at += 1 if kind in (0xC0, 0xD0) else 2
    return notes + _number(delay) + b"\xff\x2f\0"  # a closing rest keeps the loop in time


def _read_number(track: bytes, at: int) -> "tuple[int, int]":
    value = 0
    while track[at] & 0x80:
        value = value << 7 | track[at] & 0x7F
        at += 1
    return value << 7 | track[at], at + 1


def _number(value: int) -> bytes:
    encoded = bytes((value & 0x7F,))
    while value > 0x7F:
        value >>= 7
        encoded = bytes((value & 0x7F | 0x80,)) + encoded
    return encoded
