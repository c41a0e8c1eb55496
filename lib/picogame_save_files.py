"""picogame_save's store on MicroPython: two files for each save, written in turn.

The newer one is never touched, and nothing is renamed, since FAT takes several steps for that.
A file is "PG", version 3, the CRC-32 of all that follows, a serial number and the body. Numbers
are 4 bytes, little endian. It is named by the SHA-256 of the save's name, and the serial's parity.
"""

import os
import struct
import sys
from binascii import crc32, hexlify
from hashlib import sha256

# At the top of a board's flash, so that os.chdir() does not hide it.
_FOLDER = "/picogame_saves" if sys.platform in ("rp2", "esp32") else "picogame_saves"


def capacity() -> int:
    return 0xFFFF


def prepare(name: bytes, size: int) -> None:
    pass


def read(name: bytes) -> "bytes | None":
    return _newest(_stem(name))[1]


def write(name: bytes, body: bytes) -> None:
    stem = _stem(name)
    serial, old = _newest(stem)
    if body == old:
        return
    if not serial and not _exists(_FOLDER):
        os.mkdir(_FOLDER)
    serial += 1
    path = stem + "01"[serial & 1]
    try:
        with open(path, "wb") as file:
            file.write(_head(serial, body))
            file.write(body)
        if _stored(path) != (serial, body):
            raise OSError("the file system is full")
    except OSError:
        if _exists(path):
            os.remove(path)
        raise


def old_memory() -> bytearray:
    """The one file that held all saves of version 2."""
    return bytearray(_contents("picogame.sav"))


def _stem(name: bytes) -> str:
    """Eight and three letters, which FAT keeps in one entry, and so writes in one step."""
    digits = hexlify(sha256(name).digest()).decode()
    return "%s/%s.%s" % (_FOLDER, digits[:8], digits[8:10])


def _head(serial: int, body: bytes) -> bytes:
    number = struct.pack("<I", serial)
    return b"PG\3" + struct.pack("<I", crc32(body, crc32(number))) + number


def _newest(stem: str) -> "tuple[int, bytes | None]":
    even, odd = _stored(stem + "0"), _stored(stem + "1")
    return even if even[0] > odd[0] else odd


def _stored(path: str) -> "tuple[int, bytes | None]":
    """A file's serial number and body, or 0 and None unless it is whole."""
    contents = _contents(path)
    serial, body = int.from_bytes(contents[7:11], "little"), contents[11:]
    return (serial, body) if contents[:11] == _head(serial, body) else (0, None)


def _contents(path: str) -> bytes:
    if not _exists(path):
        return b""
    with open(path, "rb") as file:
        return file.read()


def _exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True
