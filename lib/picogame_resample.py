"""Brings a sound to a mixer's rate and depth, on the board."""

import gc
import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

_SPARE_BYTES = 8192


def converted(
    name: str,
    pieces: "Iterator[bytes]",
    size: int,
    own: "tuple[int, int, int, bool]",
    rate: int,
    bits: int,
) -> bytearray:
    """Mono samples, as in a WAV, from `size` bytes, whose `own` format is given.

    That is its channels, its rate, its bits, and whether its samples are floats.
    """
    channels, own_rate, own_bits, is_float = own
    width = bits // 8
    needed = size // (channels * own_bits // 8) * rate // own_rate * width
    samples = _buffer(needed)
    if samples is None:
        raise ValueError(
            "%s (%d Hz, %d bits, %d channels) needs %d bytes of RAM: shorten it, or on "
            "CircuitPython stream it as a plain mono WAV of %d Hz and %d bits"
            % (name, own_rate, own_bits, channels, needed, rate, bits)
        )
    at = total = summed = due = before = 0
    for piece in pieces:
        if (channels, own_rate, own_bits) == (1, rate, bits):
            piece = piece[: needed - at]
            memoryview(samples)[at : at + len(piece)][:] = piece
            at += len(piece)
            continue
        for level in _levels(piece, own_bits // 8, is_float):
            total += level
            summed += 1
            if summed % channels:
                continue
            due += rate
            if due < own_rate:
                continue  # going down, a sample is the mean of those that it replaces
            level = total // summed
            total = summed = 0
            while due >= own_rate:
                due -= own_rate
                value = level
                if rate > own_rate:  # going up, it lies on a line between two
                    value -= (level - before) * (256 * due // rate) >> 8
                if width == 1:
                    samples[at] = (value >> 8) + 128
                else:
                    samples[at] = value & 255
                    samples[at + 1] = value >> 8 & 255
                at += width
            before = level
    return samples


def _buffer(size: int) -> "bytearray | None":
    gc.collect()
    try:
        fits = size + _SPARE_BYTES <= gc.mem_free()  # type: ignore[attr-defined]
        return bytearray(size) if fits else None
    except MemoryError:  # no free piece is that large
        return None


def _levels(piece: bytes, width: int, is_float: bool) -> "Sequence[int]":
    """In 16 bits."""
    count = len(piece) // width
    piece = piece[: count * width]
    if is_float:
        values = struct.unpack("<%d%s" % (count, "f" if width == 4 else "d"), piece)
        return [int(32767 * max(-1, min(1, value))) for value in values]
    if width == 1:
        return [(byte - 128) << 8 for byte in piece]
    if width == 2:
        return struct.unpack("<%dh" % count, piece)
    ends = range(width - 1, len(piece), width)
    return [((piece[end] ^ 128) - 128) << 8 | piece[end - 1] for end in ends]
