"""For picogame_music: its four channels on the engine's mixer. picogame/sound.h has the layouts."""

import struct

import picogame_notes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from picogame_synth import Synth

_SLIDE, _VIBRATO, _DROP, _FADE_IN, _FADE_OUT, _FAST_ARPEGGIO = 1, 2, 3, 4, 5, 6
_SEMITONE = 256
_WAVES = b"\2\3\3\0\1\2\5\4"
_TONE = "<4B4H2h"
# A song with a plain tone for each wave, and a tick of 2/128 s.
_SONG = b"\1\6" + b"".join(
    struct.pack(_TONE, wave, 0, 0, 0, 2, 0, 2, 0, 0, 0) for wave in range(6)
) + b"\xfe\xfa\x09"  # fmt: skip


class Channels:
    """A tone cannot step between pitches, so the arpeggios together loop as a small song."""

    def __init__(self, host: "Synth") -> None:
        self._host = host
        self.synth = picogame_notes.Synthesizer()
        self._notes = [picogame_notes.Note(440) for _ in range(4)]
        self._arpeggios: "list[Any]" = [None] * 4
        self._song_voice = host.mixer.voice[2]  # the Synth levels and stops it as music

    def release(self, channel: int) -> None:
        if self._arpeggios[channel]:
            self._set_arpeggio(channel, None)
        else:
            self.synth.release(self._notes[channel])

    def press(
        self, channel: int, rows: bytes, row: int, speed: int, amplitude: float, slide: int
    ) -> None:
        """`slide` is the way back to the last note, in semitones."""
        wave, effect = _WAVES[rows[3 * row + 1] >> 4 & 7], rows[3 * row + 2] & 7
        volume = max(min(int(128 * amplitude), 127), 0)
        if effect >= _FAST_ARPEGGIO:
            keys = [min(36 + rows[3 * (row & ~3 | at)], 127) for at in range(4)]
            self._set_arpeggio(channel, (wave, volume, keys, effect - 5))
            return
        ms = speed * 125 // 16
        slide = slide if effect == _SLIDE else 0
        note, trembles, fades = self._notes[channel], effect == _VIBRATO, effect == _FADE_OUT
        key = note.key  # set directly, as that is far quicker than through the Note
        key.pitch, key.loudness = _SEMITONE * (rows[3 * row] + slide - 24), volume
        key.tone = struct.pack(
            _TONE, wave, 0, trembles, 0,
            ms if effect == _FADE_IN else 5, ms * fades, 40, 133 if trembles else ms,
            -_SEMITONE * (24 if effect == _DROP else slide), _SEMITONE // 4 * trembles,
        )  # fmt: skip
        self.synth.press(note)

    def SONG(self) -> bytearray:
        song = bytearray(_SONG)
        for tick in range(8):
            for wave, volume, keys, ticks in filter(None, self._arpeggios):
                if tick % ticks == 0:
                    song += bytes((0x80 + wave, volume, keys[tick // ticks & 3], ticks))
            song += b"\xfd\1"
        return song

    def _set_arpeggio(self, channel: int, arpeggio: "Any") -> None:
        self._arpeggios[channel] = arpeggio
        if any(self._arpeggios) and self._host.is_music(self.synth):
            self._song_voice.play(self, loop=True)
        else:
            self._song_voice.stop()
