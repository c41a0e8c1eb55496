"""Engine objects and sounds, with their buffers. Each counts for as long as it lives."""

import weakref
from collections import Counter
from collections.abc import KeysView
from dataclasses import dataclass
from typing import Any

import picogame as pg
from picogame.sim.memory.census import own_size
from picogame.sim.memory.sizes import BLOCK, blocks
from picogame.sim.memory.users import User


@dataclass
class _Entry:
    user: User
    size: int = 0
    owners: int = 0


class Held:
    """By the id() of an object or a buffer."""

    def __init__(self) -> None:
        self.total = 0
        self._entries: dict[int, _Entry] = {}

    def keys(self) -> KeysView[int]:
        return self._entries.keys()

    def user(self, key: int) -> User | None:
        return self._entries[key].user if key in self._entries else None

    def size(self, key: int) -> int:
        return self._entries[key].size if key in self._entries else 0

    def by_user(self) -> Counter[User]:
        found: Counter[User] = Counter()
        for entry in [*self._entries.values()]:
            found[entry.user] += entry.size
        return found

    def put(self, owner: object, thing: object, user: User, size: int) -> None:
        """`thing` is the owner itself, or a buffer that it may share with others."""
        key = id(thing)
        entry = self._entries.setdefault(key, _Entry(user))
        self.total += size - entry.size
        entry.size = size
        if thing is not owner or not entry.owners:
            entry.owners += 1
            kept = None if thing is owner else thing  # so that no other takes its id()
            weakref.finalize(owner, self._drop_owner, key, kept).atexit = False

    def _drop_owner(self, key: int, kept: object) -> None:
        self._entries[key].owners -= 1
        if not self._entries[key].owners:
            self.total -= self._entries.pop(key).size


def is_own_block(owner: object, buffer: object) -> bool:
    """What the engine allocates is bytes here, and bare memory on a board."""
    writers = pg.Tilemap | pg.Canvas | pg.Particles | pg.Framebuffer | pg.Panel
    return isinstance(buffer, bytes) and isinstance(owner, writers)


def buffer_size(owner: object, buffer: Any) -> int:
    bare = blocks(memoryview(buffer).nbytes)
    return bare if is_own_block(owner, buffer) else own_size(buffer) or BLOCK + bare


def describe(thing: Any) -> str:
    """Its type, and its size if that is for good."""
    name = type(thing).__name__
    if isinstance(thing, pg.Bitmap | pg.Canvas):
        return f"{name} {thing.width}x{thing.height}"
    return f"{name} {thing.cols}x{thing.rows}" if isinstance(thing, pg.Tilemap) else name
