"""What the engine's objects and their buffers would take from the board's heap."""

import gc
import os
import sys
import weakref
from array import array
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from types import FrameType
from typing import Any

import picogame as pg
from picogame.sim.boards import Board

# Bytes without the buffers, as gc.mem_alloc() counts them in CircuitPython on an RP2040.
_OBJECT_SIZES: dict[type, int] = {
    pg.Bitmap: 48,
    pg.Sprite: 48,
    pg.Tilemap: 592,
    pg.Canvas: 144,
    pg.Particles: 208,
    pg.StripDraw: 240,
    pg.Triangles: 64,
    pg.Scene: 192,
    pg.Framebuffer: 64,
    pg.Display: 112,
    pg.Panel: 272,
}
_SCENE_ENTRY = 40
_BUFFER_HEADER = 16
_BLOCK = 16  # the collector hands out whole blocks
_UNLIMITED = 1 << 29  # what gc.mem_free() starts from on a board without a limit


def _is_own_block(owner: object, buffer: object) -> bool:
    """What the engine allocates is bytes here, and bare memory on a board."""
    writers = pg.Tilemap | pg.Canvas | pg.Particles | pg.Framebuffer | pg.Panel
    return isinstance(buffer, bytes) and isinstance(owner, writers)


@dataclass
class _Allocation:
    name: str
    size: int = 0
    users: int = 0


class Heap:
    def __init__(self, board: Board, origin: Callable[[str], str]) -> None:
        self.used = 0
        self.peak = 0
        self._board = board
        self._origin = origin
        self._allocations: dict[int, _Allocation] = {}  # by the id() of an object or a buffer

    @property
    def free(self) -> int:
        return (self._board.heap or _UNLIMITED) - self.used

    def name_of(self, object_id: int) -> str:
        allocation = self._allocations.get(object_id)
        return allocation.name if allocation else "a layer"

    def largest(self) -> dict[str, int]:
        """The five biggest users and their bytes. What one line of the game made is added up."""
        totals: Counter[str] = Counter()
        for allocation in list(self._allocations.values()):
            totals[allocation.name] += allocation.size
        return dict(totals.most_common(5))

    def count_engine_object(self, thing: object, entries: int) -> None:
        size = next(size for kind, size in _OBJECT_SIZES.items() if isinstance(thing, kind))
        # A scene gets its strips before its first layer, and may then hold thousands of those.
        held = () if entries else gc.get_referents(thing)
        buffers = [
            each for each in held if isinstance(each, bytes | bytearray | memoryview | array)
        ]
        self.hold(thing, size + entries * _SCENE_ENTRY, buffers)

    def hold(self, owner: object, size: int, buffers: Iterable[Any] = ()) -> None:
        """For as long as `owner` lives, count it as `size` bytes, and each of its buffers once."""
        known = self._allocations.get(id(owner))
        name = known.name if known else self._describe(owner)
        self._allocate(id(owner), name, size)
        if not known:
            self._add_user(owner, id(owner), None)
        for buffer in buffers:
            whole = memoryview(buffer).obj  # the slices of an arena share one allocation
            header = 0 if _is_own_block(owner, whole) else _BUFFER_HEADER
            self._allocate(id(whole), name, memoryview(whole).nbytes + header)
            self._add_user(owner, id(whole), whole)

    def _describe(self, thing: Any) -> str:
        """Its type, its size if that is for good, and the line of the game that made it."""
        name = type(thing).__name__
        if isinstance(thing, pg.Bitmap | pg.Canvas):
            name += f" {thing.width}x{thing.height}"
        elif isinstance(thing, pg.Tilemap):
            name += f" {thing.cols}x{thing.rows}"
        frame: FrameType | None = sys._getframe()
        while frame and self._origin(frame.f_code.co_filename) != "game":
            frame = frame.f_back
        if frame:
            name += f" ({os.path.basename(frame.f_code.co_filename)}:{frame.f_lineno})"
        return name

    def _allocate(self, key: int, name: str, size: int) -> None:
        size = -(-size // _BLOCK) * _BLOCK
        allocation = self._allocations.get(key) or _Allocation(name)
        allocation.users += 1  # so that it outlives the collection in _make_room
        try:
            self._make_room(name, size, size - allocation.size)
        finally:
            allocation.users -= 1
        self.used += size - allocation.size
        self.peak = max(self.peak, self.used)
        allocation.size = size
        self._allocations[key] = allocation

    def _add_user(self, owner: object, key: int, buffer: object) -> None:
        self._allocations[key].users += 1
        weakref.finalize(owner, self._drop_user, key, buffer).atexit = False

    def _drop_user(self, key: int, buffer: object) -> None:
        """`buffer` was kept until now so that no other could take its id()."""
        self._allocations[key].users -= 1
        if not self._allocations[key].users:
            self.used -= self._allocations.pop(key).size

    def _make_room(self, name: str, size: int, growth: int) -> None:
        board = self._board
        if board.heap is None or board.largest_block is None:
            return
        if growth > self.free:
            gc.collect()
        if size > board.largest_block:
            limit = f"the {board.name}'s largest free block has {board.largest_block:,}"
        elif growth > self.free:
            limit = f"the {board.name} has {self.free:,} of {board.heap:,} left"
        else:
            return
        users = "".join(f"\n{total:9,}  {user}" for user, total in self.largest().items())
        raise MemoryError(f"{name} needs {size:,} bytes, but {limit}. Largest in use:{users}")
