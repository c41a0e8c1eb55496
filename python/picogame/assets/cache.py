"""Keeps conversions in the user's cache folder, one file each.

A file's name is a digest of the converter, the request and the source. It lists the other files
that were read, with their digests. It is written in one step and carries a checksum, so the worst
that an interruption or a second run can do is to make something convert again.
"""

import hashlib
import marshal
import os
import sys
import tempfile
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from picogame.assets.request import Made
from picogame.files import bundled, digest

_MOST_BYTES = 256 << 20
_MOST_ENTRIES = 5000
_SUFFIX = ".converted"
_CHECKSUM = hashlib.sha256().digest_size


def folder() -> Path:
    if chosen := os.environ.get("PICOGAME_CACHE"):
        return Path(chosen).absolute()
    usual = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    base = os.environ.get("LOCALAPPDATA") or os.environ.get("XDG_CACHE_HOME") or usual
    return Path(os.path.expanduser(base), "picogame").absolute()


def contents(path: Path) -> str:
    """A digest, which is empty for a file that cannot be read. That of a pattern is of names."""
    try:
        if path.name.startswith("*") and not path.exists():
            return digest(ascii(sorted(p.name for p in path.parent.glob(path.name))).encode())
        return digest(path) if path.is_file() else ""
    except (OSError, ValueError):
        return ""


class Cache:
    def __init__(self) -> None:
        self._folder = folder()
        self._is_pruned = False

    def get(self, key: object) -> Made | None:
        path = self._path(key)
        try:
            data = path.read_bytes()
        except OSError:
            return None
        if hashlib.sha256(data[_CHECKSUM:]).digest() != data[:_CHECKSUM]:
            return None
        with suppress(OSError):
            os.utime(path)  # it has been used, so it is pruned last
        return Made(*marshal.loads(data[_CHECKSUM:]))

    def put(self, key: object, made: Made) -> None:
        """Without a cache that can be written, a game only starts more slowly."""
        data = marshal.dumps(tuple(made))
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            self._prune()
            handle, draft = tempfile.mkstemp(_SUFFIX, "part-", self._folder)
            with open(handle, "wb") as file:
                file.writelines([hashlib.sha256(data).digest(), data])
            os.replace(draft, self._path(key))

    def _path(self, key: object) -> Path:
        return self._folder / (digest(ascii((_converter(), key)).encode())[:32] + _SUFFIX)

    def _prune(self) -> None:
        if self._is_pruned:
            return
        self._is_pruned, total = True, 0
        entries = [(path.stat(), path) for path in self._folder.glob(f"*{_SUFFIX}")]
        for count, (facts, path) in enumerate(sorted(entries, key=lambda e: -e[0].st_mtime)):
            total += facts.st_size
            if total > _MOST_BYTES or count > _MOST_ENTRIES:
                path.unlink(missing_ok=True)


@cache
def _converter() -> str:
    """Changes with its own code, with Python, and with the packages that are installed."""
    package = Path(__file__).parents[1]
    facts: list[Any] = [sys.version]
    for part in "art", "assets":
        facts += map(digest, sorted((package / part).rglob("*.py")))
    facts += map(digest, sorted(bundled("lib").glob("*.py")))  # it shares code with the board
    for library in "numpy", "PIL":
        if (spec := find_spec(library)) and spec.origin:
            names = os.listdir(Path(spec.origin).parents[1])
            facts += sorted(name for name in names if name.endswith("-info"))
    return digest(ascii(facts).encode())
