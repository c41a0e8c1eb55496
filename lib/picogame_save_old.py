"""Reads the earlier formats of picogame_save, and earlier schemas. Numbers are little endian.

Version 1, the original picogame's, lies at the save's offset:

    "PG", 1, FNV-1a of the key (4 bytes), the bare values, the sum of all those bytes (1)

Version 2 starts on any 16-byte block, and the highest serial number of a name counts:

    "PG", 2, length of the name (1), size of name and body (2), that size inverted (2),
    Adler-32 of all that follows (4), serial number (4), name, body
"""

import struct

from picogame_save import _items, _pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping
    from typing import Any

_BLOCK = 16


def read(memory: bytearray, name: bytes, schema: "Mapping[str, tuple[str, Any]]") -> "bytes | None":
    """A save's body, from either format. It spoils this copy of the memory."""
    original = _original(memory, name, schema)
    saves: "dict[bytes, bytes]" = {}
    take_over(memory, saves)
    return saves.get(name, original)


def converted(items: "tuple[Any, ...]", code: str, default: "Any") -> "tuple[Any, ...]":
    """Stored items under a field's new code. The default supplies what is new or cannot fit."""
    defaults = struct.unpack("<" + code, _pack(code, _items(default)) or b"")
    kept = [
        item[: len(new)] if isinstance(item, bytes) and isinstance(new, bytes) else item
        for item, new in zip(items, defaults)
    ]
    packed = _pack(code, tuple(kept) + defaults[len(kept) :])
    return struct.unpack("<" + code, packed) if packed else defaults


def take_over(image: bytearray, saves: "dict[bytes, bytes]") -> None:
    """Clear the image of version 2, and add the newest record of each name that `saves` lacks."""
    half = len(image) // 2
    for _, start, end in sorted(_records(image), reverse=True):
        record = bytes(image[start:end])
        if _adler(record[12:]) == record[8:12]:
            body = _BLOCK + record[3]
            saves.setdefault(record[_BLOCK:body], record[body:])
        else:
            # Torn; or in the lower half, written over by a program that keeps its data there.
            start = max(start, min(half, end))
        image[start:end] = b"\xff" * (end - start)


def originals(memory: bytearray) -> "list[tuple[int, int]]":
    """Where the records of version 1 lie, as their values may look like erased memory.

    They state no size. One ends at the first right sum that comes before erased bytes.
    """
    found = []
    start = memory.find(b"PG\1")
    while start >= 0:
        total = 0
        for at in range(start, len(memory)):
            if memory[at] == total != 0xFF and all(b == 0xFF for b in memory[at + 1 : at + 4]):
                found.append((start, at))
                break
            total = total + memory[at] & 0xFF
        start = memory.find(b"PG\1", start + 1)
    return found


def _records(image: bytearray) -> "Iterator[tuple[int, int, int]]":
    """The serial number, start and end of each record of version 2."""
    at = 0
    while at + _BLOCK <= len(image):
        magic, _, size, inverse, _, serial = struct.unpack_from("<3sBHH4sI", image, at)
        if magic == b"PG\2" and size ^ inverse == 0xFFFF and at + _BLOCK + size <= len(image):
            yield serial, at, at + _BLOCK + size
            at += size + -size % _BLOCK
        at += _BLOCK


def _adler(data: bytes) -> bytes:
    low, high = 1, 0
    for byte in data:
        low = (low + byte) % 65521
        high = (high + low) % 65521
    return struct.pack("<HH", low, high)


def _original(
    memory: bytearray, name: bytes, schema: "Mapping[str, tuple[str, Any]]"
) -> "bytes | None":
    digest = 0x811C9DC5
    for byte in name[2:]:
        digest = (digest ^ byte) * 0x01000193 & 0xFFFFFFFF
    start = name[0] | name[1] << 8
    if memory[start : start + 7] != b"PG\1" + struct.pack("<I", digest):
        return None
    body, at = b"", start + 7
    for field, (code, _) in schema.items():  # this dict's own order, on this interpreter
        size = struct.calcsize("<" + code)
        body += ("%s\0%s\0" % (field, code)).encode() + bytes(memory[at : at + size])
        at += size
    return body if memory[at : at + 1] == bytes((sum(memory[start:at]) & 0xFF,)) else None
