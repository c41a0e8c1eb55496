import struct

import numpy as np
import pytest

RATE = 22050


def wav(rate=RATE, bits=16, channels=1, kind=1, before=b"", after=b"", seconds=0.2, extend=False):
    """440 Hz at half the full level."""
    levels = 0.5 * np.sin(2 * np.pi * 440 * np.arange(int(rate * seconds)) / rate).repeat(channels)
    if kind == 3:
        data = levels.astype(f"<f{bits // 8}").tobytes()
    else:
        words = (levels * 2**31).astype("<i4").view("u1").reshape(-1, 4)
        data = (words[:, 4 - bits // 8 :] ^ (128 if bits == 8 else 0)).tobytes()
    frame = channels * bits // 8
    form = struct.pack("<HHIIHH", 0xFFFE if extend else kind, channels, rate, 0, frame, bits)
    form += struct.pack("<HHIH14x", 22, bits, 0, kind) if extend else b""
    body = before + b"fmt " + struct.pack("<I", len(form)) + form + after
    return b"RIFF\0\0\0\0WAVE" + body + b"data" + struct.pack("<I", len(data)) + data


@pytest.fixture
def path(tmp_path):
    def write(data):
        (tmp_path / "hit.wav").write_bytes(data)
        return str(tmp_path / "hit.wav")

    return write


def assert_is_the_tone(levels, rate=RATE):
    assert len(levels) == pytest.approx(0.2 * rate, abs=2)
    wave = np.exp(2j * np.pi * 440 * np.arange(len(levels)) / rate)
    amplitude = 2 * abs(np.mean(levels * wave))
    assert amplitude == pytest.approx(0.5, abs=0.01)
    assert np.mean(np.square(levels)) == pytest.approx(amplitude**2 / 2, rel=0.005)


FORMS = [
    {"rate": 44100},
    {"rate": 48000, "channels": 2, "bits": 24, "extend": True},
    {"rate": 8000, "channels": 2, "bits": 8},
    {"bits": 32},
    {"bits": 32, "kind": 3},
    {"bits": 64, "kind": 3, "extend": True},
    {"before": b"JUNK\4\0\0\0...."},
    {"after": b"LIST\3\0\0\0...\0"},
]


@pytest.mark.parametrize("form", FORMS, ids=str)
def test_any_plain_wav_suits_the_mixer(form, rig, path, capsys):
    sample = rig.wav.opened(path(wav(**form)), RATE, 1, 16)
    assert (sample.sample_rate, sample.channel_count, sample.bits_per_sample) == (RATE, 1, 16)
    assert_is_the_tone([level for block in sample.blocks() for level in block])
    assert "hit.wav" in capsys.readouterr().out


@pytest.mark.parametrize("form", [{}, {"extend": True}, {"after": b"LIST\2\0\0\0.."}], ids=str)
def test_a_file_of_the_mixers_format_streams(form, rig, path):
    sample = rig.wav.opened(path(wav(seconds=20, **form)), RATE, 1, 16)
    assert isinstance(sample, rig.module("audiocore").WaveFile)


@pytest.mark.parametrize(
    "own, expected", [((8000, 8), (8000, 8)), ((RATE, 16), (RATE, 16)), ((48000, 24), (RATE, 16))]
)
def test_the_engines_mixer_gets_no_more_than_it_can_play(own, expected, rig, path):
    data, rate, bits = rig.wav.read(path(wav(*own)))
    assert (rate, bits) == expected
    assert_is_the_tone(
        np.frombuffer(data, "<i2") / 32768 if bits > 8 else np.array(data) / 128 - 1, rate
    )


def test_bytes_of_another_format_are_fitted(rig):
    sample = rig.wav.fitted(wav(11025)[44:], 11025, 16, RATE, 1, 8)
    assert_is_the_tone([level for block in sample.blocks() for level in block])


def test_errors_name_the_file_and_the_cure(rig, path):
    for data in (b"", b"OggS" * 9, wav()[:30], wav(kind=2), wav(channels=0)):
        with pytest.raises(ValueError, match="hit.wav .* import it as an asset"):
            rig.wav.opened(path(data), RATE, 1, 16)
    with pytest.raises(ValueError, match="hit.wav .44100 Hz.* 22050 Hz and 16 bits"):
        rig.wav.opened(path(wav(44100, seconds=20)), RATE, 1, 16)
