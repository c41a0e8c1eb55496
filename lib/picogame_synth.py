"""Sound effects and music, from synthio or the engine's mixer. Without either, all is silent."""

import gc
import math
from array import array

try:
    import audiomixer  # noqa: F401 (picogame_audioout needs it)
    import synthio

    AVAILABLE = True
except ImportError:
    try:
        __import__("picogame_settings")  # now, as MicroPython nests only a dozen imports
        import picogame_notes as synthio

        AVAILABLE = True
    except ImportError:
        AVAILABLE = False

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any
else:  # a board finds a global much sooner than a built-in
    int = int
    len = len
    list = list
    tuple = tuple
    type = type

_LFO = synthio.LFO if AVAILABLE and hasattr(synthio.LFO, "retrigger") else None


def square(duty: float = 0.5) -> "array[int]":
    high = int(256 * duty)
    return array("h", [28000 if i < high else -28000 for i in range(256)])


def triangle() -> "array[int]":
    return array("h", [28000 - abs(i - 128) * 875 // 2 for i in range(256)])


def sine() -> "array[int]":
    return array("h", [round(28000 * math.sin(i * math.pi / 128)) for i in range(256)])


def saw() -> "array[int]":
    return array("h", [i * 56000 // 255 - 28000 for i in range(256)])


def noise() -> "array[int]":
    """A saw's samples in a fixed random order: its peak, and no offset."""
    table = saw()
    state = 1
    for i in range(255, 0, -1):
        state = (state * 75 + 74) % 65537
        j = state % (i + 1)
        table[i], table[j] = table[j], table[i]
    return table


SQUARE = square() if AVAILABLE else None
TRIANGLE = triangle() if AVAILABLE else None
SINE = sine() if AVAILABLE else None
SAW = saw() if AVAILABLE else None
NOISE = noise() if AVAILABLE else None
RAMP = array("h", (32767, -32768)) if AVAILABLE else None


def note(
    midi: float,
    waveform: "Any" = None,
    attack: float = 0.005,
    decay: float = 0.06,
    sustain: float = 0.0,
    release: float = 0.08,
    amplitude: "Any" = 0.6,
    bend: "Any" = None,
    cutoff: "Any" = None,
) -> "Any":
    """A reusable synthio.Note. Times are in seconds; `cutoff` is a low-pass filter in Hz."""
    if not AVAILABLE:
        return None
    envelope = synthio.Envelope(
        attack_time=attack, decay_time=decay, sustain_level=sustain, release_time=release
    )
    return synthio.Note(
        frequency=synthio.midi_to_hz(midi),
        waveform=waveform,
        envelope=envelope,
        amplitude=amplitude,
        bend=0.0 if bend is None else bend,
        filter=synthio.Biquad(synthio.FilterMode.LOW_PASS, cutoff) if cutoff else None,
    )


def pitch_bend(semitones: float, ms: float, waveform: "Any" = None, once: bool = True) -> "Any":
    """An LFO for a note's `bend`: one wobble by default, a straight slide with RAMP."""
    if not AVAILABLE:
        return None
    shape = SINE if waveform is None else waveform
    return synthio.LFO(waveform=shape, rate=1000 / ms, scale=semitones / 12, once=once)


def load_midi(
    path: str,
    sample_rate: int = 22050,
    waveform: "Any" = None,
    envelope: "Any" = None,
    tempo: "float | None" = None,
    ppqn: "int | None" = None,
) -> "Any":
    """A MIDI file as a track for Synth.music(). `tempo` and `ppqn` override the file's own."""
    if not AVAILABLE:
        return None
    import picogame_midi

    events = picogame_midi.read_notes(path, tempo, ppqn)
    return _track(events, picogame_midi.TICKS_A_SECOND, sample_rate, waveform, envelope)


def melody(
    text: str, notes_per_minute: int = 240, waveform: "Any" = None, sample_rate: int = 22050
) -> "Any":
    """A track for Synth.music() from steps such as "A3 C#4 - . Eb4": - holds and . rests."""
    if not AVAILABLE:
        return None
    import picogame_midi

    pluck = synthio.Envelope(attack_time=0.01, decay_time=0.2, sustain_level=0.4, release_time=0.08)
    ticks_a_second = int(notes_per_minute)  # as a step has 60
    events = picogame_midi.in_short_steps(
        picogame_midi.from_text(text), ticks_a_second, sample_rate
    )
    return _track(events, ticks_a_second, sample_rate, waveform, pluck)


def _track(events: "Any", tempo: int, sample_rate: int, wave: "Any", envelope: "Any") -> "Any":
    gc.collect()  # or what lasts would lie beyond the scraps, and split the free heap
    return synthio.MidiTrack(
        bytes(events), tempo, sample_rate=sample_rate, waveform=wave, envelope=envelope
    )


class Synth:
    """One effect at a time, held notes, and music."""

    def __init__(
        self,
        pin: "Any" = None,
        sample_rate: int = 22050,
        buffer_size: int = 2048,
        music_level: float = 0.4,
        sfx_level: float = 0.7,
    ) -> None:
        self.available = False
        self.sample_rate = sample_rate
        self.mixer: "Any" = None
        self._synth: "Any" = None
        self.music_level = music_level
        self.sfx_level = sfx_level
        self._music: "Sequence[Any]" = ()
        self._track: object = None
        self._muted = False
        self._sounding = None
        self._priority = self._window = 0
        self._events: "Any" = None
        self._next = self._age = 0
        # CircuitPython spends 7 % of its time on a silent synthesizer, so its voice is stopped.
        self._heard: "Any" = None  # the notes that may still sound; None if it is never to stop
        self._busy = 0  # ticks until the next look at those; 0 if there is nothing to do
        if AVAILABLE:
            try:
                self._start(pin, sample_rate, buffer_size)
            except Exception as error:
                print("picogame_synth: no sound:", repr(error))
        self.set_levels(music_level, sfx_level)

    def __getattr__(self, name: str) -> "Any":
        if name != "synth":
            raise AttributeError("'Synth' object has no attribute '%s'" % name)
        if self._heard == []:  # to start a voice that is playing would cut into its note
            self.mixer.voice[1].play(self._synth)
        self._heard = None  # whoever has it may press notes at any time
        self.synth: "Any" = self._synth
        return self._synth

    def sfx(self, n: "Any", priority: int = 0, window: int = 0) -> bool:
        """Play a note, or a tuple of them, in place of the last effect.

        For the next `window` ticks, effects of lower priority are refused and return False.
        """
        if not self.available or (self._window > 0 and priority < self._priority):
            return False
        self._priority, self._window = priority, window
        self._events = None
        self._sound(n)
        return True

    def sfx_seq(
        self, events: "Sequence[tuple[int, Any]]", priority: int = 0, window: int = 0
    ) -> bool:
        """sfx() for a sequence of (delay in ticks, note). tick() plays all but the first."""
        if not events or not self.sfx(events[0][1], priority, window):
            return False
        self._events = events
        self._next, self._age = 1, 0
        return True

    def tick(self) -> None:
        """Call once a frame."""
        if not self._busy:
            return
        busy = self._busy = self._busy - 1
        if self._window > 0:
            self._window -= 1
        events = self._events
        if events:
            age = self._age = self._age + 1
            while self._next < len(events) and events[self._next][0] <= age:
                self._sound(events[self._next][1])
                self._next += 1
            if self._next >= len(events):
                self._events = None
        if busy:
            return
        if self._heard:
            self._forget()
            if not self._heard:
                self.mixer.voice[1].stop()
        if self._heard or events or self._window > 0:
            self._busy = 4

    def press(self, n: "Any") -> None:
        """Hold a note until release(). Effects leave it alone."""
        if self.available:
            self.synth.press(n)

    def release(self, n: "Any") -> None:
        if self.available:
            self.synth.release(n)

    def music(self, midi_track: "Any", loop: bool = True) -> None:
        """Play a song's module, or a track from melody() or load_midi()."""
        if hasattr(midi_track, "PATTERNS"):
            raise TypeError("a PICO-8 song is played by picogame_music.Player")
        if self.available:
            self.stop_music()
            self._track = midi_track
            if hasattr(midi_track, "VERSION"):
                __import__("picogame_samples").play(self.mixer, self._music, midi_track, loop)
            else:
                self._music[0].play(midi_track, loop=loop)

    def is_music(self, track: object) -> bool:
        """Whether music() was last given this, and has not been stopped."""
        return track is self._track

    def stop_music(self) -> None:
        self._track = None
        for voice in self._music:
            voice.stop()

    def set_levels(self, music: "float | None" = None, sfx: "float | None" = None) -> None:
        if music is not None:
            self.music_level = max(min(music, 1.0), 0.0)
        if sfx is not None:
            self.sfx_level = max(min(sfx, 1.0), 0.0)
        if self.available:
            for voice in self._music:
                voice.level = 0.0 if self._muted else self.music_level
            self.mixer.voice[1].level = 0.0 if self._muted else self.sfx_level

    def mute(self, on: bool) -> None:
        self._muted = on
        self.set_levels()

    def deinit(self) -> None:
        """Free the pin. The Synth is silent from then on."""
        if self.available:
            self.available = False
            self._track = self._events = self._heard = None
            self._music = ()
            self._output.deinit()

    def _start(self, pin: "Any", sample_rate: int, buffer_size: int) -> None:
        import picogame_audioout

        synth = synthio.Synthesizer(sample_rate=sample_rate, channel_count=1)
        self._output, self.mixer = picogame_audioout.start_mixer(
            pin, sample_rate, voice_count=5, channel_count=1, buffer_size=buffer_size
        )
        self._music = self.mixer.voice[:1] + self.mixer.voice[2:]  # a song may take four
        self._synth = synth
        self.available = True
        if hasattr(synth, "note_info"):
            self._heard = []
        else:
            self.mixer.voice[1].play(synth)

    def _forget(self) -> None:
        heard = self._heard
        for at in range(len(heard) - 1, -1, -1):
            if self._synth.note_info(heard[at])[0] is None:
                del heard[at]

    def _sound(self, notes: "Any") -> None:
        synth = self._synth
        if self._sounding is not None:
            synth.release(self._sounding)
        self._sounding = notes
        self._busy = 8
        if notes is None:
            return
        count = -1 if self._heard is None else len(self._heard)
        if count > 7:
            self._forget()
        kind = type(notes)
        if kind is tuple or kind is list:
            for each in notes:
                self._restart(each)
        else:
            self._restart(notes)
        synth.press(notes)
        if not count:
            self.mixer.voice[1].play(synth)

    def _restart(self, n: "Any") -> None:
        """Rewind the LFOs of a note, which otherwise run once only."""
        if self._heard is not None and n not in self._heard:
            self._heard.append(n)
        if _LFO is None or type(n) is int:  # synthio takes a MIDI number for a note
            return
        bend, amplitude = n.bend, n.amplitude
        if type(bend) is _LFO:
            bend.retrigger()
        if type(amplitude) is _LFO:
            amplitude.retrigger()
        cutoff = n.filter
        if cutoff is not None and type(cutoff.frequency) is _LFO:
            cutoff.frequency.retrigger()


class Drone:
    """A held note whose pitch and loudness a game steers, such as an engine."""

    def __init__(
        self,
        synth: Synth,
        waveform: "Any" = None,
        amplitude: float = 0.35,
        attack: float = 0.03,
        release: float = 0.12,
    ) -> None:
        self.synth = synth
        self.playing = False
        shape = SAW if waveform is None else waveform
        self.note = note(45, shape, attack, 0.0, 1.0, release, amplitude)

    def start(self) -> None:
        if not self.playing:
            self.playing = True
            self.synth.press(self.note)

    def stop(self) -> None:
        if self.playing:
            self.playing = False
            self.synth.release(self.note)

    def set(self, frequency: float, amplitude: "float | None" = None) -> None:
        if self.note is not None:
            self.note.frequency = frequency
            if amplitude is not None:
                self.note.amplitude = amplitude
