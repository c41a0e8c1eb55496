"""`synthio`: notes with envelopes, LFOs and filters, and MIDI tracks."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from picogame.sim.device import current
from picogame.sim.speaker import BLOCK, Sample
from picogame.sim.synthesis import (
    LFO,
    Biquad,
    Envelope,
    FilterMode,
    MidiEvent,
    Note,
    Voices,
    midi_to_hz,
    parse_midi,
)

if TYPE_CHECKING:
    from picogame.sim.speaker import Wave

__all__ = [
    "LFO",
    "Biquad",
    "Envelope",
    "FilterMode",
    "MidiTrack",
    "Note",
    "Synthesizer",
    "midi_to_hz",
]

_device = current()
_Notes = Note | int | Iterable[Note | int]
_HEAP_BYTES = 2 * 2 * BLOCK + 640  # two buffers of 16-bit samples, and the voices


def _each(notes: _Notes) -> list[Note | int]:
    listed = [notes] if isinstance(notes, Note | int) else list(notes)
    for note in listed:
        if not isinstance(note, Note | int):
            raise TypeError(f"note must be of type int or Note, not {type(note).__name__}")
    return listed


class Synthesizer(Sample):
    max_polyphony = Voices.LIMIT

    def __init__(
        self,
        *,
        sample_rate: int = 11025,
        channel_count: int = 1,
        waveform: Any = None,
        envelope: Envelope | None = None,
    ) -> None:
        self.sample_rate = sample_rate
        self.channel_count = channel_count
        self.envelope = envelope
        self._voices = Voices(sample_rate, waveform)
        _device.heap.hold(self, _HEAP_BYTES)

    @property
    def pressed(self) -> tuple[Note | int, ...]:
        return self._voices.pressed()

    def press(self, notes: _Notes = ()) -> None:
        for note in _each(notes):
            self._voices.press(note)

    def release(self, notes: _Notes = ()) -> None:
        for note in _each(notes):
            self._voices.release(note)

    def note_info(self, note: Note | int) -> tuple[object, float]:
        return self._voices.info(note)

    def release_all(self) -> None:
        self.release(self.pressed)

    def release_all_then_press(self, notes: _Notes = ()) -> None:
        self.change(release=self.pressed, press=notes)

    def change(
        self, release: _Notes = (), press: _Notes = (), retrigger: LFO | Iterable[LFO] = ()
    ) -> None:
        self.release(release)
        self.press(press)
        for lfo in [retrigger] if isinstance(retrigger, LFO) else retrigger:
            lfo.retrigger()

    release_then_press = change

    def work(self) -> list[str]:
        return self._voices.work()

    def blocks(self) -> "Iterator[Wave]":
        while self.active:
            yield self._voices.render(BLOCK, self.envelope)


class MidiTrack(Sample):
    """`tempo` is in MIDI ticks a second."""

    def __init__(
        self,
        buffer: Any,
        tempo: int,
        *,
        sample_rate: int = 11025,
        waveform: Any = None,
        envelope: Envelope | None = None,
    ) -> None:
        self.sample_rate = sample_rate
        self.tempo = tempo
        self._envelope = envelope
        self._voices = Voices(sample_rate, waveform)
        self._buffer = buffer
        self._read()
        _device.heap.hold(self, _HEAP_BYTES, [buffer])

    def _read(self) -> list[MidiEvent]:
        events, self.error_location = parse_midi(bytes(self._buffer))
        self.length = sum(self._samples(event.delay) for event in events)
        return events

    def _samples(self, ticks: int) -> int:
        """The board multiplies in 32 bits and keeps 16, so a long step is cut short."""
        return int(ticks * self.sample_rate % (1 << 32) // self.tempo) % (1 << 16)

    def work(self) -> list[str]:
        return self._voices.work()

    def blocks(self) -> "Iterator[Wave]":
        """The board reads the buffer afresh each time round."""
        return self._played(self._read())

    def _played(self, events: list[MidiEvent]) -> "Iterator[Wave]":
        for delay, kind, note in events:
            for left in range(self._samples(delay), 0, -BLOCK):
                yield self._voices.render(min(left, BLOCK), self._envelope)
            if kind == 9:
                self._voices.press(note)
            elif kind == 8:
                self._voices.release(note)
