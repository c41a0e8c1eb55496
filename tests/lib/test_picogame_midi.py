import random
import struct

import pytest
from picogame.sim.synthesis import parse_midi


@pytest.mark.parametrize("ticks_a_second, sample_rate", [(30, 22050), (240, 44100), (99999, 8000)])
def test_no_step_outgrows_synthios_counters(rig, ticks_a_second, sample_rate):
    events = rig.midi.from_text("A4" + " -" * 20000 + " ." * 30 + " C5 . . . . . . . . . . . . .")
    steps, error = parse_midi(bytes(rig.midi.in_short_steps(events, ticks_a_second, sample_rate)))
    assert error is None
    now, times = 0, []
    for delay, kind, _ in steps:
        assert delay * sample_rate < min(2**32, 2**16 * ticks_a_second)
        now += delay
        times += [now // 60] * (kind in (8, 9, 15))
    assert times == [0, 20001, 20031, 20032, 20045]


def midi(*tracks, division=96, kind=1):
    bodies = [bytes.fromhex(track) for track in tracks]
    chunks = (b"MTrk" + struct.pack(">I", len(body)) + body for body in bodies)
    return struct.pack(">4sI3H", b"MThd", 6, kind, len(tracks), division) + b"".join(chunks)


@pytest.fixture
def heard(rig, tmp_path):
    """Each note as (start, end, key) in hundredths of a second, and the length."""

    def run(data, *speed):
        (tmp_path / "tune.mid").write_bytes(data)
        events, error = parse_midi(rig.midi.read_notes(str(tmp_path / "tune.mid"), *speed))
        assert error is None
        ticks, starts, notes = 0, {}, []
        for delay, kind, key in events:
            assert delay * 96000 < 2**16 * rig.midi.TICKS_A_SECOND
            ticks += delay
            now = round(100 * ticks / rig.midi.TICKS_A_SECOND)
            if kind == 9:
                starts[key] = now
            elif kind == 8:
                notes.append((starts.pop(key), now, key))
        assert not starts
        return sorted(notes), now

    return run


SLOWER = "60 ff5103 0f4240"  # after a beat, to 60 a minute
TWO_BEATS = "00 90457f 60 4500 00 477f 60 804700"


def test_tracks_play_together_by_the_tempo_map(heard):
    data = midi(SLOWER, TWO_BEATS, "30 91307f 60 813000 60 ff2f00")
    assert heard(data) == ([(0, 50, 69), (25, 100, 48), (50, 150, 71)], 200)


@pytest.mark.parametrize("speed, beat", [((240,), 25), ((60, 48), 200), ((None, 192), 25)], ids=str)
def test_a_program_can_set_the_speed(speed, beat, heard):
    assert heard(midi(TWO_BEATS), *speed)[1] == 2 * beat


def test_a_films_frames_as_ticks(heard):
    assert heard(midi(SLOWER, TWO_BEATS, division=0xE804))[1] == 200  # 24 frames of 4


def test_long_notes_and_rests(heard):
    assert heard(midi("8f00 90457f 8f00 804500 8f00 ff2f00")) == ([(1000, 2000, 69)], 3000)


def test_what_editors_add_is_passed_over(heard):
    extras = "00 ff5902 01ff 00 f003 7e7ff7 00 c005 00 d040 00 ff6020" + "41" * 32
    data = midi(extras + "00 90457f 30 ff7e00 30 4500 00 ff2f00 0000")
    wrapped = b"RIFF....RMIDdata...." + data[:14] + b"XFIH\0\0\0\2.." + data[14:] + b"LIST"
    assert heard(wrapped) == ([(0, 50, 69)], 50)


def test_a_full_chord_keeps_its_bass_and_its_top(heard):
    notes, _ = heard(midi("".join(f"00 90{key:02x}7f" for key in range(60, 70)) + "60 ff2f00"))
    assert [key for _, _, key in notes] == [60, 65, 66, 67, 68, 69]


def test_a_key_that_is_struck_again_or_shared(heard):
    legato = "00 90457f 60 457f 06 4500 5a 4500"
    assert heard(midi(legato))[0] == [(0, 50, 69), (50, 100, 69)]
    assert heard(midi("00 90457f 00 457f 60 4500 60 ff2f00"))[0] == [(0, 50, 69)]
    assert heard(midi("00 90457f 30 4500", "00 91457f 60 4500"))[0] == [(0, 50, 69)]


def test_drums_are_not_played_as_notes(heard, capsys):
    assert heard(midi("00 99247f 60 2400")) == ([], 50)
    assert "tune.mid plays without its drums" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("events", "lost"),
    [
        ("00 e00050", "bends"),
        ("00 b0407f 00 c005", "instruments, pedal"),
        ("".join(f"00 90{key}7f" for key in range(30, 36)), "notes past six at once"),
        ("00 e00040 00 b04000 00 c000", None),
    ],
)
def test_what_is_left_out_is_said(events, lost, heard, capsys):
    heard(midi(events + TWO_BEATS))
    said = capsys.readouterr().out
    assert f"tune.mid plays without its {lost}:" in said if lost else not said


def test_damage_names_the_file(heard):
    whole, chance = midi(SLOWER, TWO_BEATS), random.Random(1)
    for data in (*(whole[:size] for size in range(len(whole))), midi("", "", kind=2)):
        with pytest.raises(ValueError, match="tune.mid"):
            heard(data)
    for _ in range(200):
        data = bytearray(whole)
        data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            assert len(heard(data)[0]) <= 3
        except ValueError as error:
            assert "tune.mid" in str(error)
