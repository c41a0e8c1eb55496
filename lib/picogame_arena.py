"""One big buffer, taken while the heap is still in one piece and then lent out."""

import picogame as pg


class Arena:
    """Lends out `size` bytes in order. Pieces come back together, by release() or reset()."""

    def __init__(self, size: int) -> None:
        self._memory = memoryview(bytearray(size))
        self._used = 0

    def alloc(self, size: int) -> memoryview:
        """A piece on a 4-byte boundary. It holds whatever its last user left there."""
        if size < 0:
            raise ValueError("size must not be negative")
        if size > self.free():
            raise MemoryError("the arena has %d bytes left, not %d" % (self.free(), size))
        start = self._used
        self._used = min((start + size + 3) & ~3, len(self._memory))
        return self._memory[start : start + size]

    def canvas(self, width: int, height: int, transparent: "int | None" = None) -> pg.Canvas:
        """A Canvas whose pixels are a piece of the arena."""
        pixels = self.alloc(width * height * 2)
        return pg.Canvas(width, height, transparent=transparent, buffer=pixels)

    def free(self) -> int:
        """The bytes not lent out."""
        return len(self._memory) - self._used

    def mark(self) -> int:
        return self._used

    def release(self, mark: int) -> None:
        """Take back every piece lent since mark(). Stop using them first."""
        if not 0 <= mark <= self._used:
            raise ValueError("this mark was released already")
        self._used = mark

    def reset(self) -> None:
        self._used = 0
