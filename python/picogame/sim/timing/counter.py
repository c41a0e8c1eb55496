"""Follows the lines that the game and the libraries run, and logs their work."""

import ast
import functools
import inspect
import sys
from collections.abc import Callable
from types import CodeType, FrameType
from typing import TYPE_CHECKING, Any

from picogame.sim.timing import values
from picogame.sim.timing.rehearsal import Rehearsal
from picogame.sim.timing.statements import Source, Step
from picogame.sim.timing.values import Work

if TYPE_CHECKING:
    from picogame.sim.game import Game

Entry = tuple[Step | None, Work]  # the game's own line that it is done for, and the work

_COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")  # part of their line
_TICKS = ("tick", "tick_async")
_RESUMES = inspect.CO_GENERATOR | inspect.CO_COROUTINE
_CALL, _RESUME, _RAISE = {"call": 1.0}, {"resume": 1.0}, {"raise": 1.0, "allocated byte": 96.0}
_FRESH = {"fresh line": 1.0}
_DRAWING_CALLS = frozenset(("Scene.refresh()", "render()", "Display.render()"))

# A line is rehearsed on its first runs, and then on a share of them that keeps no rhythm.
_FIRST_RUNS = 4
_SHARE = 0.125
_GOLDEN_RATIO = 0.6180339887


class Counter:
    """A trace function. The owner empties `log` with take() at the end of each frame.

    `on_tick` gets the frame rate of each Clock that is asked to wait. `on_wait` is called when a
    `while` comes round within a frame after time has passed, and returns whether the turn was
    only waiting.
    """

    def __init__(
        self, game: "Game", on_tick: Callable[[float], None], on_wait: Callable[[], bool]
    ) -> None:
        self.log: list[Entry] = []
        self._drawing_from: int | None = None  # where the log stood at the last call that draws
        self._seen: set[Step] = set()
        self.line: Step | None = None
        self.game = game
        self.on_wait = on_wait
        self.returned: dict[CodeType, Any] = {}
        self._on_tick = on_tick
        self._sources = functools.cache(Source)
        self._is_board_class = functools.cache(self._made_by_board_code)

    def take(self) -> list[Entry]:
        """The log. A line's first run in it is more work, as its names are not yet at hand."""
        log, self.log, self._drawing_from = self.log, [], None
        self._seen.clear()
        return log

    def callbacks(self) -> list[Entry]:
        """What has run within the drawing that has just ended."""
        start, self._drawing_from = self._drawing_from, None
        return [] if start is None else self.log[start:]

    def __call__(self, frame: FrameType, event: str, argument: Any) -> Any:
        watcher = self.game.watch_errors(frame, event, argument)
        code = frame.f_code
        if watcher is None or code.co_name in _COMPREHENSIONS:
            return watcher
        source = self._sources(code.co_filename)
        if code.co_name in _TICKS and frame.f_globals.get("__name__") == "picogame_clock":
            self._on_tick(getattr(frame.f_locals.get("self"), "fps", 0))
        follower = _Follower(self, frame, source, watcher, event != "call")
        if event == "call":
            self.log.append((self.line, _RESUME if code.co_flags & _RESUMES else _CALL))
        if code.co_name != "<lambda>":
            frame.f_trace_lines = True
        elif step := source.lambdas.get(code.co_firstlineno):
            self.count(step, frame, source)
        return follower

    def count(self, step: Step, frame: FrameType, source: Source) -> None:
        step.runs += 1
        if step.varies or step.runs <= _FIRST_RUNS or step.runs * _GOLDEN_RATIO % 1 < _SHARE:
            rehearsal = Rehearsal(frame, self.returned, source.constants, self._is_board_class)
            for node in step.nodes:
                values.attempt(rehearsal.run, node)
            step.work = {kind: amount for kind, amount in rehearsal.work.items() if amount > 0}
            step.turn, step.varies = rehearsal.turn, rehearsal.varies
        if step not in self._seen:
            self._seen.add(step)
            self.log.append((self.line, _FRESH))
        self.log.append((self.line, step.work))
        if not _DRAWING_CALLS.isdisjoint(step.work):
            self._drawing_from = len(self.log)

    def _made_by_board_code(self, kind: type) -> bool:
        name = kind.__module__
        module = self.game.runtime.importer.modules.get(name) or sys.modules.get(name)
        if module is None:  # dropped to save heap
            return name != "picogame"
        return vars(module).get("__builtins__") is self.game.runtime.builtins


class _Follower:
    """The trace function of one call."""

    def __init__(
        self, counter: Counter, frame: FrameType, source: Source, watcher: Any, running: bool
    ) -> None:
        self._counter = counter
        self._source = source
        self._watcher = watcher
        self._caller = counter.line
        self._is_game = counter.game.runtime.origin(frame.f_code.co_filename) == "game"
        resumed = running or frame.f_code.co_flags & _RESUMES
        self._last = source.steps.get(frame.f_lineno) if resumed else None
        self._turns: dict[Step, tuple[list[Entry], int, int]] = {}  # the log and time at a `while`

    def __call__(self, frame: FrameType, event: str, argument: Any) -> Any:
        counter = self._counter
        if event == "line":
            step, last = self._source.steps.get(frame.f_lineno), self._last
            if step and step is not last:
                self._last = step
                if self._is_game:
                    counter.line = step
                again = last is not None and last.line in step.body
                if step.turn and again:
                    counter.log.append((counter.line, step.turn))
                    return self
                if step.body and isinstance(step.nodes[0], ast.While):
                    self._come_round(step, again)
                counter.count(step, frame, self._source)
        elif event == "return":
            counter.returned[frame.f_code] = values.likeness(argument)
            counter.line = self._caller
        elif event == "exception":
            self._watcher(frame, event, argument)
            if not issubclass(argument[0], StopIteration):
                counter.log.append((counter.line, _RAISE))
        return self

    def _come_round(self, loop: Step, again: bool) -> None:
        """A turn that polls or sleeps and draws nothing is a wait, however busy it looks."""
        counter = self._counter
        now = counter.game.clock.now
        if again and loop in self._turns:
            log, length, then = self._turns[loop]
            if log is counter.log and now > then and counter.on_wait():
                del log[length:]
        self._turns[loop] = counter.log, len(counter.log), now
