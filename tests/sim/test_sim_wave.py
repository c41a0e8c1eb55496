"""The verdicts are those of CircuitPython's shared-module/audiocore/WaveFile.c."""

import errno
import struct

import pytest


def chunk(tag, body):
    return tag + struct.pack("<I", len(body)) + body + bytes(len(body) % 2)


def fmt(kind=1, channels=1, bits=16, more=b""):
    return chunk(b"fmt ", struct.pack("<HHIIHH", kind, channels, 8000, 0, 0, bits) + more)


def extensible(kind=0xFFFE, valid_bits=16, inner=1):
    return fmt(kind, more=struct.pack("<HHIH14x", 22, valid_bits, 4, inner))


DATA = chunk(b"data", bytes(400))


@pytest.fixture
def load(played, program):
    def load(chunks, arguments="'/hit.wav'"):
        # The size after RIFF is wrong, which the board does not look at.
        program("", "hit.wav").write_bytes(b"RIFF\0\0\0\0WAVE" + chunks)
        return played(f"import audiocore, io\nsound = audiocore.WaveFile({arguments})")["sound"]

    return load


@pytest.mark.parametrize(
    ("chunks", "length"),
    [
        (fmt() + DATA, 200),
        (fmt(channels=2, bits=8) + DATA, 200),
        (fmt(more=bytes(2)) + DATA, 200),
        (fmt(more=b"\2\0\0\0") + DATA, 200),
        (extensible() + DATA, 200),
        (fmt() + chunk(b"LIST", b"even") + DATA + chunk(b"id3 ", b"odd"), 200),
        (fmt() + b"LIST\3\0\0\0odd" + DATA, 200),
        (fmt() + b"data\xff\xff\xff\xff" + bytes(21), 10),
        (fmt(channels=0) + DATA, 0),
    ],
)
def test_what_the_board_accepts(load, chunks, length):
    assert load(chunks).length == length


@pytest.mark.parametrize(
    ("chunks", "complaint"),
    [
        (b"", "Invalid file"),
        (chunk(b"JUNK", bytes(28)) + fmt() + DATA, "Invalid file"),
        (b"fmt \x10", "chunk size"),
        (fmt(more=bytes(26)) + DATA, "chunk size"),
        (fmt(kind=3) + DATA, "not supported"),
        (fmt(bits=24) + DATA, "not supported"),
        (fmt(channels=3) + DATA, "not supported"),
        (fmt(more=b"\1\0") + DATA, "not supported"),
        (extensible(kind=1) + DATA, "not supported"),
        (extensible(inner=3) + DATA, "not supported"),
        (extensible(valid_bits=12) + DATA, "not supported"),
    ],
)
def test_what_the_board_refuses(load, chunks, complaint):
    with pytest.raises(ValueError, match=f"{complaint}.*hit.wav"):
        load(chunks)


@pytest.mark.parametrize("chunks", [fmt(), fmt() + chunk(b"LIST", b"odd") + DATA])
def test_data_that_the_board_does_not_find(load, chunks):
    with pytest.raises(OSError, match="hit.wav") as caught:
        load(chunks)
    assert caught.value.errno == errno.EIO


@pytest.mark.parametrize(
    ("arguments", "kind"),
    [
        ("open('hit.wav')", TypeError),
        ("io.BytesIO(open('hit.wav', 'rb').read())", TypeError),
        ("'hit.wav', bytearray(1025)", ValueError),
    ],
)
def test_arguments_that_the_board_refuses(load, arguments, kind):
    with pytest.raises(kind, match="byte mode|8-1024"):
        load(fmt() + DATA, arguments)
