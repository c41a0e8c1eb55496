"""The board's `time`, `os`, `random` and the like: CPython's own, with members replaced."""

import gc
import io
import os
import random
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from types import ModuleType
from typing import Any, Protocol

from picogame.sim.boards import Board
from picogame.sim.clock import MILLISECOND, SECOND, Clock, nanoseconds
from picogame.sim.drive import EPOCH, Drive
from picogame.sim.heap import Heap
from picogame.sim.imports import Importer
from picogame.sim.runtime import Runtime

_TICKS = 1 << 30
_FILE_CALLS = (
    *("chdir", "getcwd", "listdir", "mkdir", "remove", "rename", "rmdir"),
    *("stat", "statvfs", "sync", "utime"),
)
_PATH_QUESTIONS = ("exists", "getsize", "isdir", "isfile")


class Parts(Protocol):
    """Those of a Device that its modules are made of."""

    board: Board
    clock: Clock
    heap: Heap
    resources: ExitStack
    runtime: Runtime
    seed: int
    settings: dict[str, str]


def _variant(module: ModuleType, /, **members: object) -> ModuleType:
    variant = ModuleType(module.__name__)
    vars(variant).update(vars(module), **members)
    return variant


def _time(device: Parts) -> ModuleType:
    clock = device.clock

    def now() -> int:
        return EPOCH + clock.uptime() // SECOND

    def seconds() -> float:
        return clock.uptime() / SECOND

    def mktime(when: tuple[int, ...]) -> int:
        import calendar

        return calendar.timegm(when)

    micropython: dict[str, Callable[..., object]] = {
        "sleep_ms": lambda ms: clock.sleep(max(ms, 0) * MILLISECOND),
        "sleep_us": lambda us: clock.sleep(max(us, 0) * 1000),
        "ticks_ms": lambda: clock.uptime() // MILLISECOND % _TICKS,
        "ticks_us": lambda: clock.uptime() // 1000 % _TICKS,
        "ticks_add": lambda ticks, delta: (ticks + delta) % _TICKS,
        "ticks_diff": lambda later, earlier: (later - earlier + _TICKS // 2) % _TICKS - _TICKS // 2,
    }
    return _variant(
        time,
        sleep=lambda duration: clock.sleep(nanoseconds(duration)),
        monotonic=seconds,
        monotonic_ns=clock.uptime,
        perf_counter=seconds,
        perf_counter_ns=clock.uptime,
        time=(lambda: EPOCH + seconds()) if device.runtime.as_version_1 else now,
        time_ns=lambda: EPOCH * SECOND + clock.uptime(),
        localtime=lambda when=None: time.gmtime(now() if when is None else when),
        mktime=mktime,
        **(micropython if device.board.has_machine else {}),
    )


def _gc(device: Parts) -> ModuleType:
    device.resources.callback(gc.enable if gc.isenabled() else gc.disable)

    def collect() -> None:
        gc.collect()

    def counted() -> Heap:
        device.heap.count()
        return device.heap

    def mem_free() -> int:
        is_for_art = sys._getframe(1).f_globals.get("__name__") == "picogame_assets"
        return device.heap.roughly_free if is_for_art else counted().free

    return _variant(gc, collect=collect, mem_free=mem_free, mem_alloc=lambda: counted().used)


def _os(device: Parts) -> ModuleType:
    drive = device.runtime.drive
    return _variant(
        os,
        getenv=lambda key, default=None: device.settings.get(key, default),
        urandom=random.Random(device.seed).randbytes,
        **(_file_calls(drive, device.board.has_machine) if drive else {}),
    )


def _file_calls(drive: Drive, micropython: bool) -> dict[str, object]:
    """A board's, and the few of CPython's that games use along with them."""

    def asks(question: Callable[..., object]) -> Callable[..., object]:
        return lambda path: question(drive.to_read(path))

    questions = {name: asks(getattr(os.path, name)) for name in _PATH_QUESTIONS}
    return {
        **{name: getattr(drive, name) for name in _FILE_CALLS},
        **({"ilistdir": drive.ilistdir} if micropython else {}),
        "sep": "/",
        "unlink": drive.remove,
        "replace": drive.rename,
        "makedirs": lambda path, *args, **named: os.makedirs(drive.to_change(path), *args, **named),
        "path": _variant(os.path, **questions),
    }


def _io(device: Parts) -> ModuleType:
    return _variant(io, open=device.runtime.builtins["open"])


class _Sys(ModuleType):
    """CPython's, live, but for where modules are looked for and kept."""

    def __init__(self, importer: Importer) -> None:
        super().__init__("sys")
        vars(self).update(_importer=importer, modules=importer.modules)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._importer if name == "path" else sys, name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._importer if name == "path" else sys, name, value)


def _sys(device: Parts) -> ModuleType:
    return _Sys(device.runtime.importer)


def _builtins(device: Parts) -> ModuleType:
    return device.runtime.builtins_module


def _random(device: Parts) -> ModuleType:
    generator = random.Random(device.seed)
    members = {name: getattr(generator, name) for name in random.__all__ if name in dir(generator)}
    members["seed"] = lambda a=None: generator.seed(device.clock.uptime() if a is None else a)

    class Random(random.Random):
        def seed(self, a: Any = None, version: int = 2) -> None:
            super().seed(generator.getrandbits(64) if a is None else a, version)

    return _variant(random, Random=Random, **members)


def _asyncio(device: Parts) -> ModuleType:
    import asyncio

    class Selector:
        def select(self, timeout: float | None = None) -> list[Any]:
            device.clock.sleep(SECOND if timeout is None else nanoseconds(timeout))
            return []

    class Loop(asyncio.BaseEventLoop):
        """It has no sockets, which a browser lacks."""

        _selector = Selector()

        def _process_events(self, events: object) -> None:
            pass

        def _write_to_self(self) -> None:
            pass

        def time(self) -> float:
            return device.clock.now / SECOND

        def default_exception_handler(self, context: dict[str, Any]) -> None:
            if isinstance(context.get("exception"), Exception):  # not the simulator's stop
                super().default_exception_handler(context)

    loop = Loop()
    device.resources.callback(loop.close)
    return _variant(
        asyncio,
        run=loop.run_until_complete,
        create_task=loop.create_task,
        get_event_loop=lambda: loop,
        new_event_loop=lambda: loop,
        sleep_ms=lambda ms: asyncio.sleep(ms / 1000),
    )


BUILDERS: dict[str, Callable[[Parts], ModuleType]] = {
    "time": _time,
    "gc": _gc,
    "os": _os,
    "io": _io,
    "sys": _sys,
    "builtins": _builtins,
    "random": _random,
    "asyncio": _asyncio,
}
