import re
import subprocess
from array import array
from pathlib import Path

import picogame as pg
import pytest
from click.testing import CliRunner
from picogame.art import song_tracks
from picogame.art.song import DRUMS, Note, Song, Tone, Wave
from picogame.art.song_text import parse
from picogame.cli import main
from picogame.sim.synthesis import parse_midi

BAND = """
a = square
b = pulse
c = saw
triangle: C2 - - - C2 - - -
a: C4 - - - - - - .
b: E4 . . . . . . .
c: G4 G4 . . . . . .
drums: kick hat snare hat kick+crash hat tom hat
"""


def notes(text):
    return [note[:3] for note in parse(text).notes]


def test_steps_holds_rests_and_chords():
    assert notes("square: C4 - . f#4 | Bb3+D♭5 - -  # the end") == [
        (0, 2, 60),
        (3, 1, 66),
        (4, 3, 58),
        (4, 3, 73),
    ]


def test_lines_sound_together_and_sections_follow():
    text = "sine: C4\nsaw: C3 -\nsine: D4\nrepeat 2\n\nsine: - .\n\nsaw: - C3"
    assert sorted(notes(text)) == [
        *[(0, 1, 60), (0, 2, 48), (1, 1, 62)],
        *[(2, 1, 60), (2, 2, 48), (3, 2, 62)],
        (7, 1, 48),
    ]


def test_instruments_and_tempo():
    song = parse(
        "Lead = Pulse, volume=100 sustain 0 decay 90 slide -12\ntempo 60\nlead: C4\n"
        "loop\ntempo: 150\nsteps 4\nlead: C4 kick"
    )
    tone = Tone(Wave.PULSE, sustain=0, decay_ms=90, bend_ms=90, slide=-3072)
    assert song.notes[0] == Note(0, 1, 60, tone, 127) and song.notes[2].tone == DRUMS["kick"][0]
    assert (song.tempos, song.loop, song.length) == ({0: 0.5, 1: pytest.approx(0.1)}, 1, 3)


@pytest.mark.parametrize(
    "text, message",
    [
        ("\nsquare: C4 H4", "line 2: 'H4' is not a note"),
        ("square: C", "'C' is not a note such as C4"),
        ("lead: C4", "line 1: lead is none of .* lead = square"),
        ("saw: C4 C4\nsine: C4", "line 2: .* saw has 2, sine has 1"),
        ("C4 E4 G4", "a line starts with"),
        ("tempo fast", "tempo needs a number from 10 to 1000, not 'fast'"),
        ("a = flute", "'flute' is none of square"),
        ("a = saw volume", "volume needs a number"),
        ("a = saw loud 3", "'loud' is none of volume"),
        ("saw: C4\n\nrepeat 2", "line 3: repeat goes right under"),
        ("saw: C4\nloop", "no notes follow loop"),
        ("# nothing", "no notes"),
        ("saw:" + " C4" * 600 + "\nrepeat 100", "at most 50000 notes"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(ValueError, match=message):
        parse(text)


def test_format_1_stays_as_it_is():
    song = Song([Note(0, 200, 69, Tone(), 100)], 300, {0: 0.01}, loop=250)
    assert bytes(song).hex(" ") == (
        "01 01 00 00 00 96 05 00 c8 00 3c 00 00 00 00 00 00 00 "
        "fe ce 10 80 64 45 81 48 fd 81 7a ff 00 fe ce 10 fd 32"
    )


def test_a_note_keeps_its_length_across_a_change_of_tempo():
    plain = Tone(attack_ms=0, decay_ms=0, release_ms=0)
    mixer, samples = pg.Mixer(), array("h", bytes(128 * 345))
    mixer.play(8, bytes(Song([Note(0, 4, 69, plain)], 9, {0: 0.05, 2: 0.2})), 0, 0, False)
    mixer.fill(samples)
    assert sum(map(bool, samples)) / 22050 == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize(
    "most, waves",
    [
        (1, {Wave.TRIANGLE}),
        (3, {Wave.TRIANGLE, Wave.SQUARE, Wave.NOISE}),
        (4, {Wave.TRIANGLE, Wave.SQUARE, Wave.SAW, Wave.NOISE}),
    ],
)
def test_circuitpythons_tracks_stay_in_step_and_keep_the_notes(most, waves):
    tracks = song_tracks.tracks(parse(f"tempo 133\n{BAND}"), most)
    assert {track.tone.wave for track in tracks} == waves
    events = [parse_midi(track.body)[0] for track in tracks]
    assert {sum(event.delay for event in each) for each in events} == {948}
    assert not any(event.delay % 2 for each in events for event in each)
    assert sum(event.kind == 9 for each in events for event in each) == (15 if most > 1 else 9)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_a_file_as_editors_save_it_becomes_c(tmp_path, encoding):
    source = tmp_path / "win.song"
    source.write_bytes("# Vítěz\r\nsquare:\tC4 E4 \r\n".encode(encoding))
    done = CliRunner().invoke(main, ["convert", str(source), "-o", str(tmp_path / "win.h")])
    assert done.exit_code == 0, done.output
    data = re.findall(r"0x(\w\w),", (tmp_path / "win.h").read_text())
    assert bytes.fromhex("".join(data)) == bytes(parse("square: C4 E4"))
    (tmp_path / "use.c").write_text('#include "win.h"\nconst pg_song *song = &win_song;\n')
    include = Path(__file__).parents[2] / "include"
    subprocess.run(["cc", "-fsyntax-only", f"-I{include}", tmp_path / "use.c"], check=True)
