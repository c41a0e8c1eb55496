"""Plays a MIDI file as a General MIDI synthesizer would, and notes what sounds."""

import re
import runpy
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from picogame.art.errors import ArtError, Warn
from picogame.art.song import LONGEST_SECONDS
from picogame.files import bundled

STEP_US = 5000

_Event = tuple[int, int, int, int, Any]

_MAX_BYTES = 1 << 20
_OFF, _ON, _CONTROL, _PROGRAM, _BEND, _SYSTEM, _META = 0x80, 0x90, 0xB0, 0xC0, 0xE0, 0xF0, 0xFF
_BANK, _DATA, _VOLUME, _EXPRESSION, _PEDAL, _LOOP, _RESET = 0, 6, 7, 11, 64, 111, 121
_OTHER_PARAMETER, _PARAMETER = (98, 99), (100, 101)
_ALL_OFF = (120, 123)
_MARKER, _PORT = 0x06, 0x21
_DRUM_CHANNEL, _YAMAHA_DRUM_BANK = 9, 127
_YAMAHA_ON = re.compile(rb"\x43[\x10-\x1f]\x4c\x00\x00\x7e")
_ROLAND_DRUM_PART = re.compile(rb"\x41.\x42\x12\x40([\x10-\x1f])\x15(.)", re.DOTALL)
_ROLAND_CHANNELS = (9, *range(9), *range(10, 16))


@dataclass(eq=False)
class Played:
    """A note. Its times are in steps."""

    start: int
    end: int
    key: int
    part: tuple[int, int]  # its track and its channel
    program: int | None  # None for a drum
    velocity: float  # up to 1
    level: float  # of its channel, at the highest while it sounds

    @property
    def loudness(self) -> float:
        return self.velocity * self.level


@dataclass
class _Channel:
    is_drums: bool
    program: int = 0
    bend: float = 0  # from -1 to 1
    bend_range: int = 2
    controls: dict[int, int] = field(default_factory=dict)
    held: dict[int, Played] = field(default_factory=dict)  # by key
    presses: Counter[int] = field(default_factory=Counter)

    @property
    def level(self) -> float:
        return self.controls.get(_VOLUME, 100) * self.controls.get(_EXPRESSION, 127) / 127**2

    @property
    def semitones(self) -> int:
        return 0 if self.is_drums else round(self.bend * self.bend_range)

    def release(self, now: int) -> None:
        """End the notes that neither a key nor the pedal holds."""
        if self.controls.get(_PEDAL, 0) < 64:
            for key in [key for key in self.held if not self.presses[key]]:
                self.held.pop(key).end = now


class Performance:
    def __init__(self, path: Path, left_out: Warn) -> None:
        if path.stat().st_size > _MAX_BYTES:
            raise ArtError(f"{path} is too large: the limit is {_MAX_BYTES:,} bytes")
        events = list(_parser()(BytesIO(path.read_bytes()), STEP_US))
        self.notes: list[Played] = []
        self.length = events[-1][0] if events else 0
        self.loop = 0
        if self.length * STEP_US > LONGEST_SECONDS * 1e6:
            raise ArtError(f"{path} is too long: the limit is {LONGEST_SECONDS // 60} minutes")
        self._left_out = left_out
        self._channels: dict[tuple[int, int], _Channel] = {}
        self._ports: dict[int, int] = {}  # by track
        self._is_yamaha = False
        # Where a key is pressed more often than released, one release ends all its presses.
        self._unreleased: Counter[tuple[int, int]] = Counter()
        for _, _, status, key, velocity in events:
            if status < _ON + 16:
                self._unreleased[status & 15, key] += 1 if status >= _ON and velocity else -1
        for event in events:
            self._play(*event)

    def _channel(self, track: int, number: int) -> _Channel:
        place = self._ports.get(track, 0), number
        if place not in self._channels:
            self._channels[place] = _Channel(number == _DRUM_CHANNEL)
        return self._channels[place]

    def _play(self, now: int, track: int, status: int, first: int, second: Any) -> None:
        if status >= _SYSTEM:
            self._system(now, track, first if status == _META else None, bytes(second))
            return
        kind, number = status & 0xF0, status & 15
        channel = self._channel(track, number)
        if kind == _ON and second:
            if first in channel.held:
                channel.held[first].end = now
            key = min(max(first + channel.semitones, 0), 127)
            program = None if channel.is_drums else channel.program
            note = Played(now, self.length, key, (track, number), program, second / 127, 0)
            note.level = channel.level
            self.notes.append(note)
            channel.held[first] = note
            channel.presses[first] += 1
        elif kind in (_ON, _OFF):
            is_paired = self._unreleased[number, first] <= 0
            channel.presses[first] = max(channel.presses[first] - 1, 0) if is_paired else 0
            channel.release(now)
        elif kind == _PROGRAM:
            channel.program = first
            if self._is_yamaha and number != _DRUM_CHANNEL:
                channel.is_drums = channel.controls.get(_BANK) == _YAMAHA_DRUM_BANK
        elif kind == _BEND:
            self._bend(now, channel, (second << 7 | first) / 8192 - 1)
        elif kind == _CONTROL:
            self._control(now, channel, first, second)

    def _bend(self, now: int, channel: _Channel, bend: float) -> None:
        """A note that is bent to another key starts again there."""
        before, channel.bend = channel.semitones, bend
        if channel.held and abs(bend * channel.bend_range - channel.semitones) > 0.25:
            self._left_out("the glide of pitch bends, which go by semitones")
        if channel.semitones == before:
            return
        if len(self.notes) > _MAX_BYTES:
            raise ArtError(f"the song bends too many notes: the limit is {_MAX_BYTES:,}")
        for key, note in channel.held.items():
            bent = min(max(key + channel.semitones, 0), 127)
            channel.held[key] = replace(note, start=now, key=bent)
            self.notes.append(channel.held[key])
            note.end = now

    def _control(self, now: int, channel: _Channel, number: int, value: int) -> None:
        controls = channel.controls
        controls[number] = value
        if number == _DATA and all(controls.get(each) == 0 for each in _PARAMETER):
            channel.bend_range = value
        elif number in _OTHER_PARAMETER:
            controls |= dict.fromkeys(_PARAMETER, 127)
        elif number in (_VOLUME, _EXPRESSION):
            for note in channel.held.values():
                note.level = max(note.level, channel.level) if note.start < now else channel.level
        elif number == _LOOP:
            self.loop = now
        elif number == _RESET:
            channel.bend = 0
            controls |= {_PEDAL: 0, _EXPRESSION: 127}
        elif number in _ALL_OFF:
            channel.presses.clear()
        channel.release(now)

    def _system(self, now: int, track: int, meta: int | None, data: bytes) -> None:
        if meta == _PORT and data:
            self._ports[track] = data[0]
        elif meta == _MARKER and re.fullmatch(rb"(?i)loop[ _]?start", data.strip()):
            self.loop = now
        elif meta is None and _YAMAHA_ON.match(data):
            self._is_yamaha = True
        elif meta is None and (found := _ROLAND_DRUM_PART.match(data)):
            self._channel(track, _ROLAND_CHANNELS[found[1][0] & 15]).is_drums = found[2] != b"\0"


@cache
def _parser() -> Callable[[BytesIO, int], Iterable[_Event]]:
    """The board's own, so that a file which plays there also converts."""
    library = runpy.run_path(str(bundled("lib") / "picogame_midi_file.py"))
    events: Callable[[BytesIO, int], Iterable[_Event]] = library["events"]
    return events
