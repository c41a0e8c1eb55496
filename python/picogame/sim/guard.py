"""Keeps a game inside its folder when it goes through `pathlib`, `shutil` or the like.

A board has none of those, so their paths stay this computer's, and a change outside is refused.
"""

import functools
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Any

from picogame.sim.drive import Drive

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
# CPython's audit events: which arguments are changed, and whether that follows a link.
_CHANGES = {
    "open": ((0,), True),
    "os.chmod": ((0,), True),
    "os.chown": ((0,), True),
    "os.truncate": ((0,), True),
    "os.utime": ((0,), True),
    "os.link": ((0, 1), False),
    "os.mkdir": ((0,), False),
    "os.remove": ((0,), False),
    "os.rename": ((0, 1), False),
    "os.rmdir": ((0,), False),
    "os.symlink": ((1,), False),
    "shutil.rmtree": ((0,), False),
    "sqlite3.connect": ((0,), True),
}
_guarded: list[tuple[Drive, Callable[[FrameType], bool]]] = []


@contextmanager
def guarding(drive: Drive, is_board_code: Callable[[FrameType], bool]) -> Iterator[None]:
    _add_hook()
    _guarded.append((drive, is_board_code))
    try:
        yield
    finally:
        _guarded.pop()


@functools.cache
def _add_hook() -> None:
    sys.addaudithook(_audit)  # for good: a hook cannot be removed


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in _CHANGES or not _guarded:
        return
    drive, is_board_code = _guarded[-1]
    frame: FrameType | None = sys._getframe().f_back
    while frame and not is_board_code(frame):
        if frame.f_globals.get("__name__", "").startswith(("picogame.", "importlib._")):
            return  # the simulator's own work, or an import
        frame = frame.f_back
    positions, contents = _CHANGES[event]
    for path in (arguments[position] for position in positions):
        if frame and not isinstance(path, int):
            place = Path.cwd() / os.fsdecode(path)
            if event == "open" and not arguments[2] & _WRITING:
                drive.watch.add(place)
            elif path != os.devnull:
                drive.allow_change(place, path, contents=contents or place.name == "..")
