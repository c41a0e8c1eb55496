"""picogame_save's store on CircuitPython: a log in microcontroller.nvm.

Writing to bytes that read 0xFF is safe. Any other write erases all of the memory first. So a save
adds an entry with what changed to the end of the log, and only a full log is rewritten.

    log      0xDF, "PG", version 3, its own address (2 bytes), entries. It starts on a block
    entry    0xDF, size // 128, size % 128, what brings those two to 255, CRC-32 (4), payload
    payload  a whole save: length of the name (1), name, body
             or a patch, any number of: position in the body (2), length (1), bytes

Numbers are little endian. A patch's CRC continues that of its save's entry before. That tells
whose patch it is, and no patch counts without all those that it builds on.

A power cut leaves some bits at 1 that should be 0. So 0xDF, with one zero bit, is written first
and alone: it is there or not. Then comes the size, whose sum is too high if it is unfinished.
Then the rest, which by then is known to be ours.
"""

import os
import struct
import sys
from binascii import crc32

import microcontroller

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_MARK = 0xDF
_HEAD = 6  # the bytes of a log before its entries
_FRAME = 8  # and of an entry before its payload
_BLOCK = 16
_WHOLE = 3  # where the CRC of a whole save starts; from 0, erased bytes could pass
_SPARE = "/saves/picogame.bak"


def capacity() -> int:
    return len(microcontroller.nvm)


def prepare(name: bytes, size: int) -> None:
    """Erase now, as the game starts, if that may spare an erase while it is played."""
    first = _FRAME + 1 + len(name) + size
    if _HEAD + first > capacity():
        raise ValueError("the save and its field names do not fit in %d bytes" % capacity())
    start = _find()
    if start < 0:
        if _holds(b"PG\2"):
            _rewrite(start, {}, first)
        return
    live: "dict[bytes, int]" = {}
    change = 0  # the largest so far
    for end, crc, payload in _entries(start):  # noqa: B007
        if crc32(payload, _WHOLE) == crc:
            owner = payload[1 : 1 + payload[0]]
            change = max(change, live.get(owner, 0))
            live[owner] = _FRAME + len(payload)
        elif payload:
            change = max(change, _FRAME + len(payload))
    spent = end - start - _HEAD - sum(live.values())
    room = _room(end, capacity())
    if name not in live and first <= room + spent:
        change = max(change, first)
    if room < max(change, spent // 3):
        _rewrite(start, {}, change)


def read(name: bytes) -> "bytes | None":
    return _replay(name, _find())[0]


def write(name: bytes, body: bytes) -> None:
    start = _find()
    old, crc, end = _replay(name, start)
    if body == old:
        return
    entry = _whole(name, body)
    if old and len(old) == len(body):
        entry = min(entry, _entry(_patch(old, body), crc), key=len)
    half = capacity() // 2
    if start < 0 and len(entry) < half // 2 and _room(0, capacity()) == capacity():
        _append(half, _head(half))  # a blank memory, as _rewrite() would fill it with far more heap
        _append(half + _HEAD, entry)
    elif end and _room(end, len(entry)) >= len(entry):
        _append(end, entry)
    elif not _rewrite(start, {name: body}, len(entry) if old else 0):
        raise OSError("other saves or other data have filled microcontroller.nvm")


def old_memory() -> "bytearray | None":
    """A copy of the memory, if it may hold a record of an earlier format."""
    return microcontroller.nvm[:] if _holds(b"PG\1") or _holds(b"PG\2") else None


def _holds(mark: bytes) -> bool:
    nvm = microcontroller.nvm  # in pieces, as a game's heap may have no large gap left
    return any(nvm[at : at + 258].find(mark) >= 0 for at in range(0, len(nvm), 256))


def _head(start: int) -> bytes:
    return struct.pack("<B3sH", _MARK, b"PG\3", start)


def _entry(payload: bytes, crc: int) -> bytes:
    high, low = divmod(len(payload), 128)
    return struct.pack("<4BI", _MARK, high, low, 255 - high - low, crc32(payload, crc)) + payload


def _whole(name: bytes, body: bytes) -> bytes:
    return _entry(bytes((len(name),)) + name + body, _WHOLE)


def _patch(old: bytes, new: bytes) -> bytes:
    runs: "list[list[int]]" = []
    for at in range(len(new)):
        if old[at] != new[at]:
            if runs and at - runs[-1][1] <= 3 and at - runs[-1][0] < 255:  # cheaper than a new run
                runs[-1][1] = at + 1
            else:
                runs.append([at, at + 1])
    return b"".join([struct.pack("<HB", at, end - at) + new[at:end] for at, end in runs])


def _find() -> int:
    """Where the log starts, or -1."""
    nvm = microcontroller.nvm
    try:
        os.stat(_SPARE)
    except OSError:
        pass
    else:
        import picogame_save_erase

        picogame_save_erase.recover(nvm, _SPARE)
    for start in range(0, len(nvm), _BLOCK):
        if nvm[start] == _MARK and nvm[start : start + _HEAD] == _head(start):
            return start
    return -1


def _entries(start: int) -> "Iterator[tuple[int, int, bytes]]":
    """Each entry's end, its CRC (not yet checked) and its payload; last, the log's end alone."""
    nvm, unpack = microcontroller.nvm, struct.unpack
    limit = len(nvm)
    at = 0 if start < 0 else start + _HEAD
    while 0 < at <= limit - _FRAME:
        mark, high, low, rest, crc = unpack("<4BI", nvm[at : at + 8])
        end = at + 8 + high * 128 + low
        if mark != _MARK:
            break
        if high + low + rest == 255 and end <= limit:
            yield end, crc, bytes(nvm[at + 8 : end])
            at = end
        elif high + low + rest > 255 and nvm[at + 4] in (_MARK, 0xFF):
            at += 4  # a size that lost its power
        else:
            break
    yield at, -1, b""


def _replay(name: bytes, start: int) -> "tuple[bytes | None, int, int]":
    """A save's body, the CRC of its last entry, and the log's end."""
    label = bytes((len(name),)) + name
    body, last = None, 0
    for end, crc, payload in _entries(start):  # noqa: B007
        if body is not None and crc32(payload, last) == crc:
            last = crc
            at, size = 0, len(payload)
            while at < size:
                to, length = payload[at] | payload[at + 1] << 8, payload[at + 2]
                at += 3 + length
                body[to : to + length] = payload[at - length : at]
        elif payload.startswith(label) and crc32(payload, _WHOLE) == crc:
            body, last = bytearray(payload[len(label) :]), crc
    return None if body is None else bytes(body), last, end


def _room(end: int, wanted: int) -> int:
    """The erased bytes after the log, counted until there are enough.

    They stop a block short of other data, which may well begin with 0xFF.
    """
    nvm = microcontroller.nvm
    for at in range(end - end % _BLOCK, len(nvm), _BLOCK):
        if min(nvm[max(at, end) : at + _BLOCK]) < 0xFF or at - _BLOCK - end >= wanted:
            return max(at - _BLOCK - end, 0)
    return len(nvm) - end


def _append(at: int, data: bytes) -> None:
    nvm = microcontroller.nvm
    for start, end in ((0, 1), (1, 4), (4, len(data))):
        nvm[at + start : at + end] = data[start:end]
    if nvm[at : at + len(data)] != data:
        raise OSError("microcontroller.nvm is worn out")


def _rewrite(start: int, saves: "dict[bytes, bytes]", reserve: int) -> bool:
    import picogame_save_erase

    del sys.modules["picogame_save_erase"]  # seldom needed, so its heap goes back to the game
    return picogame_save_erase.rewrite(microcontroller.nvm, start, saves, reserve)
