"""MIDI files of formats 0 and 1."""

from dataclasses import dataclass

from picogame.art.arrangement import arranged
from picogame.art.errors import ArtError
from picogame.art.job import Job
from picogame.art.midi_file import Performance
from picogame.art.model import Asset
from picogame.art.options import option, whole
from picogame.art.readers.song import SongOptions, song_asset
from picogame.art.song import VOICES


@dataclass(frozen=True)
class MidiOptions:
    voices: int = option(6, whole(1, VOICES), "The most notes that a song plays at once.", "N")


SUBJECT = "a MIDI file"
OPTIONS = (MidiOptions, SongOptions)


def read(job: Job) -> Asset:
    voices = job.options(MidiOptions).voices
    song = arranged(Performance(job.source, job.left_out), voices, job.left_out)
    if not song.notes:
        raise ArtError(f"{job.source} has no notes that can be heard")
    return song_asset(song, job)
