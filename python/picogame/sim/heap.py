"""What a game would take from the board's heap, and the MemoryError when that is too much.

Two things are too slow to do all the time. A census of all objects is taken now and then, and in
between a running figure follows what is made. Finding what `deploy` trims from the libraries waits
until someone asks for a figure, or until the game would fail with whole ones.
"""

import gc
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from types import CodeType, CoroutineType, FrameType, ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from picogame.sim.boards import Board
from picogame.sim.memory import Install, held, sizes, users
from picogame.sim.memory.census import BUFFERS, Census, Namespace, mark_as_grown, own_size
from picogame.sim.memory.modules import Modules
from picogame.sim.memory.sizes import BLOCK, blocks
from picogame.sim.memory.space import Space, Step
from picogame.sim.memory.users import User

if TYPE_CHECKING:
    from picogame.sim.runtime import Runtime

_UNLIMITED = 1 << 29  # what gc.mem_free() starts from on a board without a limit
_LARGE = 2048  # from here on, a request may fail for want of one block
_LONGEST_GAP = 4096  # steps of the clock between two censuses
_LONGEST_HISTORY = 4096
_FEW = 64

_T = TypeVar("_T")


class _Roots(NamedTuple):
    modules: list[Namespace]
    running: list[tuple[CodeType, Namespace]]  # each call's code and variables


class Heap:
    def __init__(self, board: Board, install: Install, runtime: "Runtime") -> None:
        install = install.on(board)
        room = install.heap(board)
        self.limit = room[0] if room else None
        self.users: Counter[User] = Counter()  # at the last census
        self.fullest: Counter[User] = Counter()  # at the one that found most
        self.modules = Modules(board.entry, install)
        self.space = Space(*room or (_UNLIMITED, _UNLIMITED))
        self.is_late = False  # the game has played for a while
        self.failure: tuple[User, str] | None = None  # the last, and its cause
        self._name = os.path.basename(board.name)
        self._runtime = runtime
        self._held = held.Held(self._follow_new)
        self._rest = 0  # the running figure, without what is held
        self._new: dict[int, tuple[object, int]] = {}  # made since the last census, by id()
        self._most_new = _FEW  # before those that are garbage are looked for
        self._reached = 0  # the most that was in use, without garbage
        self._buffers: dict[int, int] = {}  # the sizes of those that it found
        self._history: list[tuple[Step, int]] | None = []  # until trimming, with modules so far
        self._is_watched = False
        self._made_in_play = False
        self._last_roots: _Roots | None = None
        self._steps = self._gap = 1

    @property
    def install(self) -> Install:
        return self.modules.install

    @property
    def used(self) -> int:
        """The running figure."""
        return (self.limit or _UNLIMITED) - self.free

    @property
    def free(self) -> int:
        self._is_watched = True
        self._drop_garbage()
        return self._free

    @property
    def roughly_free(self) -> int:
        """Unless figures are wanted, libraries count whole: trimming would delay the start."""
        if self._is_watched:
            self.count()
        return self._free

    @property
    def largest_block(self) -> int:
        return self.space.largest_block(self._sum, self.is_late)

    @property
    def peak(self) -> int:
        self._trim()
        return self.space.peak

    def name_of(self, object_id: int) -> str:
        return str(self._held.user(object_id) or "a layer")

    def largest(self) -> dict[str, int]:
        """The five biggest users at the last census. What one line made is added up."""
        return {str(user): size for user, size in self.users.most_common(5)}

    def count(self) -> int:
        """Take a census, and return the bytes in use."""
        self._is_watched = True
        if not self._trim():
            self._census()
        return self.used

    def check(self) -> None:
        """Take a census, and fail if the game has outgrown the heap."""
        self._census()
        if self._free < 0 or self._is_watched:
            self._trim()
        if self._free < 0:
            self._fail(
                self.users.most_common(1)[0][0],
                f"the game needs {self.used:,} bytes, but {self._the_heap()}",
            )

    def close(self) -> None:
        """The game is about to be stopped. Later counts are of what it has now."""
        self._last_roots = self._roots()

    def follow(self, now: int) -> None:
        """At each step of the clock. A census comes the sooner, the faster the heap fills."""
        self.space.is_quiet = not self._made_in_play
        self._steps -= 1 if self.limit or self._is_watched else 0
        if self._steps <= 0 and any(map(self._runtime.is_board_code, _stack(sys._getframe()))):
            before, self._steps = self.users.total(), self._gap
            self.check()
            steps_left = self._gap * self._free // max(self.users.total() - before, 1)
            self._steps = self._gap = max(1, min(8 * self._gap, steps_left // 2, _LONGEST_GAP))

    def load(self, source: bytes, compiled: CodeType) -> None:
        """Count a module that is about to run."""
        file, modules = compiled.co_filename, self.modules
        if not modules.costs:
            self._rest += self.install.engine_bytes
        with _untraced():
            modules.add(source, compiled, self._runtime.origin(file) == "library")
        lasting, brief, block = modules.costs[-1]
        user = User(users.IMPORTING if self.install.compiled else users.COMPILING, file)
        with modules.without_the_last():
            if self._is_watched or not self._has_room(lasting + brief, block):
                self._trim()
                lasting, brief, block = modules.costs[-1]
            self._request(user, lasting + brief, block)
        self._rest += lasting

    def on_new(self, thing: _T, grew: bool, unshared: object) -> _T:
        """Board code has got this buffer, string or list. It is new if nothing else has it."""
        if sys.getrefcount(thing) > sys.getrefcount(unshared):
            return thing
        if grew and isinstance(thing, list):
            mark_as_grown(thing)
        size = own_size(thing)
        self._made_in_play |= self.is_late
        if size > BLOCK and self.limit:
            if size >= _LARGE or size > self._free:
                self._request(self._user(type(thing).__name__), size, size - BLOCK)
            self._follow_new(thing, size)
            if len(self._new) > self._most_new:
                self._drop_garbage()
                self._most_new = _FEW + 2 * len(self._new)
        return thing

    def _follow_new(self, thing: object, size: int) -> None:
        """Count it until it is garbage, or a census finds who has it."""
        if self.limit:
            self._rest += size
            self._new[id(thing)] = thing, size

    def count_engine_object(self, thing: object, entries: int, ordered: bool, memo: bool) -> None:
        size = next(size for kind, size in sizes.ENGINE.items() if isinstance(thing, kind))
        # A scene gets its strips before its first layer, and may then hold thousands of those.
        parts = () if entries else gc.get_referents(thing)
        buffers = [each for each in parts if isinstance(each, (*BUFFERS, memoryview))]
        each_entry = sizes.SCENE_ENTRY + ordered * sizes.SCENE_ORDER
        self.hold(thing, size + entries * each_entry + memo * blocks(sizes.SCENE_MEMO), buffers)

    def hold(self, owner: object, size: int, buffers: Iterable[Any] = ()) -> None:
        """For as long as `owner` lives, count it as `size` bytes, and each of its buffers once."""
        self._made_in_play |= self.is_late
        user = self._held.user(id(owner)) or self._user(held.describe(owner))
        self._hold(owner, owner, user, blocks(size))
        for buffer in buffers:
            whole = memoryview(buffer).obj  # the slices of an arena share one allocation
            # The engine's own blocks start as zeros, unlike the cells that a Tilemap borrows.
            is_bytes = type(whole) is bytes and (not held.is_own_block(owner, whole) or any(whole))
            if not (is_bytes and whole in self.modules.literals):
                self._hold(owner, whole, user, held.buffer_size(owner, whole))

    def _hold(self, owner: object, thing: object, user: User, size: int) -> None:
        key = id(thing)
        paid = self._new.pop(key, (None, 0))[1] or self._buffers.pop(key, 0)
        had = paid + self._held.size(key)
        self._rest -= paid
        self._held.put(owner, thing, user, had)  # or a census on the way would count it too
        if size > had:
            self._request(user, size - had, size)
        self._held.resize(key, size)

    @property
    def _sum(self) -> int:
        return self._rest + self._held.total

    @property
    def _free(self) -> int:
        return self.space.size - self._sum

    def _user(self, what: str) -> User:
        """With the game's line that is running."""
        frame: FrameType | None = sys._getframe()
        while frame and self._runtime.origin(frame.f_code.co_filename) != "game":
            frame = frame.f_back
        return User(what, frame.f_code.co_filename, frame.f_lineno) if frame else User(what)

    def _step(self, user: User | None, size: int, block: int) -> Step:
        return Step(user, self._sum, size, block if block >= _LARGE else 0, self.is_late)

    def _has_room(self, size: int, block: int) -> bool:
        return self.space.has_room(self._step(None, size, block))

    def _request(self, user: User, size: int, block: int) -> None:
        """Make room for `size` more bytes, which need a free piece of `block` bytes."""
        if self.limit and self._sum + size > self._reached + _LARGE:  # garbage makes no peak
            (self._census if self.is_late else self._drop_garbage)()
            self._reached = max(self._reached, min(self._sum + size, self.limit))
        elif block >= _LARGE:
            self._drop_garbage()
        for look_closer in self._drop_garbage, self._census, self._trim:
            if self._has_room(size, block):
                break
            look_closer()
        if self._has_room(size, block):
            self._take(self._step(user, size, block))
        elif block >= max(_LARGE, self.largest_block + 1):
            self._fail(
                user,
                f"{user} needs {block:,} bytes in one piece, but the {self._name}'s largest free "
                f"block has {self.largest_block:,}, of {max(self._free, 0):,} that are free",
            )
        else:
            self._fail(user, f"{user} needs {size:,} bytes, but {self._the_heap()}")

    def _take(self, step: Step) -> None:
        is_news = step.block or step.used + step.size > self.space.fullest
        self.space.take(step)
        if self._history is not None and is_news and len(self._history) < _LONGEST_HISTORY:
            self._history.append((step, len(self.modules.costs)))

    def _the_heap(self) -> str:
        left = f"{self._free:,} left of " if self._free >= 0 else ""
        return f"the {self._name} has {left}{self.limit:,}"

    def _fail(self, user: User, cause: str) -> None:
        if self._runtime.as_version_1:  # it was recorded when far less was counted
            self._runtime.note("this game would run out of memory on the board")
            return
        self.failure = user, f"{cause} ({self.install})"
        largest = "".join(f"\n{total:9,}  {user}" for user, total in self.largest().items())
        raise MemoryError(f"{self.failure[1]}. Largest in use:{largest}")

    def _trim(self) -> bool:
        """If that is still to do: count the libraries as deployed, from the start of the game."""
        if self._history is None or not self.modules.program:
            return False
        history, self._history = self._history, None
        whole, whole_engine = self.modules.costs, self.install.engine_bytes
        with _untraced():
            self.modules.trim()
        costs = self.modules.costs
        saved = [old.lasting - new.lasting for old, new in zip(whole, costs, strict=True)]
        engine_saved = whole_engine - self.install.engine_bytes
        self.space, self.fullest = self.space.anew(), Counter()
        for step, loaded in history:
            step = step._replace(used=step.used - engine_saved * (loaded > 0))
            if step.user and step.user.what in (users.COMPILING, users.IMPORTING):
                loaded -= 1
                step = step._replace(size=costs[loaded].lasting + costs[loaded].brief)
            self.space.take(step._replace(used=step.used - sum(saved[:loaded])))
        self._census()
        return True

    def _drop_garbage(self) -> None:
        """Forget the new objects that only this table refers to, the outer lists first."""
        for key in reversed([*self._new]):
            if sys.getrefcount(self._new[key][0]) <= 2:
                self._rest -= self._new.pop(key)[1]

    def _collect(self) -> None:
        """A new list may be part of a cycle of garbage, which this table must not keep alive."""
        new = {key: size for key, (_, size) in [*self._new.items()]}
        kept = {key: each for key, (each, _) in [*self._new.items()] if not gc.is_tracked(each)}
        self._new = {}
        gc.collect()
        if len(kept) < len(new):
            kept |= {id(each): each for each in gc.get_objects() if id(each) in new}
        self._new |= {key: (kept.pop(key), size) for key, size in new.items() if key in kept}
        self._drop_garbage()

    def _roots(self) -> _Roots:
        builtins = self._runtime.builtins
        modules = [vars(each) for each in [*sys.modules.values()] if type(each) is ModuleType]
        # The program comes last, so that what it imports stays with the module that made it.
        namespaces = [each for each in modules if each.get("__builtins__") is builtins]
        namespaces.sort(key=lambda each: each["__name__"] == "__main__")
        frames = [
            frame
            for stack in map(_stack, sys._current_frames().values())
            for frame in stack
            if self._runtime.is_board_code(frame)
        ]
        if "asyncio" in self.modules.names:  # its tasks wait where no variable leads
            tasks = (each.cr_frame for each in gc.get_objects() if type(each) is CoroutineType)
            frames += [frame for frame in tasks if frame and self._runtime.is_board_code(frame)]
        namespaces += [frame.f_globals for frame in frames]
        return _Roots(namespaces, [(frame.f_code, dict(frame.f_locals)) for frame in frames])

    def _census(self) -> None:
        with _untraced():
            self._drop_garbage()
            roots = self._last_roots or self._roots()
            self._collect()
            found = self._weigh(roots)
        self._rest = found.total()
        self.users = found + self._held.by_user()
        self._take(Step(None, self._sum))
        self.users[users.TABLES] = self.space.tables
        if self.users.total() >= self.fullest.total():
            self.fullest = self.users

    def _weigh(self, roots: _Roots) -> Counter[User]:
        modules = self.modules
        names = {each.get("__name__") for each in roots.modules}
        names.update(os.path.basename(file).removesuffix(".py") for file in modules.by_file)
        counted = self._held.keys() | modules.tuples.keys()
        builtins = self._runtime.builtins
        census = Census(builtins, names, counted, modules.literals, self.install.micropython)
        for namespace in roots.modules:
            census.enter(namespace)
        found = modules.weigh(census)
        for code, scope in roots.running:
            if code.co_name != "<module>":
                user = User(f"variables of {code.co_name}()", code.co_filename, code.co_firstlineno)
                found[user] += sum(map(census.weigh, scope.values()))
            elif module := modules.by_file.get(code.co_filename):
                found[User(users.CODE, code.co_filename)] += module.code.top_level
        # What no variable leads to is part of an expression that is not finished.
        new = ((key, thing, census.weigh(thing)) for key, (thing, _) in [*self._new.items()])
        self._new = {key: (thing, size) for key, thing, size in new if size}
        found[users.UNFINISHED] = sum(size for _, size in self._new.values())
        if modules.costs:
            found[users.ENGINE] = self.install.engine_bytes
        self._buffers = census.buffers
        return found


def _stack(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


@contextmanager
def _untraced() -> Iterator[None]:
    """The game's thread is traced, which would make counting several times slower."""
    trace = sys.gettrace()
    sys.settrace(None)
    try:
        yield
    finally:
        sys.settrace(trace)
