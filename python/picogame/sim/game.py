"""A program on a virtual board. It has its own thread, which runs only while it is asked to.

A browser has no threads. There only run_slices() works, in which the program calls its caller.
"""

import queue
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from types import FrameType, ModuleType, TracebackType
from typing import Any

from picogame.files import find_program
from picogame.sim import errors
from picogame.sim.assets import HAS_THREADS, AssetImportError
from picogame.sim.boards import Board
from picogame.sim.clock import NEVER, SECOND, nanoseconds
from picogame.sim.device import Device
from picogame.sim.runtime import replaced

# A program is taken to be waiting for a button when it goes this long without a refresh. Many
# steps of the clock are needed as well, so that one long sleep is no such wait.
_IDLE_TIME = 60 * SECOND
_IDLE_STEPS = 50
_IGNORED_STOPS = 100

_Trace = Callable[[FrameType, str, Any], Any]


class Stuck(Exception):
    """The program will not get to the next frame."""


class Waiting(Stuck):
    """The program sleeps and polls without drawing, as a title screen does."""


class _Stop(BaseException):
    """Ends the program. `except Exception` does not catch it."""


def read_settings(folder: Path) -> dict[str, object]:
    path = folder / "settings.toml"
    if not path.is_file():
        return {}
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib
    try:
        return dict(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


class Game(Device):
    """A file, or a folder's code.py, on a Device. Its errors come out of step() and wait().

    `press` is a script of buttons. The other options are those of Device.
    """

    patience = 10.0  # processor seconds that the program may compute without touching the board
    has_thread = HAS_THREADS

    def __init__(
        self,
        path: str | Path,
        board: str | Board = "picopad",
        *,
        press: str = "",
        settings: Mapping[str, object] | None = None,
        **options: Any,
    ) -> None:
        self.program = find_program(Path(path))
        folder = self.program.parent
        super().__init__(
            board, settings={**read_settings(folder), **(settings or {})}, drive=folder, **options
        )
        self.script(press)
        self.running = True
        self.error: BaseException | None = None
        self.while_busy: Callable[[], None] = lambda: None
        self.abandon: Callable[[], object] = threading.Event().wait  # which never returns
        self._main = ModuleType("__main__")
        self._main.__file__ = str(self.program)
        self.globals["__builtins__"] = self.runtime.builtins
        self.runtime.note = self.note
        self.watch_errors = errors.Swallowed(self.runtime.origin, self.runtime.builtins)
        self.trace: _Trace | None = self.watch_errors  # may be changed while the program is paused
        self._thread = threading.Thread(target=self._play, name="game", daemon=True)
        self._go: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._paused: queue.Queue[None] = queue.Queue()  # a signal can void a SimpleQueue timeout
        self._last_frame = NEVER
        self._stops = 0
        self._deadlines: Iterator[int] = iter(())
        self._cause_of_stop: BaseException | None = None
        self.clock.on_deadline = self._pause

    def __enter__(self) -> "Game":
        super().__enter__()
        self.resources.enter_context(replaced(sys.modules, "__main__", self._main))
        return self

    def __exit__(self, *exception: object) -> None:
        self.heap.close()
        self._stop()
        super().__exit__(*exception)

    @property
    def globals(self) -> dict[str, Any]:
        """The program's variables."""
        return vars(self._main)

    @property
    def swallowed(self) -> list[str]:
        """A traceback for each error of the libraries and stand-ins that the program caught."""
        return self.watch_errors.tracebacks(self.error)

    def describe(self, error: BaseException) -> str:
        """A traceback of the program's own lines."""
        if isinstance(error, AssetImportError):
            return f"Error: {error}"
        text = errors.describe(error, self.runtime.origin)
        module = errors.lacking_module(error)
        advice = module and self.runtime.assets and self.runtime.assets.hidden(module)
        if module and isinstance(error, ModuleNotFoundError) and self.runtime.assets:
            advice = advice or self.runtime.assets.missing(module)
        if isinstance(error, MemoryError) and self.runtime.assets:
            advice = self.runtime.assets.memory_advice()
        return f"{text}\n{advice}" if advice else text

    def wait(self, seconds: float) -> None:
        """Run for this much game time, or to the program's end."""
        self.run_until(self.clock.now + nanoseconds(seconds))

    def step(self, frames: int = 1) -> None:
        """Run for this many refreshes, or to the program's end."""
        last_frame = self.frames + frames
        idle_from = self.clock.steps
        while self.running and self.frames < last_frame:
            self.while_busy()
            before = self.frames, len(self.buttons.history)
            self.run_until(self.clock.now + _IDLE_TIME, last_frame)
            if (self.frames, len(self.buttons.history)) != before or self.buttons.timetable:
                idle_from = self.clock.steps
            elif self.running and self.clock.steps - idle_from > _IDLE_STEPS:
                raise Waiting(
                    f"no refresh after frame {self.frames} for a minute of game time: "
                    "is the game waiting for a button?"
                )

    def run_until(self, deadline: int, last_frame: int = NEVER) -> None:
        """Run until the clock reads `deadline`, refresh number `last_frame`, or the end."""
        if not self.running or deadline <= self.clock.now or last_frame <= self.frames:
            return
        self.clock.deadline, self._last_frame = deadline, last_frame
        if self._thread.ident is None:
            self._thread.start()
        else:
            self._go.put(None)
        self._await_pause()
        self.clock.deadline = self._last_frame = NEVER
        if self.error:
            raise self.error

    def run_slices(self, deadlines: Iterator[int], last_frame: int = NEVER) -> None:
        """Run until each of these times. The program is paused while the next is found."""
        if self.has_thread:
            for deadline in deadlines:
                self.run_until(deadline, last_frame)
        elif first := next(deadlines, 0):
            self._deadlines, self.clock.deadline, self._last_frame = deadlines, first, last_frame
            self._play()
            sys.settrace(None)
            if error := self.error or self._cause_of_stop:
                raise error
            next(deadlines, None)

    def look_up(self) -> None:
        """Without a thread, a signal handler calls this when the program has been busy for long."""
        if not self.running:
            return
        if not self._stops:
            self._unless_stopped(self.while_busy)
        self._obey_stop()

    def _first_files(self, folder: Path) -> list[Path]:
        return [self.program]

    def _await_pause(self) -> None:
        steps, since = self.clock.steps, time.process_time()
        while True:
            try:
                return self._paused.get(timeout=0.05)
            except queue.Empty:
                self._attend()
            if self.clock.steps != steps or (
                self.runtime.assets and self.runtime.assets.is_converting
            ):
                steps, since = self.clock.steps, time.process_time()
            elif time.process_time() - since > self.patience:
                stuck = Stuck("the game runs on here without drawing, sleeping or polling")
                raise stuck.with_traceback(self._whereabouts())

    def _attend(self) -> None:
        try:
            self.while_busy()
        except BaseException:  # the run ends here, and its time and picture must agree
            self.clock.deadline = self.clock.now + 1
            with suppress(queue.Empty):
                self._paused.get(timeout=1)
            raise

    def _whereabouts(self) -> TracebackType | None:
        trace = None
        frame = sys._current_frames().get(self._thread.ident or 0)
        while frame:
            trace = TracebackType(trace, frame, frame.f_lasti, frame.f_lineno or 0)
            frame = frame.f_back
        return trace

    def _ask_to_stop(self) -> None:
        self._stops = 1
        self.clock.deadline = 0
        self.clock.followers.clear()

    def _stop(self) -> None:
        self.running = False
        if not self._thread.is_alive():
            return
        self._ask_to_stop()
        self._go.put(None)
        self._thread.join(0.2)
        if self._thread.is_alive() and self._stops <= _IGNORED_STOPS:
            import ctypes  # the only way into a loop that never touches the board

            thread = ctypes.c_ulong(self._thread.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(_Stop))
            self._thread.join(1)

    # The rest runs on the program's thread.

    def _play(self) -> None:
        self._start_tracing()
        try:
            source = self.program.read_bytes()
            exec(self.runtime.compile(source, str(self.program), "exec"), self.globals)
            self.heap.check()
        except BaseException as error:
            if not (self._stops or (isinstance(error, SystemExit) and not error.code)):
                self.error = error
        finally:
            self.running = False
            self._paused.put(None)

    def _start_tracing(self) -> None:
        """The calls that are under way get the trace function too."""
        self._tracing = self.trace
        sys.settrace(self.trace)
        for frame, _ in traceback.walk_stack(sys._getframe()):
            frame.f_trace = self.trace(frame, "under way", None) if self.trace else None

    def _spend(self, duration: int) -> None:
        if self.frames >= self._last_frame:
            self.clock.deadline = min(self.clock.deadline, self.clock.now + duration)
        super()._spend(duration)

    def _pause(self) -> None:
        if not self._stops:
            if self.has_thread:
                self._paused.put(None)
                self._go.get()
            else:
                self._unless_stopped(self._next_slice)
            if self.trace is not self._tracing:
                self._start_tracing()
        self._obey_stop()

    def _next_slice(self) -> None:
        self.clock.deadline = next(self._deadlines)

    def _unless_stopped(self, attend: Callable[[], None]) -> None:
        """What the caller's code raises stops the program, which must not catch it."""
        try:
            attend()
        except BaseException as cause:
            self._cause_of_stop = None if isinstance(cause, StopIteration) else cause
            self.heap.close()
            self._ask_to_stop()

    def _obey_stop(self) -> None:
        if self._stops:
            self._stops += 1
            if self._stops > _IGNORED_STOPS:  # a bare `except:` in a loop never lets go
                self.abandon()
            raise _Stop
