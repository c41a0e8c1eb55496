"""For picogame_samples: plays a song on CircuitPython, as one MidiTrack an instrument."""

from array import array

import synthio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TICKS_A_SECOND = 525
_SKIP = b"\x80"  # a run of these is a wait of no time
# These replace a track's last event, which ends it.
_GO_ON = b"\xc0\0"
_FADE_OUT = b"\xc0\0\x7e\xff"


def play(voices: "Any", rate: int, song: "Any", loop: bool) -> None:
    if rate % _TICKS_A_SECOND:
        raise ValueError("a song needs a sample_rate of 11025, 22050 or 44100, not %d" % rate)
    events: "Any" = memoryview(song.EVENTS())
    tracks, hidden = [], []
    for wave, attack, decay, release, level, sustain, intro, body in song.TRACKS:
        own, events = events[: body + intro], events[body + intro :]
        if not loop:
            own = (bytes(own[body:-3]) + _GO_ON) * bool(intro) + bytes(own[: body - 3]) + _FADE_OUT
        elif intro:
            # A track can only return to its start, so the intro lies behind the body, which is
            # hidden until the track has passed it.
            original, own = own[:body], memoryview(bytearray(own))
            hidden.append((own[:body], original))
            own[:body] = _SKIP * body
        envelope = synthio.Envelope(
            attack_time=attack / 1000,
            decay_time=decay / 1000,
            release_time=release / 1000,
            attack_level=level / 255,
            sustain_level=sustain / 255,
        )
        table = array("h", bytes(wave()))
        tracks.append(
            synthio.MidiTrack(
                own, _TICKS_A_SECOND, sample_rate=rate, waveform=table, envelope=envelope
            )
        )
    # No Python runs between these calls, and so no mixing: the tracks start on the same sample.
    list(map(type(voices[0]).play, voices, tracks))
    for voice in voices:
        voice.loop = loop
    for place, original in hidden:
        place[:] = original
