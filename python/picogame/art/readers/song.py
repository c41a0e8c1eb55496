"""Songs written as text, and the asset that any song becomes."""

from dataclasses import dataclass

from picogame.art import song_text, song_tracks
from picogame.art.c_header import Header
from picogame.art.errors import ArtError, reading
from picogame.art.job import Job
from picogame.art.model import Asset, Later, counted
from picogame.art.options import option, whole
from picogame.art.python_module import Module
from picogame.art.song import DRUMS, Clock, Song


@dataclass(frozen=True)
class SongOptions:
    tracks: int = option(
        3, whole(1, song_tracks.MOST_TRACKS), "A song's instruments on CircuitPython.", "N"
    )


SUBJECT = "a song"
OPTIONS = (SongOptions,)


class SongAsset(Asset):
    """Raises ValueError for a song that the format cannot hold."""

    def __init__(self, song: Song, tracks: int = SongOptions.tracks) -> None:
        self._bytes = bytes(song)
        self.tracks = song_tracks.tracks(song, tracks)
        seconds = Clock(song.tempos).microseconds(song.length) / 1e6
        self.summary = f"{counted(len(song.notes), 'note')}, {seconds:.1f} s"

    def write_python(self, module: Module) -> None:
        """SONG is for the mixer, and the rest for picogame_tracks. A board reads only its own."""
        module.constants(
            SONG=Later(self._bytes),
            TRACKS=tuple(map(_described, self.tracks)),
            EVENTS=Later(b"".join(track.body + track.intro for track in self.tracks)),
        )

    def write_c(self, header: Header) -> None:
        header.include("picogame/sound.h")
        data = header.block("data", self._bytes)
        header.struct("pg_song", "song", data=data, size=len(self._bytes), sample="NULL")


def _described(track: song_tracks.Track) -> tuple[object, ...]:
    tone, level, intro, body = track
    sustain = tone.sustain if tone.decay_ms else 255
    envelope = tone.attack_ms, tone.decay_ms, tone.release_ms, round(255 * level), sustain
    return Later(song_tracks.waveform(tone.wave)), *envelope, len(intro), len(body)


def song_asset(song: Song, job: Job) -> SongAsset:
    """It takes SongOptions, and says what CircuitPython will not play."""
    try:
        asset = SongAsset(song, job.options(SongOptions).tracks)
    except ValueError as error:
        raise ArtError(f"{job.source}: {error}") from error
    tones = {note.tone for note in song.notes} - {tone for tone, _ in DRUMS.values()}
    if job.target.language == "circuitpython":
        if any(tone.slide or tone.wobble for tone in tones):
            job.left_out("slide and vibrato on CircuitPython")
        if merged := tones - {track.tone for track in asset.tracks}:
            job.left_out(
                f"the own sound of {counted(len(merged), 'instrument')} on CircuitPython "
                "(see the option tracks)"
            )
    return asset


def read(job: Job) -> Asset:
    with reading(job.source, "song"):
        data = job.source.read_bytes()
        is_wide = data[:2] in (b"\xff\xfe", b"\xfe\xff")  # as Notepad may save it
        song = song_text.parse(data.decode("utf-16" if is_wide else "utf-8-sig", "replace"))
    return song_asset(song, job)
