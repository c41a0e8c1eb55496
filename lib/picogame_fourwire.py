"""Raises the speed of the bus that CircuitPython opened for the board's display.

A FourWire's speed has no setter, and opening a new one resets the panel, which then has lost the
maker's colour tuning. So this changes the number in place, once it has recognised the object.
"""

import struct

_WORDS = 32  # a FourWire's speed lies within these in every release


def speed_up(bus: object, asked: int, wanted: int) -> None:
    """Only a bus that has its SPI inside it and asks for `asked` is the board's own."""
    try:
        import memorymap  # type: ignore[import-not-found]

        memory = memorymap.AddressRange(start=id(bus), length=4 * _WORDS)
    except (ImportError, ValueError):
        return
    words = struct.unpack("<%dI" % _WORDS, memory[:])
    # The number is there twice: the SPI's note of its last speed, and then the FourWire's own.
    if wanted > 0 and words[1] == id(bus) + 8 and words.count(asked) == 2:
        at = 4 * words.index(asked, words.index(asked) + 1)
        memory[at : at + 4] = struct.pack("<I", wanted)
