"""Engine objects and sounds, with their buffers. Each counts for as long as it lives."""

import gc
import weakref
from collections import Counter
from collections.abc import Callable, KeysView
from dataclasses import dataclass
from typing import Any

import picogame as pg
from picogame.sim.memory.census import own_size
from picogame.sim.memory.sizes import BLOCK, CROWD_MEMBER, blocks
from picogame.sim.memory.users import User


@dataclass
class _Entry:
    user: User
    size: int = 0
    owners: int = 0


class Held:
    """By the id() of an object or a buffer. A game may keep a buffer that has lost its owners."""

    def __init__(self, on_ownerless: Callable[[object, int], None]) -> None:
        self._on_ownerless = on_ownerless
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
        self.resize(key, size)
        if thing is not owner or not entry.owners:
            entry.owners += 1
            kept = None if thing is owner else thing  # so that no other takes its id()
            may_stay = thing is not owner and not is_own_block(owner, thing)
            weakref.finalize(owner, self._drop_owner, key, kept, may_stay).atexit = False

    def resize(self, key: int, size: int) -> None:
        self.total += size - self._entries[key].size
        self._entries[key].size = size

    def _drop_owner(self, key: int, kept: object, may_stay: bool) -> None:
        self._entries[key].owners -= 1
        if not self._entries[key].owners:
            size = self._entries.pop(key).size
            self.total -= size
            if may_stay:
                self._on_ownerless(kept, size)


def is_own_block(owner: object, buffer: object) -> bool:
    """What the engine allocates is bytes here, and bare memory on a board."""
    writers = pg.Tilemap | pg.Canvas | pg.Particles | pg.Field | pg.Framebuffer | pg.Panel
    return isinstance(buffer, bytes) and isinstance(owner, writers)


def _first_bytes(owner: object) -> bytes:
    return next(part for part in gc.get_referents(owner) if isinstance(part, bytes))


def buffer_size(owner: object, buffer: Any) -> int:
    if isinstance(owner, pg.Crowd) and buffer is _first_bytes(owner):
        return blocks(CROWD_MEMBER * len(owner.sprites))  # its pointers are wider here
    bare = blocks(memoryview(buffer).nbytes)
    return bare if is_own_block(owner, buffer) else own_size(buffer) or BLOCK + bare


def describe(thing: Any) -> str:
    """Its type, and its size if that is for good."""
    name = type(thing).__name__
    if isinstance(thing, pg.Bitmap | pg.Canvas):
        return f"{name} {thing.width}x{thing.height}"
    return f"{name} {thing.cols}x{thing.rows}" if isinstance(thing, pg.Tilemap) else name
