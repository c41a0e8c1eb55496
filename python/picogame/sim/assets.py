"""A game's assets on the simulated board: converted when they are imported, and kept in memory."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import IO

from picogame.assets import AssetError, Assets, Target
from picogame.assets.catalog import Catalog, is_reserved
from picogame.assets.request import Made
from picogame.files import folded
from picogame.sim.drive import Drive

HAS_THREADS = sys.platform != "emscripten"
_COPYING = b"picogame_assets.quick("


class AssetImportError(ImportError):
    """Its message says all, so it needs no traceback."""


class BoardAssets:
    """`starts` are the game's first files of code. `note` takes what the user should hear."""

    def __init__(
        self, drive: Drive, starts: list[Path], target: Target, note: Callable[[str], None]
    ) -> None:
        self.is_converting = False
        self.on_mapped: Callable[[bytes], None] = lambda data: None
        self._drive = drive
        self._assets = Assets(drive.root, starts, lambda path: drive.watch.add(path))
        if HAS_THREADS:
            self._assets.run = self._on_own_thread
        self._target = target
        self._note = note
        self._files: dict[str, bytes | None] = {}
        self._changed: list[str] = []
        self._next_look = 0.0
        self._asked: dict[str, list[str]] = {}

    def hidden(self, name: str) -> str | None:
        return None if _place(name) in self._files else self._assets.hidden(name)

    def missing(self, name: str) -> str | None:
        return None if is_reserved(name) else self._assets.missing(name)

    def memory_advice(self) -> str | None:
        movable = (p[:-3] for p, data in self._files.items() if data and _COPYING in data)
        names = ", ".join(sorted({folded(name).replace("/", ".") for name in movable}))
        return f"in_ram = false in assets.toml keeps art in flash: try {names}" if names else None

    def has(self, name: str) -> bool:
        if _place(name) in self._files:
            return True
        if is_reserved(name):
            return False
        if not self._asked:
            self._drive.watch.add_question(self._moved)
        self._asked.setdefault(name, self._assets.catalog.matches(name))
        with self._reported(ImportError):
            return self._assets.has(name)

    def source(self, name: str) -> bytes:
        """Of the module."""
        if _place(name) not in self._files:
            with self._reported(lambda text: AssetImportError(text, name=name)):
                files = self._assets.module(name, self._target).files
            self._files |= {folded(place): data for place, data in files.items()}
            self._files[_place(name)] = files[_place(name)]
        return self._files[_place(name)] or b""

    def file(self, place: str) -> bytes | None:
        """What the board has in place of the folder's own file, if anything."""
        if folded(place) not in self._files and place.lower().endswith(".wav"):
            with self._reported(OSError):
                self._files[folded(place)] = self._assets.sound(place, self._target)
        if folded(place) not in self._files and place.lower().endswith(".pal8"):
            with self._reported(OSError):
                self._files[folded(place)] = self._assets.pal8(place)
        return None if place.endswith(".py") else self._files.get(folded(place))

    def flash_modules(self) -> dict[str, Callable[[], ModuleType]]:
        """Builds the modules that map files. Every file lies in one piece."""
        storage = {"storage": self._storage} if self._target.maps_files else {}
        return {"picogame_flash": self._flash_library, **storage}

    def _mapped(self, file: IO[bytes]) -> memoryview:
        place = file.tell()
        file.seek(0)
        data = file.read()
        file.seek(place)
        self.on_mapped(data)
        return memoryview(data)

    def _storage(self) -> ModuleType:
        module = ModuleType("storage")
        vars(module).update(
            map_file=lambda file: (self._mapped(file),), remount=lambda *where, **how: None
        )
        return module

    def _flash_library(self) -> ModuleType:
        def find(path: str, *facts: object) -> memoryview:
            with self._drive.open(path, "rb") as file:
                return self._mapped(file)

        module = ModuleType("picogame_flash")
        vars(module).update(find=find, chip=lambda: b"flash" * self._target.maps_files)
        return module

    def _moved(self) -> object:
        """The names that would now mean other files."""
        if (start := time.monotonic()) >= self._next_look:
            catalog = Catalog(self._drive.root)
            self._changed = [
                n for n, was in self._asked.copy().items() if catalog.matches(n) != was
            ]
            self._next_look = start + 10 * (time.monotonic() - start)  # the folder may be large
        return self._changed

    @contextmanager
    def _reported(self, error_of: Callable[[str], Exception]) -> Iterator[None]:
        try:
            yield
        except AssetError as error:
            raise error_of(str(error)) from None
        finally:
            for warning in self._assets.warnings:
                self._note(warning)

    def _on_own_thread(self, convert: Callable[[], Made]) -> Made:
        """The game's is traced, which is slow, and may be stopped in the midst of an import."""
        from concurrent.futures import Future

        result: Future[Made] = Future()

        def work() -> None:
            try:
                result.set_result(convert())
            except BaseException as error:
                result.set_exception(error)

        self.is_converting = True
        try:
            threading.Thread(target=work, name="converter", daemon=True).start()
            return result.result()
        finally:
            self.is_converting = False


def _place(name: str) -> str:
    return name.replace(".", "/") + ".py"
