"""picogame_save's store on MicroPython: a file for each save, replaced by a rename.

A file is "PG", version 3, the CRC-32 of the body (4 bytes, little endian) and the body. It is
named by the SHA-256 of the save's name.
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
    path = _path(name)
    body = _body(path)
    if body is None:
        # littlefs renames in one step, but FAT removes the old file first.
        body = _body(path + ".new")
        if body is not None:
            os.rename(path + ".new", path)
    return body


def write(name: bytes, body: bytes) -> None:
    if body == read(name):
        return
    if not _exists(_FOLDER):
        os.mkdir(_FOLDER)
    path = _path(name)
    draft = path + ".new"
    try:
        with open(draft, "wb") as file:
            file.write(_head(body))
            file.write(body)
        if _body(draft) != body:
            raise OSError("the file system is full")
    except OSError:
        if _exists(draft):
            os.remove(draft)
        raise
    os.rename(draft, path)


def old_memory() -> bytearray:
    """The one file that held all saves of version 2."""
    return bytearray(_contents("picogame.sav"))


def _path(name: bytes) -> str:
    return "%s/%s" % (_FOLDER, hexlify(sha256(name).digest()[:8]).decode())


def _head(body: bytes) -> bytes:
    return b"PG\3" + struct.pack("<I", crc32(body))


def _body(path: str) -> "bytes | None":
    contents = _contents(path)
    body = contents[7:]
    return body if contents[:7] == _head(body) else None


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
