"""One big buffer, taken while the heap is still in one piece and then lent out."""

import picogame as pg


class Arena:
    """Lends out two bytes a pixel, in order. Pieces come back together, by release() or reset()."""

    def __init__(self, pixels: int) -> None:
        self.buf = bytearray(2 * pixels)
        self.mv = memoryview(self.buf)
        self.used = 0

    def alloc(self, nbytes: int, align: int = 1) -> memoryview:
        """A piece that starts at a multiple of `align`. It holds what its last user left there."""
        if nbytes < 0:
            raise ValueError("nbytes must not be negative")
        start = self.used + -self.used % max(align, 1)
        if start + nbytes > len(self.mv):
            left = max(len(self.mv) - start, 0)
            raise MemoryError("the arena has %d bytes left, not %d" % (left, nbytes))
        self.used = start + nbytes
        return self.mv[start : self.used]

    def canvas(self, w: int, h: int, transparent: "int | None" = None) -> pg.Canvas:
        """A Canvas whose pixels are a piece of the arena."""
        return pg.Canvas(w, h, transparent=transparent, buffer=self.alloc(2 * w * h, 2))

    def free(self) -> int:
        """The bytes not lent out."""
        return len(self.mv) - self.used

    def mark(self) -> int:
        return self.used

    def release(self, m: int) -> None:
        """Take back every piece lent since mark() gave `m`. Stop using them first."""
        if not 0 <= m <= self.used:
            raise ValueError("this mark was released already")
        self.used = m

    def reset(self) -> None:
        self.used = 0
