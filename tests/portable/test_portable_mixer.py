"""The mixer, on the interpreters that have it."""

import struct
from array import array

import picogame as pg
from kit import raises

PLAIN = bytes(16)
SONG = 8


def with_mixer(test):
    """CircuitPython has none, and on an RP2 it fills only its own output."""
    return lambda: test(pg.Mixer()) if hasattr(getattr(pg, "Mixer", None), "fill") else None


def heard(mixer, blocks=4):
    samples = array("h", bytes(128 * blocks))
    mixer.fill(samples)
    return list(samples)


@with_mixer
def test_a_tone_is_steered_and_released(mixer):
    mixer.play(2, PLAIN, 9 * 256, 128, False)
    samples = heard(mixer, 345)
    assert sum(a < 0 <= b for a, b in zip(samples, samples[1:])) == 440
    assert (max(samples), mixer.playing) == (16383, 4)
    mixer.steer(2, 0, 64)
    assert max(heard(mixer)[64:]) == 8191
    mixer.release(2)
    assert not any(heard(mixer)[128:]) and not mixer.playing


@with_mixer
def test_buffers_may_move_and_shrink_as_they_play(mixer):
    samples = bytearray(struct.pack("<h", 1000) * 5000)
    song = bytearray(b"\1\1" + PLAIN + b"\xfe\xff\x7f\x80\0" + b"\x45\1\xfd\1" * 500)
    mixer.play(0, PLAIN, 0, 256, True, samples, 22050)
    mixer.play(SONG, song, 0, 0, True, samples, 22050)
    assert heard(mixer)[-1] == 1000 and mixer.playing == 0x101
    samples[:] = struct.pack("<h", -2000) * 20000
    assert heard(mixer)[-1] == -2000
    samples[:] = song[:] = b""
    assert not any(heard(mixer)) and not mixer.playing & 1
    mixer.release(SONG)
    heard(mixer)
    assert not mixer.playing


@with_mixer
def test_bad_arguments_change_nothing(mixer):
    raises(ValueError, mixer.play, 9, PLAIN, 0, 256, False)
    raises(ValueError, mixer.play, 0, PLAIN[1:], 0, 256, False)
    raises(ValueError, mixer.play, SONG, b"\2" + PLAIN, 0, 256, False)
    raises(TypeError, mixer.play, 0, PLAIN, 0, 256, False, 7)
    raises(ValueError, mixer.fill, bytearray(100))
    raises(TypeError, mixer.fill, bytes(128))
    assert not mixer.playing
