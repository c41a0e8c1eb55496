"""Notices when a file that a game has read is saved again by someone else."""

import fnmatch
import os
import stat
import time
from collections.abc import Callable
from pathlib import Path

_INTERVAL = 0.1  # seconds between two looks


def _stamp(path: Path) -> object:
    try:
        facts = path.stat()
    except (OSError, ValueError):
        is_pattern = path.name.startswith("*")  # as the converter notes a search
        return _entries(path.parent, path.name) if is_pattern else None
    is_folder = stat.S_ISDIR(facts.st_mode)
    return is_folder or (facts.st_mtime_ns, facts.st_size, facts.st_ino)


def _entries(folder: Path, pattern: str = "*") -> set[Path]:
    """All but what editors and tools leave about."""
    try:
        names = fnmatch.filter(os.listdir(folder), pattern)
    except OSError:
        return set()
    return {folder / name for name in names if not (name.startswith((".", "__")) or "~" in name)}


class Watch:
    """The files as they were when the game first asked for them, the missing ones too."""

    def __init__(self) -> None:
        self._stamps: dict[Path, object] = {}
        self._listings: dict[Path, set[Path]] = {}
        self._questions: list[Callable[[], object]] = []
        self._ignored: set[Path] = set()
        self._changed = False
        self._last_look = 0.0
        self._last_changes: dict[object, object] = {}

    def add(self, path: Path) -> None:
        if path not in self._stamps:
            self._stamps[path] = _stamp(path)

    def add_listing(self, folder: Path) -> None:
        if folder not in self._listings:
            self._listings[folder] = _entries(folder)

    def add_question(self, has_changed: Callable[[], object]) -> None:
        self._questions.append(has_changed)

    def ignore(self, path: Path) -> None:
        """The run itself writes this file, under whichever name."""
        self._ignored.add(Path(os.path.realpath(path)))
        self._ignored.add(path)

    def changed(self) -> bool:
        """True once two looks in a row find the same changes, so that a save is complete."""
        if not self._changed and time.monotonic() - self._last_look >= _INTERVAL:
            before, self._last_changes = self._last_changes, self._changes()
            self._changed = bool(before) and before == self._last_changes
            self._last_look = time.monotonic()
        return self._changed

    def _changes(self) -> dict[object, object]:
        # Copies, as the game's thread goes on adding.
        paths = [path for path, stamp in self._stamps.copy().items() if _stamp(path) != stamp]
        for folder, entries in self._listings.copy().items():
            paths += entries ^ _entries(folder)
        answers = [(ask, answer) for ask in self._questions.copy() if (answer := ask())]
        return dict([*answers, *((p, _stamp(p)) for p in paths if not self._is_ignored(p))])

    def _is_ignored(self, path: Path) -> bool:
        return path in self._ignored or Path(os.path.realpath(path)) in self._ignored
