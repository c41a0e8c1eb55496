import io
import os
import subprocess
import wave
from pathlib import Path

import numpy as np
import pytest
import soundfile
from picogame.art.conversion import read_source
from picogame.art.job import Job
from picogame.assets.target import Target

RATE = 22050


def tone(rate, hertz=440, seconds=0.5, level=0.5):
    return level * np.sin(2 * np.pi * hertz * np.arange(int(rate * seconds)) / rate)


@pytest.fixture
def record(tmp_path):
    def run(levels, rate=RATE, name="úder.wav", **form):
        soundfile.write(tmp_path / name, levels, rate, **form)
        return tmp_path / name

    return run


def converted(path, language="circuitpython", **options):
    """The levels and the rate of the WAV that a board gets."""
    job = Job(path, options, Target(language))
    with wave.open(io.BytesIO(read_source(job).as_file())) as file:
        assert file.getnchannels() == 1 and not job.warnings
        data, rate, width = file.readframes(10**7), file.getframerate(), file.getsampwidth()
    if width == 1:
        return np.frombuffer(data, "u1") / 128 - 1, rate
    return np.frombuffer(data, "<i2") / 32768, rate


def amplitude(levels, hertz=440, rate=RATE):
    middle = levels[rate // 10 : rate * 4 // 10]
    return 2 * abs(np.mean(middle * np.exp(2j * np.pi * hertz * np.arange(len(middle)) / rate)))


@pytest.mark.parametrize("rate", [8000, 48000])
@pytest.mark.parametrize(
    ("suffix", "format", "subtype"),
    [
        *(("wav", "WAV", kind) for kind in ("PCM_U8", "PCM_16", "PCM_32", "FLOAT", "DOUBLE")),
        *(("wav", "WAV", kind) for kind in ("ULAW", "ALAW", "IMA_ADPCM", "MS_ADPCM")),
        ("WAV", "WAVEX", "PCM_24"),
        ("ogg", "OGG", "VORBIS"),
        ("flac", "FLAC", "PCM_24"),
        ("mp3", "MP3", "MPEG_LAYER_III"),
        ("aiff", "AIFF", "PCM_16"),
        ("wav", "OGG", "VORBIS"),
    ],
)
def test_every_format_keeps_its_pitch_level_and_length(rate, suffix, format, subtype, record):
    stereo = np.stack([tone(rate, level=0.7), tone(rate, level=0.3)], axis=1)
    levels, new_rate = converted(
        record(stereo, rate, f"a.{suffix}", format=format, subtype=subtype)
    )
    padded = "ADPCM" in subtype or format == "MP3"  # to whole blocks
    assert new_rate == RATE and 0 <= len(levels) - RATE // 2 <= RATE // 4 * padded
    assert amplitude(levels[RATE // 20 * padded :]) == pytest.approx(0.5, abs=0.06)


def test_an_mp3_that_does_not_state_its_length_is_whole(record):
    noise = np.random.default_rng(1).uniform(-0.5, 0.5, RATE // 4)
    path = record(np.concatenate([noise, np.zeros(3 * RATE)]), name="a.mp3")
    data = path.read_bytes()
    assert b"Xing" in data
    path.write_bytes(data[data.index(data[:2], data.index(b"Xing")) :])
    assert len(converted(path)[0]) > 3.25 * RATE


def test_what_the_board_cannot_play_is_filtered_out(record):
    levels, _ = converted(record(tone(48000, 15000), 48000))
    assert abs(levels[1000:-1000]).max() < 0.001


def test_nothing_clips_or_cancels(record):
    loud, _ = converted(record(tone(RATE, level=3), subtype="FLOAT"))
    opposed, _ = converted(record(np.stack([tone(RATE), -tone(RATE)], axis=1)))
    assert [amplitude(loud), amplitude(opposed)] == pytest.approx([1, 0.5], abs=0.01)


def test_a_sound_in_the_boards_format_is_unchanged(record):
    samples = np.random.default_rng(1).integers(-32768, 32768, 999, np.int16)
    assert np.array_equal(converted(record(samples))[0] * 32768, samples)


def test_the_engines_mixer_gets_no_more_than_the_file_has(record):
    path = record(tone(8000), 8000, subtype="PCM_U8")
    asset = read_source(Job(path, {}, Target("micropython")))
    assert (asset.rate, asset.bits, asset.data) == (8000, 8, path.read_bytes()[44:])
    levels, rate = converted(path, rate=11025, bits=8)
    assert rate == 11025 and amplitude(levels, rate=rate) == pytest.approx(0.5, abs=0.01)


def test_a_short_sound_is_in_the_module_and_a_long_one_beside_it(record, convert):
    module = convert(record(tone(RATE, seconds=0.04))).module
    assert (len(module.SAMPLES), module.RATE, module.BITS) == (1764, RATE, 16)
    assert soundfile.info(convert(record(tone(44100), 44100)).module.FILE).frames == RATE // 2


def test_a_header_holds_a_pg_sample(record, convert, tmp_path):
    convert(record(tone(8000), 8000), output="hit.h")
    (tmp_path / "main.c").write_text(
        '#include "hit.h"\n'
        "int main(void) { return hit_sample.size != 8000 || hit_sample.rate != 8000; }\n"
    )
    include = Path(__file__).parents[2] / "include"
    build = [os.environ.get("CC", "cc"), "-Wall", "-Werror", f"-I{include}", "main.c", "-o", "main"]
    subprocess.run(build, cwd=tmp_path, check=True)
    assert subprocess.run([tmp_path / "main"]).returncode == 0


def test_losses_are_said(record, convert):
    path = record(tone(RATE))
    path.write_bytes(path.read_bytes()[: 44 + RATE // 2])
    assert "cut short: 50%" in convert(path).warnings[0]
    first = record(tone(RATE), name="a.ogg").read_bytes()
    path = record(tone(RATE), name="a.ogg")
    path.write_bytes(first + path.read_bytes())
    assert "only the first" in convert(path).warnings[0]


@pytest.mark.parametrize("name", ["a.ogg", "a.mp3"])
@pytest.mark.parametrize("share", [0.7, 0.97])
def test_a_compressed_sound_that_is_cut_short_is_said(record, convert, name, share):
    path = record(np.random.default_rng(0).uniform(-0.3, 0.3, 5 * RATE), name=name)
    assert convert(path).warnings == []
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    assert f"{name} is cut short" in convert(path).warnings[0]


def test_bad_input_is_refused(record, refused, tmp_path):
    assert "no sound" in refused(record(np.zeros(0)))
    assert "10 minutes" in refused(record(np.zeros(700), 1))
    assert "No such file" in refused(tmp_path / "gone.ogg")
    (tmp_path / "text.flac").write_text("not a sound")
    assert "text.flac is not a valid" in refused(tmp_path / "text.flac")
