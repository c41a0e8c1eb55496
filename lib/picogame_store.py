"""Named records in non-volatile memory, under picogame_save.

A new record goes beside the last one, never over it, and the newest with a right checksum counts.
So a write that is cut short loses nothing, and flash is erased only once in many writes: writing
to bytes that read 0xFF needs no erase. Records fill the memory from the top, and stay in its upper
half while they can, because other programs keep their data at the bottom.

A record starts on a 16-byte block. Little endian:

    "PG", version 2, name length (1 byte), size of name and body (2), that size inverted (2),
    Adler-32 of all that follows (4), serial number (4), name, body
"""

import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FILE = "picogame.sav"  # stands in for the memory on MicroPython

_MAGIC = b"PG\2"
_BLOCK = 16
_ERASED_BLOCK = b"\xff" * _BLOCK

# What is lost by writing over a block, least first.
_ERASED, _SPENT, _FOREIGN, _LOW_BLANK, _PREVIOUS, _LOW_FOREIGN, _TAKEN = range(7)


def memory() -> "Any":
    """microcontroller.nvm; on MicroPython, the contents of FILE."""
    if _uses_file():
        contents = bytearray(_ERASED_BLOCK * 256)
        if _has_file():
            with open(FILE, "rb") as file:
                file.readinto(contents)
        return contents
    nvm = getattr(_module("microcontroller"), "nvm", None)
    if nvm is None:
        raise RuntimeError("this board has no non-volatile memory to save in")
    return nvm


def size_of(name: bytes, body: bytes) -> int:
    """The bytes that a record takes."""
    if len(name) > 255:
        raise ValueError("the save's key is too long")
    return _blocks(len(name) + len(body)) * _BLOCK


def read(name: bytes) -> "bytes | None":
    """The body last written under this name, or None."""
    record = _survey(memory())[1].get(name)
    return record[3] if record else None


def write(name: bytes, body: bytes) -> None:
    """Store a body under a name. OSError if other names have filled the memory."""
    nvm = memory()
    losses, newest = _survey(nvm)
    serial = 0
    if name in newest:
        serial, block, count, old_body = newest[name]
        if body == old_body:
            return
        losses[block : block + count] = bytes((_PREVIOUS,)) * count
    size = len(name) + len(body)
    count = _blocks(size)
    block, loss = _cheapest(losses, count)
    if loss == _TAKEN:
        raise OSError("other games' saves have filled the non-volatile memory")
    checked = struct.pack("<I", serial + 1) + name + body
    record = (
        _MAGIC + struct.pack("<BHH", len(name), size, size ^ 0xFFFF) + _adler(checked) + checked
    )
    record += _ERASED_BLOCK[: -len(record) % _BLOCK]

    # An erase cannot be avoided now, so have the same one clear the way for the next writes.
    wiped = [i for i in range(len(losses)) if _ERASED < losses[i] <= min(loss, _FOREIGN)]
    start = min(wiped + [block]) * _BLOCK
    end = max(wiped + [block + count - 1]) * _BLOCK + _BLOCK
    span = nvm[start:end]
    for i in wiped:
        span[i * _BLOCK - start : (i + 1) * _BLOCK - start] = _ERASED_BLOCK
    span[block * _BLOCK - start : (block + count) * _BLOCK - start] = record
    nvm[start:end] = span
    if _uses_file():
        with open(FILE, "r+b" if _has_file() else "wb") as file:
            file.write(nvm)


def _module(name: str) -> "Any":
    try:
        return __import__(name)
    except ImportError:
        return None


def _uses_file() -> bool:
    return _module("microcontroller") is None and _module("machine") is not None


def _has_file() -> bool:
    import os

    try:
        os.stat(FILE)
    except OSError:
        return False
    return True


def _blocks(size: int) -> int:
    return 1 + (size + _BLOCK - 1) // _BLOCK


def _adler(data: bytes) -> bytes:
    low, high = 1, 0
    for byte in data:
        low = (low + byte) % 65521
        high = (high + low) % 65521
    return struct.pack("<HH", low, high)


def _survey(nvm: "Any") -> "tuple[bytearray, dict[bytes, tuple[int, int, int, bytes]]]":
    """Each block's loss, and by name the newest good record: serial, block, blocks, body."""
    losses = bytearray(len(nvm) // _BLOCK)
    half = len(losses) // 2
    zeros = bytes(_BLOCK)
    found = []
    block = 0
    while block < len(losses):
        head = bytes(nvm[block * _BLOCK : (block + 1) * _BLOCK])
        count, high, low = 1, _FOREIGN, _LOW_FOREIGN
        if head == _ERASED_BLOCK:
            high, low = _ERASED, _LOW_BLANK
        elif head == zeros:
            high, low = _SPENT, _LOW_BLANK
        elif head.startswith(_MAGIC):
            high, low = _SPENT, _LOW_BLANK
            name_size, size, inverse, _, serial = struct.unpack_from("<BHH4sI", head, 3)
            if size ^ inverse == 0xFFFF and block + _blocks(size) <= len(losses):
                count = _blocks(size)
                found.append((serial, block, name_size, size))
        for i in range(block, block + count):
            losses[i] = low if i < half else high
        block += count
    newest = {}
    for serial, block, name_size, size in sorted(found, reverse=True):
        start = (block + 1) * _BLOCK
        name = bytes(nvm[start : start + name_size])
        if name not in newest:
            checked = bytes(nvm[start - 4 : start + size])
            if _adler(checked) == bytes(nvm[start - 8 : start - 4]):
                count = _blocks(size)
                newest[name] = serial, block, count, checked[4 + name_size :]
                losses[block : block + count] = bytes((_TAKEN,)) * count
    return losses, newest


def _cheapest(losses: bytearray, count: int) -> "tuple[int, int]":
    """The highest run of `count` blocks that loses least, and its loss."""
    for loss in range(_TAKEN):
        run = 0
        for block in range(len(losses) - 1, -1, -1):
            run = run + 1 if losses[block] <= loss else 0
            if run == count:
                return block, loss
    return 0, _TAKEN
