"""Tracebacks of a game's own lines, and the errors that a game hides with `except`."""

import traceback
from collections.abc import Callable
from types import FrameType, ModuleType, TracebackType
from typing import Any

from picogame.sim.assets import AssetImportError

Origin = Callable[[str], str]
_Place = tuple[type, str, int]


def describe(error: BaseException, origin: Origin) -> str:
    """The traceback, without the simulator's frames."""
    report = traceback.TracebackException.from_exception(error)
    pending = [report]
    while pending:
        part = pending.pop()
        part.stack[:] = [
            each for each in part.stack if origin(each.filename) in ("game", "library")
        ]
        pending += filter(None, (part.__cause__, part.__context__))
    return "".join(report.format()).rstrip()


def lacking_module(error: BaseException) -> str | None:
    """The name of the module, if the error is that one has no such member or is not there."""
    if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        return error.obj.__name__
    return error.name if isinstance(error, ImportError) else None


def _place(error: BaseException, trace: TracebackType | None) -> _Place:
    *_, (frame, line) = traceback.walk_tb(trace)
    return type(error), frame.f_code.co_filename, line


class Swallowed:
    """A trace function that collects what our libraries and stand-ins raise into board code.

    Games wrap sound, saves and titles in `except Exception`, where a fault would go unseen.
    """

    def __init__(self, origin: Origin, board_builtins: object) -> None:
        self._origin = origin
        self._board_builtins = board_builtins
        self._tracebacks: dict[_Place, str] = {}  # as text: an error would keep objects alive

    def tracebacks(self, fatal: BaseException | None) -> list[str]:
        """One for each line that raised, but for the one that ended the game."""
        end = _place(fatal, fatal.__traceback__) if fatal else None
        return [text for place, text in list(self._tracebacks.items()) if place != end]

    def __call__(self, frame: FrameType, event: str, argument: Any) -> Any:
        if frame.f_builtins is not self._board_builtins:
            return None
        frame.f_trace_lines = False
        return self._follow

    def _follow(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "exception" and argument[2] is not None:
            _, error, trace = argument
            place = _place(error, trace)
            if place not in self._tracebacks and self._is_ours(error, trace):
                self._tracebacks[place] = describe(error.with_traceback(trace), self._origin)
        return self._follow

    def _is_ours(self, error: BaseException, trace: TracebackType) -> bool:
        if not isinstance(error, Exception) or isinstance(error, StopIteration):
            return False
        here, *below = [
            self._origin(each.f_code.co_filename) for each, _ in traceback.walk_tb(trace)
        ]
        if isinstance(error, AssetImportError):
            return True
        if isinstance(error, ImportError) and not {"library", "standin"} & set(below):
            return here == "game" and (error.name or "").startswith("picogame_")
        if "standin" in below or isinstance(error, MemoryError):
            return True
        if here != "game":
            return False
        if isinstance(error, AttributeError) and "library" not in below:
            return self._is_library(error.obj)
        return "library" in below or (isinstance(error, TypeError) and "argument" in str(error))

    @staticmethod
    def _is_library(owner: object) -> bool:
        module = owner.__name__ if isinstance(owner, ModuleType) else type(owner).__module__
        return module.startswith("picogame_")
