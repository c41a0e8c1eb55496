"""Plays PICO-8 songs, as `import tune` gives them for tune.p8."""

from picogame_clock import ticks_diff, ticks_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from picogame_synth import Synth

# Times are in 1/16 ms, so that a row, which lasts `speed`/128 s, is a whole number of them.
_TICK = 125
_ROWS = 32
_FADE_MS = 200
_LOOP_START, _LOOP_END, _STOP = 1, 2, 4


class Player:
    """Plays a bank's PATTERNS of SFX on a Synth's music voice. Call tick() once a frame."""

    def __init__(self, synth_host: "Synth", bank: "Any", level: float = 1.0) -> None:
        self.available = bool(synth_host and synth_host.available)
        self.bank, self.level = bank, level
        self.playing = False
        self.pattern = 0
        self._host = synth_host
        self._is_fading = False
        if self.available:
            import picogame_audioout

            if picogame_audioout.engine:
                import picogame_music_mixer

                self._channels: "Any" = picogame_music_mixer.Channels(synth_host)
            else:
                import picogame_music_synthio

                self._channels = picogame_music_synthio.Channels(synth_host)
            self._sfx: "list[Any]" = [None] * 4
            self._ends = [0] * 4  # of each channel's row

    def play(self, pattern: int = 0, level: "float | None" = None) -> None:
        """Start, or start again, from this pattern."""
        if not self.available or not self.bank.PATTERNS:
            return
        if not 0 <= pattern < len(self.bank.PATTERNS):
            raise ValueError("the song has patterns 0 to %d" % (len(self.bank.PATTERNS) - 1))
        if level is not None:
            self.level = level
        self.stop()
        self._host.music(self._channels.synth, False)
        self.playing = True
        self._pitches = [-1] * 4  # that each channel last played
        self._loop = pattern
        self._enter(pattern)
        self._last, self._time = ticks_ms(), 0
        self._advance(0)

    def stop(self) -> None:
        if self.playing:
            self.playing, self._is_fading = False, True
            self._last = ticks_ms()
            for channel in range(4):
                self._channels.release(channel)

    def tick(self) -> None:
        """Play the rows that are due by the clock."""
        if self.playing:
            now = ticks_ms()
            time = self._time = self._time + 16 * ticks_diff(now, self._last)
            self._last = now
            if time >= self._due:
                self._advance(time)
        elif self._is_fading and ticks_diff(ticks_ms(), self._last) > _FADE_MS:
            self._is_fading = False
            if self._host.is_music(self._channels.synth):
                self._host.stop_music()  # CircuitPython spends time on a voice even if it is silent

    def _enter(self, pattern: int) -> None:
        ids = self.bank.PATTERNS[pattern]
        self.pattern, self._flags = pattern, ids[4]
        if ids[4] & _LOOP_START:
            self._loop = pattern
        self._length = _TICK  # a silent pattern is passed over
        for channel in 3, 2, 1, 0:
            sfx = self._sfx[channel] = self.bank.SFX.get(ids[channel])
            self._ends[channel] = 0
            if sfx:
                self._length = _ROWS * _TICK * max(sfx[0], 1)

    def _advance(self, time: int) -> None:
        while time >= self._length:
            time = self._time = time - self._length
            if self._flags & _STOP:
                self.stop()
                return
            returns = self._flags & _LOOP_END or self.pattern + 1 == len(self.bank.PATTERNS)
            self._enter(self._loop if returns else self.pattern + 1)
        if not self._host.is_music(self._channels.synth):
            self.stop()
            return
        ends = self._ends
        for channel in range(4):
            if time >= ends[channel]:
                ends[channel] = self._play_row(channel, time)
        self._due: int = min(self._length, min(ends))

    def _play_row(self, channel: int, time: int) -> int:
        """Returns when the row ends."""
        self._channels.release(channel)
        sfx = self._sfx[channel]
        speed: int = max(sfx[0], 1) if sfx else 0
        if time >= _ROWS * _TICK * speed:
            return self._length
        row, rows = time // (_TICK * speed), sfx[3]
        pitch, sound = rows[3 * row], rows[3 * row + 1]
        if sound & 7:
            before, self._pitches[channel] = self._pitches[channel], pitch
            slide = 0 if before < 0 else before - pitch
            amplitude = self.level * (sound & 7) / 7
            self._channels.press(channel, rows, row, speed, amplitude, slide)
        return (row + 1) * _TICK * speed
