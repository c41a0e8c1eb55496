"""For picogame_music: its four channels on CircuitPython's synthio."""

from array import array

import picogame_synth as waves
import synthio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SLIDE, _VIBRATO, _DROP, _FADE_IN, _FADE_OUT, _FAST_ARPEGGIO = 1, 2, 3, 4, 5, 6
_SEMITONE = 256  # in an LFO's table, whose range is then 128 of them
_PULSE = 4


class Channels:
    def __init__(self, host: "waves.Synth") -> None:
        self._waves = [
            waves.TRIANGLE, waves.SAW, waves.SAW, waves.SQUARE,
            None, waves.TRIANGLE, waves.NOISE, waves.SINE,
        ]  # fmt: skip
        envelope = synthio.Envelope(
            attack_time=0.005, decay_time=0, sustain_level=1, release_time=0.04
        )
        self.synth = synthio.Synthesizer(
            sample_rate=host.sample_rate, channel_count=1, envelope=envelope
        )
        self._vibrato = synthio.LFO(waves.SINE, rate=7.5, scale=0.25 / 12 * 32768 / 28000)
        # Each channel takes turns with two notes, so that one can fade as the next begins.
        self._notes = [synthio.Note(440) for _ in range(8)]
        self._lfos: "list[Any]" = [None] * 8
        self._turns = [0, 2, 4, 6]

    def release(self, channel: int) -> None:
        self.synth.release(self._notes[self._turns[channel]])

    def press(
        self, channel: int, rows: bytes, row: int, speed: int, amplitude: float, slide: int
    ) -> None:
        """`slide` is the way back to the last note, in semitones."""
        turn = self._turns[channel] = self._turns[channel] ^ 1
        wave, effect = rows[3 * row + 1] >> 4 & 7, rows[3 * row + 2] & 7
        if wave == _PULSE and not self._waves[wave]:
            self._waves[wave] = waves.square(0.25)
        note = self._notes[turn]
        note.frequency = min(synthio.midi_to_hz(36 + rows[3 * row]), 20000)
        note.waveform = self._waves[wave]
        note.amplitude = amplitude
        note.bend = self._vibrato if effect == _VIBRATO else 0
        if effect and effect != _VIBRATO:
            self._follow(turn, effect, rows, row, speed, slide)
        self.synth.press(note)

    def _follow(
        self, turn: int, effect: int, rows: bytes, row: int, speed: int, slide: int
    ) -> None:
        """Hands the note's pitch or amplitude to an LFO of four values."""
        note = self._notes[turn]
        lfo = self._lfos[turn] = self._lfos[turn] or synthio.LFO(array("h", bytes(8)))
        table = lfo.waveform
        lfo.once = lfo.interpolate = is_line = effect < _FAST_ARPEGGIO
        if is_line:
            lfo.rate = 128 / speed
            first = slide if effect == _SLIDE else 127 * (effect == _FADE_OUT)
            last = -24 if effect == _DROP else 127 * (effect == _FADE_IN)
            for at in range(4):
                table[at] = _SEMITONE * (3 * first + at * (last - first)) // 3
        else:
            lfo.rate = 16 if effect == _FAST_ARPEGGIO else 8
            for at in range(4):
                table[at] = _SEMITONE * (rows[3 * (row & ~3 | at)] - rows[3 * row])
        if _FADE_IN <= effect <= _FADE_OUT:
            lfo.scale, note.amplitude = note.amplitude, lfo
        else:
            lfo.scale, note.bend = 128 / 12, lfo
        lfo.retrigger()
