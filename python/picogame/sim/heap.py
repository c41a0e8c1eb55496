"""What the engine's objects and their buffers would take from the board's heap."""

import gc
import weakref
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from picogame.sim.boards import Board

_BLOCK = 16  # the collector hands out whole blocks
_BUFFER_HEADER = 16
_UNLIMITED = 1 << 29  # what gc.mem_free() starts from on a board without a limit


@dataclass
class Allocation:
    label: str
    size: int
    users: int = 0


def _rounded(size: int) -> int:
    return -(-size // _BLOCK) * _BLOCK


class Heap:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.used = 0
        self.peak = 0
        self._allocations: dict[int, Allocation] = {}

    @property
    def free(self) -> int:
        return (self.board.heap or _UNLIMITED) - self.used

    def largest(self, count: int = 5) -> list[tuple[str, int]]:
        """The biggest uses, as (what, bytes). Allocations of the same name are added up."""
        groups: dict[str, list[int]] = {}
        for allocation in list(self._allocations.values()):
            groups.setdefault(allocation.label, []).append(allocation.size)
        totals = [
            (label if len(sizes) == 1 else f"{label} (x{len(sizes)})", sum(sizes))
            for label, sizes in groups.items()
        ]
        return sorted(totals, key=lambda total: -total[1])[:count]

    def hold(
        self, owner: object, label: str, size: int, buffers: Iterable[tuple[str, Any]] = ()
    ) -> None:
        """Count `size` bytes, and each named buffer once, for as long as `owner` lives."""
        self._take(owner, object(), label, size)
        for name, buffer in buffers:
            whole = memoryview(buffer).obj  # slices of an arena share one allocation
            self._take(owner, whole, name, memoryview(whole).nbytes + _BUFFER_HEADER)

    def _take(self, owner: object, memory: object, label: str, size: int) -> None:
        if id(memory) not in self._allocations:
            size = _rounded(size)
            self._make_room(label, size)
            self._allocations[id(memory)] = Allocation(label, size)
            self.used += size
            self.peak = max(self.peak, self.used)
        self._allocations[id(memory)].users += 1
        weakref.finalize(owner, self._give_back, memory).atexit = False

    def _give_back(self, memory: object) -> None:
        allocation = self._allocations[id(memory)]
        allocation.users -= 1
        if not allocation.users:
            self.used -= self._allocations.pop(id(memory)).size

    def _make_room(self, label: str, size: int) -> None:
        heap, largest_block = self.board.heap, self.board.largest_block
        if heap is None or largest_block is None:
            return
        if size > self.free:
            gc.collect()
        if size > largest_block:
            limit = f"the {self.board.name}'s largest free block has {largest_block:,}"
        elif size > self.free:
            limit = f"the {self.board.name} has {self.free:,} of {heap:,} left"
        else:
            return
        users = "; ".join(f"{name}: {total:,}" for name, total in self.largest()) or "nothing"
        raise MemoryError(f"{label} needs {size:,} bytes, but {limit}. Largest in use: {users}")
