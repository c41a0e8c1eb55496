"""The board's `time`, `gc`, `os`, `random` and `asyncio`: CPython's own, with members replaced."""

import gc
import os
import random
import time
from collections.abc import Callable
from types import ModuleType
from typing import TYPE_CHECKING, Any

from picogame.sim.clock import MILLISECOND, SECOND, nanoseconds

if TYPE_CHECKING:
    from picogame.sim.device import Device

_EPOCH = 1_577_836_800  # a board without a battery starts in 2020
_TICKS = 1 << 30
_TAKE_PATHS = ("chdir", "listdir", "mkdir", "remove", "rename", "rmdir", "stat")


def _variant(module: ModuleType, /, **members: object) -> ModuleType:
    variant = ModuleType(module.__name__)
    vars(variant).update(vars(module), **members)
    return variant


def _time(device: "Device") -> ModuleType:
    clock = device.clock

    def now() -> int:
        return _EPOCH + clock.uptime() // SECOND

    def seconds() -> float:
        return clock.uptime() / SECOND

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
        time=lambda: _EPOCH + seconds(),
        time_ns=lambda: _EPOCH * SECOND + clock.uptime(),
        localtime=lambda when=None: time.gmtime(now() if when is None else when),
        **(micropython if device.board.has_machine else {}),
    )


def _gc(device: "Device") -> ModuleType:
    def collect() -> None:
        gc.collect()

    return _variant(
        gc,
        collect=collect,
        mem_free=lambda: device.heap.free,
        mem_alloc=lambda: device.heap.used,
    )


def _os(device: "Device") -> ModuleType:
    on_drive = device.runtime.on_drive

    def rooted(function: Callable[..., object]) -> Callable[..., object]:
        return lambda *paths, **options: function(*map(on_drive, paths), **options)

    return _variant(
        os,
        getenv=lambda key, default=None: device.settings.get(key, default),
        urandom=random.Random(device.seed).randbytes,
        **{name: rooted(getattr(os, name)) for name in _TAKE_PATHS},
    )


def _random(device: "Device") -> ModuleType:
    generator = random.Random(device.seed)
    members = {name: getattr(generator, name) for name in random.__all__ if name in dir(generator)}
    members["seed"] = lambda a=None: generator.seed(device.clock.uptime() if a is None else a)
    return _variant(random, **members)


def _asyncio(device: "Device") -> ModuleType:
    import asyncio
    import selectors

    class Selector(selectors.SelectSelector):
        def select(self, timeout: float | None = None) -> list[Any]:
            device.clock.sleep(SECOND if timeout is None else nanoseconds(timeout))
            return []

    class Loop(asyncio.SelectorEventLoop):
        def time(self) -> float:
            return device.clock.now / SECOND

        def default_exception_handler(self, context: dict[str, Any]) -> None:
            if isinstance(context.get("exception"), Exception):  # not the simulator's stop
                super().default_exception_handler(context)

    loop = Loop(Selector())
    device.resources.callback(loop.close)
    return _variant(
        asyncio,
        run=loop.run_until_complete,
        create_task=loop.create_task,
        get_event_loop=lambda: loop,
        new_event_loop=lambda: loop,
        sleep_ms=lambda ms: asyncio.sleep(ms / 1000),
    )


BUILDERS: dict[str, Callable[["Device"], ModuleType]] = {
    "time": _time,
    "gc": _gc,
    "os": _os,
    "random": _random,
    "asyncio": _asyncio,
}
