import random
import struct

import numpy as np
import pytest
import soundfile
from click.testing import CliRunner
from picogame.art.arrangement import arranged
from picogame.art.midi_file import Performance
from picogame.art.song import DRUMS, Wave
from picogame.cli import main


def note(start, length, key, channel=0, velocity=100):
    """Times are in ticks, which are the song's steps until a tempo is set."""
    on = f"9{channel:x}{key:02x}"
    return [(start, f"{on}{velocity:02x}"), (start + length, f"{on}00")]


@pytest.fixture
def midi(tmp_path):
    def write(*tracks):
        data = struct.pack(">4sI3H", b"MThd", 6, 1, len(tracks), 100)
        for track in tracks:
            body, last = b"", 0
            for tick, event in sorted(track, key=lambda event: event[0]):
                wait, last = tick - last, tick
                body += bytes([wait >> 14 | 128, wait >> 7 & 127 | 128, wait & 127])
                body += bytes.fromhex(event)
            data += b"MTrk" + struct.pack(">I", len(body)) + body
        (tmp_path / "tune.mid").write_bytes(data)
        return tmp_path / "tune.mid"

    return write


@pytest.fixture
def song(midi):
    return lambda *tracks, voices=6: arranged(Performance(midi(*tracks), print), voices, print)


def timed(song):
    return [(note.start, note.length, note.key) for note in song.notes]


def test_the_tempo_map_holds_for_every_track(song):
    tempos = [(100, "ff5103 0f4240"), (150, "ff0609" + b"loopStart".hex()), (300, "ff2f00")]
    result = song(tempos, note(0, 100, 60) + note(100, 100, 62), note(50, 100, 40, 1))
    assert timed(result) == [(0, 100, 60), (50, 150, 40), (100, 200, 62)]
    assert (result.length, result.loop, result.tempos) == (500, 200, {0: 0.005})


def test_pedal_repeats_and_missing_releases(song):
    assert timed(song([(5, "b0407f"), (90, "b04000"), *note(0, 10, 60)])) == [(0, 90, 60)]
    assert timed(song(note(0, 60, 60) + note(50, 50, 60))) == [(0, 50, 60), (50, 50, 60)]
    assert timed(song([(0, "903c64"), *note(50, 20, 60), (99, "ff2f00")]))[1] == (50, 20, 60)
    assert timed(song([(0, "903c64"), (40, "b07b00"), (99, "ff2f00")])) == [(0, 40, 60)]


def test_a_bent_note_changes_key(song):
    octave = [(0, "b06500"), (0, "b06400"), (0, "b0060c")]
    assert timed(song([*octave, *note(0, 90, 60), (30, "e00000")])) == [(0, 30, 60), (30, 60, 48)]


def test_programs_and_volumes(song):
    swell = [(0, "c130"), (0, "b10b00"), *note(0, 50, 64, 1, 50), (20, "b10b7f")]
    muted = [(0, "b20700"), *note(0, 50, 67, 2)]
    notes = song([(0, "c021"), *note(0, 50, 40)], swell, muted).notes
    heard = {(note.key, note.tone.wave, note.volume) for note in notes}
    assert heard == {(40, Wave.SAW, 112), (64, Wave.TRIANGLE, 56)}


def test_drums_take_one_voice(song):
    hits = note(0, 0, 42, 9) + note(0, 1, 36, 9) + note(50, 1, 42, 9)
    second_kit = [(0, "f00a 4110421240 1a1502 0ff7"), *note(99, 1, 38, 10)]
    played = [(note.tone, note.key) for note in song(hits, second_kit).notes]
    assert played == [DRUMS["kick"], DRUMS["hat"], DRUMS["snare"]]


@pytest.mark.parametrize("voices", [2, 3, 4, 8])
def test_melody_and_bass_survive(voices, song):
    chance = random.Random(voices)
    melody = [(100 * beat, 100, chance.randrange(65, 77)) for beat in range(32)]
    bass = [(400 * bar, 400, chance.randrange(36, 48)) for bar in range(8)]
    inner = [*range(50, 64), *range(80, 90)]
    chords = [(50 * n + 7, 80, key) for n in range(60) for key in chance.sample(inner, 5)]
    parts = enumerate([chords, melody, bass])
    result = song(*([e for n in part for e in note(*n, own)] for own, part in parts), voices=voices)
    assert set(melody + bass) <= set(timed(result))
    for now in range(0, 3200, 3):
        sounding = [n for n in result.notes if n.start <= now < n.start + n.length]
        assert len(sounding) <= voices and sum(n.volume for n in sounding) < 4 * 128


def test_the_module_holds_the_song_and_losses_take_one_line(midi, song, convert):
    tracks = [note(0, 50, key) for key in (60, 64, 67)] + [note(0, 1, 36, 9)]
    result = convert(midi(*tracks), "--voices", "2")
    assert result.module.SONG() == bytes(song(*tracks, voices=2))
    (warning,) = result.warnings
    assert "1 of 3 notes" in warning and "1 of 1 drum hits" in warning


PLAY_BOTH = """
import hit
import picogame_audio, theme, time

audio = picogame_audio.Audio()
audio.music(theme)
while True:
    audio.sfx(hit)
    time.sleep(1)
"""


@pytest.mark.parametrize("board", ["picopad", "pico"])
@pytest.mark.parametrize("by_name", [False, True])
def test_a_song_and_a_recording_are_heard(board, by_name, midi, tmp_path):
    program = PLAY_BOTH
    if by_name:
        program = program.replace("import hit\n", "").replace("(hit)", "(audio.load('hit.wav'))")
    (tmp_path / "main.py").write_text(program)
    midi([(0, "ff5103 0f4240")], note(0, 50, 69) + note(50, 50, 76)).rename(tmp_path / "theme.mid")
    soundfile.write(tmp_path / "hit.wav", np.sin(np.arange(12000) * np.pi / 8), 48000, "FLOAT")
    flags = ["--headless", "--seconds", "1", "--board", board, "--wav", str(tmp_path / "out.wav")]
    result = CliRunner().invoke(main, ["run", str(tmp_path / "main.py"), *flags])
    assert result.exit_code == 0, result.output
    levels, rate = soundfile.read(tmp_path / "out.wav")
    quarters = (abs(np.fft.rfft(part, rate)) for part in np.array_split(levels, 4))
    pitches = [100 + spectrum[100:].argmax() for spectrum in quarters]
    assert pitches == pytest.approx([3000, 440, 659, 659], abs=4)


def test_bad_input_is_refused(midi, refused):
    assert "no notes" in refused(midi([(0, "ff2f00")]))
    assert "30 minutes" in refused(midi(note(0, 400_000, 60)))
    path = midi(note(0, 50, 60))
    whole = path.read_bytes()
    for data, cause in ((whole[:-2], "cut short"), (b"RIFF", "header"), (whole * 10**5, "limit")):
        path.write_bytes(data)
        assert cause in refused(path)
