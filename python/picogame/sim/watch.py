"""Notices when one of a game's files is saved."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import watchfiles

_SOURCES = {".py", ".toml", ".bin", ".wav", ".mid", ".bdf"}


@contextmanager
def watching(folder: Path, output: Path | None) -> Iterator[threading.Event]:
    """An event that is set at each change. The run's own `output` is no change."""
    changed, done = threading.Event(), threading.Event()
    usual = watchfiles.DefaultFilter(ignore_paths=[output] if output else None)

    def matters(change: watchfiles.Change, path: str) -> bool:
        return Path(path).suffix in _SOURCES and usual(change, path)

    def watch() -> None:
        for _ in watchfiles.watch(folder, watch_filter=matters, stop_event=done):
            changed.set()

    thread = threading.Thread(target=watch)
    thread.start()
    try:
        yield changed
    finally:
        done.set()
        thread.join()
