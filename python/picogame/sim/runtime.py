"""Makes this interpreter look like the board's for a while: its modules, its path, its drive."""

import builtins
import functools
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

_PACKAGE = Path(__file__).resolve().parents[1]
STANDINS = _PACKAGE / "sim" / "standins"
_STANDIN_NAMES = tuple(path.stem for path in STANDINS.glob("*.py"))
CIRCUITPYTHON = tuple(name for name in _STANDIN_NAMES if name not in ("machine", "micropython"))

# Built into the board's firmware, so a game's file of the same name does not replace them.
_FIRMWARE = {"array", "builtins", "collections", "io", "json", "math", "picogame", "re", "struct"}
_MISSING = object()


def bundled(name: str) -> Path:
    """The folder "lib" or "examples": inside the package in a wheel, beside it in a checkout."""
    installed = _PACKAGE / name
    return (installed if installed.is_dir() else _PACKAGE.parents[1] / name).resolve()


def _prefix(folder: Path | str) -> str:
    return os.path.join(folder, "")


class Runtime:
    """`drive` is the game's folder, which is the root of the board's file system."""

    def __init__(self, drive: Path | None) -> None:
        self.drive = drive
        self._folders = [drive, drive / "lib"] if drive else []
        self._libraries = _prefix(bundled("lib"))
        self.origin = functools.cache(self._origin)

    def _origin(self, filename: str) -> str:
        """Whose code this file holds: "game", "library", "standin" or "host"."""
        if filename.startswith(_prefix(STANDINS)):
            return "standin"
        if filename.startswith(self._libraries):
            return "library"
        if self.drive and filename.startswith(_prefix(self.drive)):
            # A virtual environment, or this very package, may lie inside the game's folder.
            hosts = [Path(sys.prefix), Path(sys.base_prefix), _PACKAGE]
            inner = [_prefix(host) for host in hosts if self.drive in host.parents]
            return "host" if filename.startswith(tuple(inner)) else "game"
        return "host"

    def on_drive(self, path: Any) -> Any:
        """A path from the root, such as "/level.bin", is the game's if it has that folder."""
        if self.drive and isinstance(path, str) and path.startswith("/"):
            local = self.drive / path.lstrip("/")
            if local.parent.is_dir() and not Path(path).is_relative_to(self.drive):
                return str(local)
        return path

    @contextmanager
    def installed(
        self, system: Mapping[str, Callable[[], ModuleType]], hidden: Iterable[str]
    ) -> Iterator[None]:
        """`system` builds the modules that board code gets in place of CPython's."""
        folders = [STANDINS, *self._folders, bundled("lib")]
        own = {path.stem for folder in folders for path in folder.glob("*.py")}
        with ExitStack() as stack:
            stack.enter_context(self._fresh_modules(own - _FIRMWARE - set(system), hidden))
            for target, name, value in (
                (sys, "path", [*map(str, folders), *sys.path]),
                (sys, "dont_write_bytecode", True),
                (builtins, "__import__", self._importer(system)),
                (builtins, "open", self._opener()),
                (builtins, "const", lambda value: value),
            ):
                stack.enter_context(replaced(vars(target), name, value))
            if self.drive:
                stack.callback(os.chdir, os.getcwd())
                os.chdir(self.drive)
            yield

    @contextmanager
    def _fresh_modules(self, names: set[str], hidden: Iterable[str]) -> Iterator[None]:
        """Board code is imported anew, even where the host has a module of the same name."""
        with ExitStack() as stack:
            for name in names:
                stack.enter_context(replaced(sys.modules, name, _MISSING))
            for name in hidden:
                stack.enter_context(replaced(sys.modules, name, None))
            before = set(sys.modules)
            try:
                yield
            finally:
                for name in set(sys.modules) - before:
                    spec = getattr(sys.modules[name], "__spec__", None)
                    places = [spec.origin, *(spec.submodule_search_locations or ())] if spec else []
                    if any(place and self.origin(place) != "host" for place in places):
                        del sys.modules[name]
                for folder in self._folders:
                    sys.path_importer_cache.pop(str(folder), None)

    def _called_by_board_code(self) -> bool:
        return self.origin(sys._getframe(2).f_code.co_filename) in ("game", "library")

    def _importer(self, system: Mapping[str, Callable[[], ModuleType]]) -> Callable[..., Any]:
        host_import = builtins.__import__
        build = functools.cache(lambda name: system[name]())

        def board_import(
            name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
        ) -> ModuleType:
            if name in system and level == 0 and self._called_by_board_code():
                return build(name)
            return host_import(name, globals, locals, fromlist, level)

        return board_import

    def _opener(self) -> Callable[..., Any]:
        host_open = builtins.open

        def board_open(file: Any, *args: Any, **options: Any) -> Any:
            if self._called_by_board_code():
                file = self.on_drive(file)
            return host_open(file, *args, **options)

        return board_open


@contextmanager
def replaced(table: dict[str, Any], key: str, value: object) -> Iterator[None]:
    def put(new: object) -> None:
        if new is _MISSING:
            table.pop(key, None)
        else:
            table[key] = new

    old = table.get(key, _MISSING)
    put(value)
    try:
        yield
    finally:
        put(old)
