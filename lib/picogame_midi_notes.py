"""Turns a MIDI file into the events of one synthio.MidiTrack."""

import picogame_midi_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from picogame_midi_file import Event

_MOST_NOTES = 6
_LEGATO = 25  # ticks by which a repeated note may overlap the next
_DRUMS = 1 << 9
_PEDAL = 64
_ON, _OFF = 0x90, 0x80


def read(path: str, ticks_a_second: int, tempo: "float | None", ppqn: "int | None") -> bytes:
    with open(path, "rb") as file:
        events = picogame_midi_file.events(file, 1000000 // ticks_a_second, tempo, ppqn)
        try:
            return b"".join(list(_packed(_changes(events, path))))
        except ValueError as error:
            raise ValueError("%s cannot be played: %s" % (path, error))
        except MemoryError:
            pass  # which lets go of the pieces
    raise MemoryError("%s does not fit: shorten it, or import it with fewer voices" % path)


def _packed(changes: "Iterator[tuple[int, int, int]]") -> "Iterator[bytes]":
    """In pieces, as one growing buffer would be copied all over the heap."""
    piece = bytearray()
    last = 0
    for now, status, key in changes:
        while now - last > 0x7F:  # synthio counts a wait's samples in 16 bits
            piece += b"\x7f\xb0\0\0"
            last += 0x7F
        piece += bytes((now - last, status, key, 127 if status == _ON else 0))
        last = now
        if len(piece) > 250:
            yield bytes(piece)
            piece = bytearray()
    yield bytes(piece)


def _changes(events: "Iterator[Event]", path: str) -> "Iterator[tuple[int, int, int]]":
    """The time, status and key of what is heard, and then of the end."""
    held = [0] * 128  # for each key, a bit for each channel that holds it
    again = [-_LEGATO] * 128  # when it was struck while held
    sounding: "list[int]" = []
    struck: "list[int]" = []
    then = 0
    lost = set()
    for now, _, status, key, velocity in events:
        if now > then and struck:
            chord = sorted(set(sounding + struck))
            if len(chord) > _MOST_NOTES:
                del chord[1 : 1 - _MOST_NOTES]  # the bass and the top stay
                lost.add("notes past six at once")
            for each in sounding:
                if each in struck or each not in chord:
                    yield then, _OFF, each
            for each in chord:
                if each in struck:
                    yield then, _ON, each
            sounding, struck = chord, []
        then = now
        if status >= 0xA0:
            if status >> 4 == 0xE and velocity != 0x40:
                lost.add("bends")
            elif status >> 4 == 0xB and key == _PEDAL and velocity >= 0x40:
                lost.add("pedal")
            elif status >> 4 == 0xC and key:
                lost.add("instruments")
            continue
        channel = 1 << (status & 15)
        if channel == _DRUMS:
            lost.add("drums")
        elif status >= _ON and velocity:
            if held[key] & channel and key not in struck:
                again[key] = now
            held[key] |= channel
            struck.append(key)
        elif now - again[key] < _LEGATO:  # this ends the earlier of the two notes
            again[key] = -_LEGATO
        else:
            held[key] &= ~channel
            if not held[key]:
                struck = [each for each in struck if each != key] if struck else struck
                if key in sounding:
                    sounding.remove(key)
                    yield now, _OFF, key
    for key in sounding:
        yield then, _OFF, key
    if lost:
        print("%s plays without its %s: import it as an asset" % (path, ", ".join(sorted(lost))))
    yield max(then, 1), 0xFF, 0x2F  # a closing rest keeps the loop in time
