"""What a page's worker asks of Python: see web/player/worker/python.ts."""

import asyncio
import importlib
import json
import os
import random
import shutil
import signal
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from picogame.files import find_program
from picogame.sim.playthrough import Plan, Playthrough
from picogame.sim.recording import Recording
from picogame.web.window import SAVE_MEMORY, Page, PageWindow

GAME = Path("/game")
_REQUEST = Path("/request")
_REPLAY, _SAVE = Path("/tmp/replay.json"), Path("/tmp/save.nvm")


class _PagePlaythrough(Playthrough):
    failure: dict[str, object] | None = None

    def _say_last(self, words: str) -> None:
        self.failure = _failure(self.game.error, words)


def play(page: Page, options: str, files: Iterable[Any], saves: Iterable[Any]) -> None:
    chosen, kept = json.loads(options), _from_page(saves)
    if "replay" in chosen:
        kept = {}
    _SAVE.write_bytes(kept.get(SAVE_MEMORY, b""))
    window = PageWindow(page, kept, is_exported=chosen.get("exported", False))
    signal.signal(signal.SIGALRM, lambda *_: window.look_up())
    asyncio._set_running_loop(None)  # Pyodide's, or a game could not run its own
    failure: dict[str, object] | None
    try:
        with _folder(GAME, _from_page(files)):
            # The game's own file may have become a folder since, or the reverse.
            for place in kept.keys() - {SAVE_MEMORY}:
                with suppress(OSError):
                    _write(GAME, place, kept[place])
            playthrough = _PagePlaythrough(_plan(chosen))
            playthrough.play(window)
            window.finish()
            failure = playthrough.failure
    except (ValueError, OSError) as error:
        failure = _failure(None, str(error))
    finally:
        signal.signal(signal.SIGALRM, signal.SIG_IGN)
    window.post("ended", failure=failure)


def answer(call: str, files: Iterable[Any]) -> tuple[str, list[tuple[str, bytes]]] | str:
    """The function's result and the files that it wrote, or else its error."""
    asked, given = json.loads(call), _from_page(files)
    try:
        with _folder(_REQUEST, given):
            function = getattr(importlib.import_module(asked["module"]), asked["function"])
            value = json.dumps(function(_REQUEST, asked.get("argument")))
            paths = (path for path in _REQUEST.rglob("*") if path.is_file())
            found = ((str(path.relative_to(_REQUEST)), path.read_bytes()) for path in paths)
            return value, [(place, data) for place, data in found if given.get(place) != data]
    except Exception as error:
        return "".join(traceback.format_exception_only(error)).strip()


def _plan(chosen: dict[str, Any]) -> Plan:
    program = find_program(GAME / chosen.get("program", ""))
    board = chosen.get("board", "picopad")
    board = str(GAME / board) if board.endswith(".toml") else board
    if "replay" not in chosen:
        start = Recording(board, chosen.get("seed", random.SystemRandom().getrandbits(30)))
        return Plan(program, start, save=_SAVE)
    _REPLAY.write_text(chosen["replay"])
    start = Recording.read(_REPLAY)
    start.board = board if "board" in chosen else start.board
    return Plan(program, start, replaying=True)


def _failure(error: BaseException | None, words: str) -> dict[str, object]:
    lines: list[tuple[str, int | None]] = []
    message = words
    if error:
        lines = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
        if words.startswith(("Traceback", "  File")):
            said = traceback.format_exception_only(error)
            message = next(each for each in said if not each.startswith(" ")).strip()
    if isinstance(error, SyntaxError):
        lines.append((error.filename or "", error.lineno))
    root = f"{GAME}/"
    own = [(file, line) for file, line in lines if file.startswith(root)]
    file, line = (own[-1][0].removeprefix(root), own[-1][1]) if own else (None, None)
    words = words.replace(f"{Path(__file__).parents[1]}/", "").replace(root, "")
    return {"message": message.replace(root, ""), "traceback": words, "file": file, "line": line}


def _from_page(files: Iterable[Any]) -> dict[str, bytes]:
    return {place: data.to_bytes() for place, data in files}


def _write(folder: Path, place: str, data: bytes) -> None:
    path = Path(os.path.normpath(folder / place))
    if folder not in path.parents:
        raise ValueError(f"{place} is outside the game's folder")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


@contextmanager
def _folder(folder: Path, files: dict[str, bytes]) -> Iterator[None]:
    folder.mkdir()
    try:
        for place, data in files.items():
            _write(folder, place, data)
        yield
    finally:
        sys.stdout.flush()
        os.chdir("/")  # a board that failed to start may have stayed inside
        shutil.rmtree(folder)
