"""For picogame_save_nvm, when its log is full or missing: where a new one goes, and the erase."""

import os
import struct
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BLOCK = 16
_ERASED = b"\xff" * _BLOCK
_LEAST_ROOM = 384  # for about 30 small saves between two erases


def rewrite(nvm: "Any", start: int, saves: "dict[bytes, bytes]", reserve: int) -> bool:
    """Make a new log of these saves and all the others. False if they do not fit."""
    import picogame_save_nvm as log

    for end, crc, payload in log._entries(start):  # noqa: B007
        if crc32(payload, log._WHOLE) == crc:
            name = payload[1 : 1 + payload[0]]
            if name not in saves:
                saves[name] = log._replay(name, start)[0] or b""
    image = nvm[:]
    taken = _survey(image, range(max(start, 0), end), saves)
    entries = [log._whole(name, saves[name]) for name in sorted(saves)]
    at = _place(taken, log._HEAD + sum(map(len, entries)), reserve)
    if at < 0 or not entries:
        return False
    if _same(nvm, image):  # the first save on this board
        log._append(at, log._head(at))
        log._append(at + log._HEAD, entries[0])
    else:
        for part in [log._head(at)] + entries:
            image[at : at + len(part)] = part
            at += len(part)
        _replace(nvm, image, log._SPARE)
    return True


def _survey(image: bytearray, log: range, saves: "dict[bytes, bytes]") -> bytearray:
    """Clear the image of all that is ours, adding old saves. Returns which blocks are taken.

    The image is the only large thing made here, as a game's heap may have few large gaps.
    """
    upper = range(len(image) // 2, len(image))
    if not any(image[at] for at in upper) and (image[:3] == b"PG\1" or not any(image)):
        log = upper  # someone has wiped the memory with zeros
    for at in log:
        image[at] = 0xFF
    taken = bytearray(len(image) // _BLOCK)
    if image.find(b"PG\1") >= 0 or image.find(b"PG\2") >= 0:
        import picogame_save_old

        picogame_save_old.take_over(image, saves)
        for start, end in picogame_save_old.originals(image):
            for at in range(start, end, _BLOCK):
                taken[at // _BLOCK] = 1
    for at in range(0, len(image), _BLOCK):
        if image[at : at + _BLOCK] != _ERASED:  # also a torn head, which may be anyone's data
            taken[at // _BLOCK] = 1
    return taken


def _place(taken: bytearray, size: int, reserve: int) -> int:
    """Where a log of this size should start, or -1. It had better have `reserve` bytes to grow.

    Programs keep their own data in the lower half. So the log goes there only if it must, or if
    it is cramped and that half is blank; and then it still keeps away from the bottom.
    """
    half = len(taken) // 2
    reserve = 0 if any(taken[:half]) else max(reserve, _LEAST_ROOM)
    start, length = _longest_run(taken, half)
    if length >= size + reserve:
        return start
    start, length = _longest_run(taken, 0)
    return start + (length - size) // 4 // _BLOCK * _BLOCK if length >= size else -1


def _same(nvm: "Any", image: bytearray) -> bool:
    return all(nvm[at : at + 256] == image[at : at + 256] for at in range(0, len(image), 256))


def _replace(nvm: "Any", image: bytearray, spare: str) -> None:
    """Erase the memory and write the image. A board with a saves partition keeps a copy meanwhile.

    That partition is FAT on bare flash, where every write erases a part of the directory. It is
    no safer than the memory, but the two are never written at once.
    """
    try:
        with open(spare, "wb") as file:
            file.write(struct.pack("<I", crc32(image)))
            file.write(image)
    except OSError:
        if _read(spare):  # an earlier copy, which would come back in place of this image
            raise
    nvm[0 : len(image)] = image
    if not _same(nvm, image):
        raise OSError("microcontroller.nvm is worn out")
    _remove(spare)


def recover(nvm: "Any", spare: str) -> None:
    """Finish a _replace() that lost its power. What was saved since lies in the copy's 0xFF."""
    image = _read(spare)
    if len(image) == len(nvm) and any(a not in (b, 0xFF) for a, b in zip(image, nvm[:])):
        nvm[0 : len(image)] = image
    _remove(spare)


def _longest_run(taken: bytearray, first: int) -> "tuple[int, int]":
    """The start and length in bytes of the most free blocks in a row, from this block on.

    A block beside a taken one is left alone: the data may begin or end with 0xFF.
    """
    best = run = end = 0
    for block in range(first, len(taken)):
        run = 0 if any(taken[max(block - 1, 0) : block + 2]) else run + 1
        if run >= best:
            best, end = run, block + 1
    return (end - best) * _BLOCK, best * _BLOCK


def _read(spare: str) -> bytes:
    try:
        with open(spare, "rb") as file:
            crc, image = file.read(4), file.read()
    except OSError:
        return b""
    return image if crc == struct.pack("<I", crc32(image)) else b""


def _remove(spare: str) -> None:
    try:
        os.remove(spare)
    except OSError:
        pass
