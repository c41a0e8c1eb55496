"""The game's folder as the board's file system. It guards against accidents, not attacks."""

import builtins
import errno
import io
import os
import posixpath
import stat
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from picogame.sim.watch import Watch

EPOCH = 1_577_836_800  # a board without a battery starts in 2020
_NOT_ON_FAT = frozenset('"*:<>?|\0')
_BLOCK, _BLOCKS, _FREE_BLOCKS = 1024, 1024, 512
_ERRNO_ON_FAT = {errno.ENOTEMPTY: errno.EACCES, errno.ENOTDIR: errno.ENOENT}


def _error(code: int, path: Any) -> OSError:
    return OSError(code, os.strerror(code), path)


@contextmanager
def _errors_of_the_board(path: Any) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        code = error.errno or errno.EIO
        raise _error(_ERRNO_ON_FAT.get(code, code), path) from None


def _entry(folder: Path, name: str) -> Path:
    """FAT does not tell upper case from lower."""
    if not os.path.lexists(folder / name):
        with suppress(OSError):
            alike = (each for each in os.listdir(folder) if each.lower() == name.lower())
            return folder / min(alike, default=name)
    return folder / name


class Drive:
    """Its methods from open() on are the board's functions of the same names."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.watch = Watch()
        self.ignores_case = True  # MicroPython's littlefs does not
        self.converted: Callable[[str], bytes | None] = lambda place: None
        self.written: set[Path] = set()  # or removed
        self._cwd = "/"
        self._times: dict[Path, int] = {}
        self._files: weakref.WeakSet[IO[Any]] = weakref.WeakSet()

    def close(self) -> None:
        """Close what the game left open, so that it is written by the time that the run ends."""
        for file in list(self._files):
            with suppress(OSError, ValueError):
                file.close()

    def locate(self, path: Any) -> Path:
        """Where a path of the board is on this computer."""
        place = self.root
        for name in filter(None, self._absolute(path).split("/")):
            if _NOT_ON_FAT.intersection(name):
                raise _error(errno.EINVAL, path)
            place = _entry(place, name) if self.ignores_case else place / name
        return place

    def allow_change(self, place: Path, path: Any, *, contents: bool) -> None:
        """Refuse what would alter something outside. A link itself may be moved or removed."""
        folder = Path(os.path.realpath(place)).parent if contents else place.parent
        if not Path(os.path.realpath(folder)).is_relative_to(self.root):
            raise OSError(errno.EROFS, "A game can change only what is in its folder", path)
        self.watch.ignore(place)
        self.written.add(place)

    def to_read(self, path: Any) -> Path:
        place = self.locate(path)
        self.watch.add(place)
        return place

    def to_change(self, path: Any, *, contents: bool = False) -> Path:
        place = self.locate(path)
        if place == self.root:
            raise _error(errno.EINVAL, path)
        self.allow_change(place, path, contents=contents)
        return place

    def open(
        self,
        file: Any,
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = "\n",
    ) -> IO[Any]:
        writes = bool(set(mode) & set("wax+"))
        place = self.to_change(file, contents=True) if writes else self.to_read(file)
        if place.is_dir():
            raise _error(errno.EACCES if writes else errno.ENOENT, file)
        text = (None, None, None) if "b" in mode else (encoding or "utf-8", errors, newline)
        if (data := self._converted(file)) is not None:
            held = io.BytesIO(data)
            held.name = str(place)
            reader = io.BufferedReader(held)
            return reader if "b" in mode else io.TextIOWrapper(reader, *text)
        with _errors_of_the_board(file):
            opened = builtins.open(place, mode, buffering, *text)  # noqa: SIM115
        self._files.add(opened)
        return opened

    def getcwd(self) -> str:
        return self._cwd

    def chdir(self, path: Any) -> None:
        with _errors_of_the_board(path):
            os.chdir(self.locate(path))  # for CPython's own modules
        self._cwd = self._absolute(path)

    def listdir(self, path: Any = "") -> list[str]:
        place = self.locate(path)
        self.watch.add_listing(place)
        with _errors_of_the_board(path):
            return sorted(os.listdir(place))

    def ilistdir(self, path: Any = "") -> Iterator[tuple[str, int, int, int]]:
        folder = self._absolute(path)
        facts = {name: self.stat(f"{folder}/{name}") for name in self.listdir(path)}
        return ((name, each.st_mode, 0, each.st_size) for name, each in facts.items())

    def stat(self, path: Any) -> os.stat_result:
        place = self.to_read(path)
        data = self._converted(path)
        with _errors_of_the_board(path):
            size = place.stat().st_size if data is None else len(data)
        kind, size = (stat.S_IFDIR, 0) if place.is_dir() else (stat.S_IFREG, size)
        return os.stat_result((kind, 0, 0, 0, 0, 0, size, *[self._times.get(place, EPOCH)] * 3))

    def statvfs(self, path: Any) -> tuple[int, ...]:
        return _BLOCK, _BLOCK, _BLOCKS, _FREE_BLOCKS, _FREE_BLOCKS, 0, 0, 0, 0, 255

    def utime(self, path: Any, times: tuple[float, float]) -> None:
        self.stat(path)
        self._times[self.locate(path)] = int(times[1]) // 2 * 2

    def sync(self) -> None:
        """The host's would wait for all of its disks."""

    def mkdir(self, path: Any) -> None:
        if self.locate(path).exists():
            raise _error(errno.EEXIST, path)
        place = self.to_change(path)
        with _errors_of_the_board(path):
            place.mkdir()

    def remove(self, path: Any) -> None:
        place = self.to_change(path)
        if place.is_dir():
            raise _error(errno.EISDIR, path)
        with _errors_of_the_board(path):
            place.unlink()

    def rmdir(self, path: Any) -> None:
        place = self.to_change(path)
        if place.is_file():
            raise _error(errno.ENOTDIR, path)
        with _errors_of_the_board(path):
            place.rmdir()

    def rename(self, old_path: Any, new_path: Any) -> None:
        old, new = self.to_change(old_path), self.to_change(new_path)
        if new == old:  # but perhaps for its case
            new = new.with_name(posixpath.basename(self._absolute(new_path)))
        elif new.is_dir():
            raise _error(errno.EISDIR, new_path)
        for inner in old.rglob("*") if old.is_dir() else ():
            self.watch.ignore(inner)
            self.watch.ignore(new / inner.relative_to(old))
        with _errors_of_the_board(old_path):
            old.replace(new)

    def _converted(self, path: Any) -> bytes | None:
        is_written = self.locate(path) in self.written
        return None if is_written else self.converted(self._absolute(path)[1:])

    def _absolute(self, path: Any) -> str:
        text = os.fsdecode(path)
        if (text + os.sep).startswith(os.path.join(self.root, "")):  # built from __file__
            text = "/" + text[len(str(self.root)) :]
        joined = posixpath.join(self._cwd, text.replace("\\", "/"))
        return posixpath.normpath("/" + joined.lstrip("/"))
