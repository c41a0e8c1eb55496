"""The simulator's window, when that is a page."""

import asyncio
import json
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from picogame.sim.buttons import TOUCH, point_of
from picogame.sim.game import Game
from picogame.sim.hands import Hands
from picogame.sim.pace import Pace
from picogame.sim.speaker import RATE

if TYPE_CHECKING:
    from picogame.sim.readout import Readout

SAVE_MEMORY = ""  # its name among the saved files

_PIECE_OF_SOUND = 2 * RATE // 50  # bytes
_PAUSE_STEP = 0.05
_FILES_INTERVAL = 0.1
_FIGURES_INTERVAL = 0.25


class Page(Protocol):
    """In web/player/worker/python.ts."""

    def post(self, news: str, data: bytes | None = None, /) -> None: ...
    def save(self, files: list[tuple[str, bytes]], /) -> None: ...
    def abandon(self) -> None: ...
    def wait(self, ms: float, /) -> Any: ...
    def orders(self) -> str: ...


class PageWindow:
    """`saves` are those that the game starts with."""

    def __init__(self, page: Page, saves: dict[str, bytes], is_exported: bool) -> None:
        self.wish = ""
        self._page = page
        self._saves = saves
        self._is_exported = is_exported
        self._hands = Hands()
        self._on: set[str] = set()  # the page's settings
        self._sound = bytearray()
        self._is_away = True  # from the game's own code
        self._files_due = self._figures_due = 0.0

    def attach(self, game: Game, live: bool) -> None:
        self._game, self._is_live = game, live
        self._readout: Readout | None = None
        self._pace = Pace(game.clock)
        self._shown: object = 0, 0, 0
        self._nvm = bytes(game.nvm)
        self._hands.connect(game.buttons if live else None)
        game.speaker.listen(self._sound.extend)
        game.abandon = self._abandon
        if self._is_exported and game.runtime.drive:
            game.runtime.drive.converted = lambda place: None
            game.trace = None
        board = game.board
        size = {"width": board.width, "height": board.height}
        self.post("started", board={**size, "buttons": list(board.switches)})
        self._wait(0)

    def prepare(self) -> None:
        is_wanted = bool(self._on & {"overlay", "figures"})
        if is_wanted and not self._readout:
            from picogame.sim.readout import Readout

            self._readout = Readout(self._game)
        elif self._readout and not is_wanted:
            self._readout.close()
            self._readout = None
        self._is_away = False

    def keep_pace(self) -> None:
        self._is_away = True
        self._wait(self._pace.seconds_ahead())

    def update(self) -> str:
        self._show()
        if len(self._sound) >= _PIECE_OF_SOUND:
            self._send_sound()
        self._send_saves(with_files=time.monotonic() >= self._files_due or "pause" in self._on)
        while "pause" in self._on and not self.wish:
            self._wait(_PAUSE_STEP)
        return self.wish

    def look_up(self) -> None:
        """The game has computed for long, perhaps in an endless loop."""
        if not self._is_away:
            self._is_away = True
            try:
                self._wait(0)
                self._game.look_up()
            finally:
                self._is_away = False

    def finish(self) -> None:
        self._send_sound()
        self._send_saves(with_files=True)

    def post(self, kind: str, data: bytes | None = None, **fields: object) -> None:
        self._page.post(json.dumps({"kind": kind, **fields}), data)

    def _wait(self, seconds: float) -> None:
        games_loop = asyncio._get_running_loop()
        asyncio._set_running_loop(None)  # a promise belongs to Pyodide's, which then stays on
        if (promise := self._page.wait(1000 * seconds)) is not None:
            from pyodide.ffi import run_sync

            run_sync(promise)
        asyncio._set_running_loop(games_loop)
        for order in self._page.orders().split():
            self._obey(order[1:], order[0] == "+")

    def _obey(self, name: str, is_on: bool) -> None:
        now = self._game.clock.next_pause
        if name.startswith(TOUCH):
            self._hands.touch(point_of(name), now)
        elif name.isupper():
            self._hands.set(name, name * is_on, now)
        elif name == "stop":
            self.wish = "quit"
        elif is_on:
            self._on.add(name)
        else:
            self._on.discard(name)

    def _abandon(self) -> None:
        self._page.abandon()
        while True:
            self._wait(_PAUSE_STEP)

    def _show(self) -> None:
        game, readout = self._game, self._readout
        state = game.display.bytes_sent, game.frames, game.display.repaints
        if state != self._shown:
            self._shown = state
            areas = readout.areas() if readout and "overlay" in self._on else []
            self.post("frame", game.display.picture(), count=game.frames, areas=areas)
        if readout and time.monotonic() >= self._figures_due:
            self._figures_due = time.monotonic() + _FIGURES_INTERVAL
            names = "bytesSent", "ramUsed", "ramLimit", "fps", "ms", "pythonMs", "worstMs"
            self.post("figures", figures=dict(zip(names, readout.figures(), strict=True)))

    def _send_sound(self) -> None:
        if "mute" not in self._on:
            self.post("sound", bytes(self._sound), rate=RATE)
        self._sound.clear()

    def _send_saves(self, with_files: bool) -> None:
        saves, drive = self._saves.copy(), self._game.runtime.drive
        if self._game.nvm != self._nvm:
            saves[SAVE_MEMORY] = self._nvm = bytes(self._game.nvm)
        if with_files and drive and drive.written:
            self._files_due = time.monotonic() + _FILES_INTERVAL
            kept = {drive.root / place for place in saves if place != SAVE_MEMORY}
            saves = {place: saves[place] for place in saves.keys() & {SAVE_MEMORY}}
            saves |= _contents(drive.root, kept | drive.written)
        if saves != self._saves and self._is_live:
            self._saves = saves
            self._page.save(list(saves.items()))


def _contents(root: Path, paths: set[Path]) -> dict[str, bytes]:
    """Of the files among these, and within these."""
    inner = (each for path in paths if path.is_dir() for each in path.rglob("*"))
    files = (path for path in (*paths, *inner) if root in path.parents and path.is_file())
    return {str(path.relative_to(root)): path.read_bytes() for path in files}
