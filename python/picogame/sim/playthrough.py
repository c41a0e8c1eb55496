"""One run of a game as the command line asks for it: its input, its limits and its files."""

import math
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Protocol

from picogame.files import replace_files
from picogame.sim import boards, capture, saves
from picogame.sim.buttons import Change
from picogame.sim.clock import NEVER, SECOND, nanoseconds
from picogame.sim.game import Game, Stuck, Waiting, read_settings
from picogame.sim.memory import Install
from picogame.sim.recording import Recording
from picogame.sim.restart import NextCode, NextGame, supervisor_of
from picogame.sim.screen import to_image
from picogame.sim.speaker import RATE
from picogame.sim.watch import Watch

_INTERRUPTED = 130  # the exit status after Ctrl-C
_RECORDING_INTERVAL = 1  # seconds of a recording that a kill can lose
_WAITING_ADVICE = "Use --press, or --seconds for a game that draws only with pg.render."
_RELOAD_TIME = SECOND // 4  # between two programs, in which a tap ends
_SLICE = SECOND // 120  # of game time, between two looks at the keyboard


class Window(Protocol):
    """Where a game is played in real time: on the desktop, or in a page."""

    wish: str  # to end the run, unless it is empty

    def attach(self, game: Game, live: bool) -> None:
        """Show this game from now on. Unless `live`, the user does not work its buttons."""

    def prepare(self) -> None:
        """The game is paused, and about to go on."""

    def keep_pace(self) -> None:
        """Wait until the wall clock has caught up with the game."""

    def update(self) -> str:
        """Attend to the user, the sound and the picture. Returns `wish`."""


@dataclass
class Plan:
    program: Path
    start: Recording
    replaying: bool = False
    frames: int | None = None
    seconds: float | None = None
    save: Path | None = None
    record: Path | None = None
    screenshot: Path | None = None
    gif: Path | None = None
    wav: Path | None = None
    install: Install = field(default=Install(), init=False)
    # The launcher's games, by their entries on its drive. Each has a folder and saves of its own.
    games: dict[str, Path] = field(default_factory=dict, init=False)
    save_files: dict[Path, Path] = field(default_factory=dict, init=False)

    def board(self) -> boards.Board:
        return boards.find(self.start.board, read_settings(self.program.parent))

    def watch(self) -> Watch:
        """For one run, which adds the files that its game reads."""
        watch = Watch()
        for path in self.program, self.program.with_name("settings.toml"), Path(self.start.board):
            if path.is_absolute():  # a board may be only a name
                watch.add(path)
        outputs = self.save, self.record, self.screenshot, self.gif, self.wav
        for output in filter(None, (*outputs, *self.save_files.values())):
            watch.ignore(output)
        return watch


class _Interrupted(Exception):
    pass


def _say(text: str) -> None:
    with suppress(OSError):  # the terminal or the pipe is gone, and the files are still to write
        sys.stdout.flush()
    with suppress(OSError):
        print(text, file=sys.stderr)


def _held(changes: list[Change]) -> list[str]:
    """The buttons that are down after these, once for each finger."""
    fingers = Counter(each.button for each in changes if each.down)
    return list((fingers - Counter(each.button for each in changes if not each.down)).elements())


def _from_time(changes: list[Change], start: int) -> list[Change]:
    """The changes as a program that starts then sees them."""
    held = [Change(0, b, True) for b in _held([each for each in changes if each.time < start])]
    return held + [each._replace(time=each.time - start) for each in changes if each.time >= start]


class Playthrough:
    """`game` is the program that is running: a launcher hands over to others."""

    def __init__(self, plan: Plan, watch: Watch | None = None) -> None:
        self._plan = plan
        self._watch = watch
        self._memories: dict[Path, bytes] = {}
        self._elapsed = self._frames = 0  # in the programs before this one
        self._history: list[Change] = []
        self._sound = bytearray()
        self._switch_on(NextCode())
        self._first_nvm = bytes(self.game.nvm) if self._save else plan.start.nvm
        self._film = capture.Film(self.game) if plan.gif else None
        self._reported: set[str] = set()
        self._recorded_at = time.monotonic()

    def play(
        self, window: Window | None = None, interrupted: Callable[[], object] = lambda: False
    ) -> int:
        """Run to the end or to a limit, write the files, and return the exit status."""
        worst = 0
        while True:
            status, pixels, end = self._play_one(window, interrupted)
            worst = worst or status
            code = supervisor_of(self.game).successor(self._code, failed=bool(status))
            is_over = self.game.clock.now + _RELOAD_TIME >= self._deadline or interrupted()
            if end is not None or not code or is_over or (window and window.wish):
                self._write_files(pixels, end)
                return worst
            self._hand_over(code)

    def _switch_on(self, code: NextCode) -> None:
        plan = self._plan
        self._code, self._home = code, plan.games.get(code.path or "", plan.program)
        save = plan.save_files.get(self._home, plan.save)
        self._save = saves.SaveFile(save) if save else None
        nvm = self._save.stored if self._save else self._memories.get(self._home, plan.start.nvm)
        options: dict[str, Any] = {"seed": plan.start.seed, "nvm": nvm, "install": plan.install}
        if code.path and code.path not in plan.games:
            self.game: Game = NextGame(plan.program, code, plan.start.board, **options)
        else:
            self.game = Game(self._home, plan.start.board, **options)
        self.game.runtime.as_version_1 = plan.start.version == 1
        if self._watch and self.game.runtime.drive:
            self._watch.add(self._home)
            self.game.runtime.drive.watch = self._watch
        if self._save:
            self._save.follow(self.game)
        self.game.buttons.schedule(_from_time(plan.start.changes, self._elapsed))
        ends = plan.start.end, None if plan.seconds is None else nanoseconds(plan.seconds)
        self._deadline = min((e - self._elapsed for e in ends if e is not None), default=NEVER)
        self._last_frame = NEVER if plan.frames is None else plan.frames - self._frames
        if plan.wav:
            self.game.speaker.listen(self._sound.extend)

    def _hand_over(self, code: NextCode) -> None:
        last = self.game
        self._memories[self._home] = bytes(last.nvm)
        self._history = self._changes()
        end = self._elapsed + last.clock.now
        self._history += [Change(end, b, False) for b in _held(self._history)]
        self._elapsed = end + _RELOAD_TIME
        self._frames += last.frames
        if self._plan.wav:
            self._sound += bytes(2 * (RATE * _RELOAD_TIME // SECOND))
        self._switch_on(code)
        if last.error:
            supervisor_of(self.game).previous_traceback = last.describe(last.error)
        if self._film:
            self._film.follow(self.game, self._elapsed)

    def _play_one(
        self, window: Window | None, interrupted: Callable[[], object]
    ) -> tuple[int, bytes, int | None]:
        """The exit status, the last picture, and the time if the program was still running."""
        game = self.game

        def attend() -> None:
            self._record_so_far()
            if (window and window.update()) or interrupted():
                raise _Interrupted

        game.while_busy = attend
        if window:
            game.patience = math.inf
            window.attach(game, live=not self._plan.replaying)
        with game:
            status = self._guarded(lambda: self._in_window(window) if window else self._headless())
            # Taken before the program is stopped, as its `finally` blocks may still draw.
            pixels = game.display.picture()
            end = self._elapsed + game.clock.now if game.running else None
            if self._film:
                self._film.stop()
        return status, pixels, end

    def _guarded(self, run: Callable[[], None]) -> int:
        game = self.game
        status, last_words = 0, ""
        try:
            run()
        except _Interrupted:
            pass
        except Waiting as waiting:
            last_words = f"picogame: stopped: {waiting} {_WAITING_ADVICE}"
        except SystemExit as ending:
            code = ending.code
            status, last_words = (code, "") if isinstance(code, int) else (1, str(code))
        except KeyboardInterrupt:
            status = _INTERRUPTED
        except BaseException as error:
            if error is not game.error and not isinstance(error, Stuck):
                raise
            status, last_words = 1, game.describe(error)
        if not (self._save or self._plan.replaying) and game.nvm != saves.BLANK:
            game.note("the game saved, but a headless run keeps that only with --save FILE")
        self._keep_up()
        if last_words:
            self._say_last(last_words)
        return status

    def _say_last(self, words: str) -> None:
        _say(words)

    def _headless(self) -> None:
        game = self.game
        if self._deadline == NEVER and self._plan.frames is not None:
            game.step(self._last_frame)
        else:
            game.run_until(self._deadline, self._last_frame)

    def _in_window(self, window: Window) -> None:
        self.game.run_slices(self._slices(window), self._last_frame)

    def _slices(self, window: Window) -> Iterator[int]:
        game = self.game
        while game.running and game.clock.now < self._deadline and game.frames < self._last_frame:
            window.prepare()
            yield min(game.clock.now + _SLICE, self._deadline)
            self._keep_up()
            window.keep_pace()
            game.while_busy()

    def _keep_up(self) -> None:
        """Store what the game has saved, and pass on what it has hidden."""
        if self._save:
            self._save.update(self.game.nvm)
        caught = [f"the game caught this error and went on\n{each}" for each in self.game.swallowed]
        for news in (*self.game.notes, *caught):
            if news not in self._reported:
                self._reported.add(news)
                _say(f"picogame: {news}")

    def _changes(self) -> list[Change]:
        latest = self.game.buttons.history.copy()
        return self._history + [each._replace(time=self._elapsed + each.time) for each in latest]

    def _recording(self, end: int | None) -> bytes:
        changes = self._changes()
        return replace(self._plan.start, nvm=self._first_nvm, changes=changes, end=end).encode()

    def _record_so_far(self) -> None:
        path = self._plan.record
        if path and time.monotonic() - self._recorded_at > _RECORDING_INTERVAL:
            self._recorded_at = time.monotonic()
            if path.is_file() or not path.exists():  # a pipe gets it once
                replace_files({path: self._recording(self._elapsed + self.game.clock.now)})

    def _write_files(self, pixels: bytes, end: int | None) -> None:
        plan, game = self._plan, self.game
        files = {}
        if plan.record:
            files[plan.record] = self._recording(end)
        if plan.screenshot:
            picture = to_image(game.board.size, pixels)
            files[plan.screenshot] = capture.encode_image(picture, plan.screenshot)
        if plan.gif and self._film:
            files[plan.gif] = self._film.encode_gif()
        if plan.wav:
            files[plan.wav] = capture.encode_wav(bytes(self._sound))
        replace_files(files)
