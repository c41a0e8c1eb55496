"""Arranges a game among the files on a board, so that each import finds the game's own module.

A board looks in its root, then in lib/. In each it takes a folder before a .py file, and that
before an .mpy file. Unlike CPython it takes any folder, with or without an __init__.py.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import PurePosixPath

from picogame.dialect.interpreter import in_any_firmware
from picogame.files import Content, folded
from picogame.workspace.bundle import Bundle
from picogame.workspace.folder import MODULE_SUFFIXES, Reach, module_name
from picogame.workspace.references import any_of
from picogame.workspace.target import (
    BACKUPS,
    BOOT,
    CODE_FILES,
    ENGINE_MODULES,
    PROGRAM_MODULE,
    SAVES,
    SETTINGS,
)

_UNTOUCHED = any_of([*SAVES, SETTINGS, CODE_FILES, f"{BACKUPS}/*"])


class Layout:
    """`present` is what the board holds. Of that, earlier games brought `deployed`."""

    def __init__(
        self,
        files: dict[str, Content],
        bundle: Bundle,
        present: Collection[str],
        deployed: Collection[str],
        is_unchanged: Callable[[str], bool],
    ) -> None:
        self._entry = list(files)[-1]
        self._places = set(map(folded, files))
        self._folders = set(map(folded, folders_of(files)))
        modules = [place for place in self._places if self._is_module(place)]
        self._stems = {place.rpartition(".")[0] for place in modules}
        self._in_lib = {  # for each module and package of the game
            name: place.startswith("lib/")
            for place in modules
            for name in _with_packages(module_name(place))
        }
        self._leaves = {module_name(place) for place in modules if "/__init__." not in place}
        others = [p for p in present if folded(p) not in self._places and not p.endswith("/")]
        left_over = set(_left_over([p for p in others if p in deployed], bundle, is_unchanged))
        rivals = [path for path in others if path in left_over or self._hides(folded(path))]
        rivals = [path for path in rivals if not _UNTOUCHED.match(path)]

        # A folder goes with the last of its files, or when a file needs its name.
        loose = folders_of([*rivals, *(p for p in present if self._is_displaced(folded(p)))])
        folders = self._folders | set(map(folded, folders_of(set(present) - set(rivals) - loose)))
        self.emptied = sorted((path for path in loose if folded(path) not in folders), reverse=True)

        # CircuitPython puts a placeholder in each folder that it mounts something over.
        hiding = {folder for folder in folders if f"{folder}placeholder.txt" not in present}
        self.files = {
            _importable(place, hiding) if self._is_module(place) else place: content
            for place, content in files.items()
        }
        taken = set(map(folded, self.files))
        vacated = [path for path in present if folded(path) in self._places]
        self.in_the_way = sorted(path for path in rivals + vacated if folded(path) not in taken)

    def is_spare(self, path: str) -> bool:
        """Whether it needs no backup: it is a part of picogame, or it comes in another form."""
        is_library = module_name(path).startswith(("picogame", "_picogame"))
        is_replaced = folded(path).rpartition(".")[0] in self._stems
        return path.endswith(MODULE_SUFFIXES) and (is_library or is_replaced)

    def _is_module(self, place: str) -> bool:
        return place.endswith(MODULE_SUFFIXES) and place not in (self._entry, BOOT)

    def _is_displaced(self, path: str) -> bool:
        """Whether it is within a folder whose name is that of a file of the game."""
        return any(folder[:-1] in self._places for folder in folders_of([path]))

    def _hides(self, path: str) -> bool:
        """Whether the board would take this file, whoever put it there, for one of the game's."""
        if path == "code.txt":
            return self._entry == "code.py"
        if f"{path}/" in self._folders or self._is_displaced(path):
            return True
        name = module_name(path)
        rival = next((n for n in _with_packages(name) if n in self._leaves), name)
        is_rival = path.endswith(MODULE_SUFFIXES) and rival in self._in_lib
        return is_rival and (self._in_lib[rival] or not path.startswith("lib/"))


def _left_over(
    paths: list[str], bundle: Bundle, is_unchanged: Callable[[str], bool]
) -> Iterator[str]:
    """Those of an earlier game's files that would take part in this one, uninvited."""
    names = {*bundle.imported, *ENGINE_MODULES, PROGRAM_MODULE}
    imported = any_of([*names, *(f"{name}.*" for name in names), *bundle.references.modules])
    invited = bundle.needs - in_any_firmware()  # libraries that it counts on finding there
    reach, written = Reach(bundle.references), any_of(bundle.references.written)
    for path in paths:
        if path.endswith(MODULE_SUFFIXES):
            name = module_name(path)
            is_invited = path.startswith("lib/") and name.partition(".")[0] in invited
            if path == BOOT or (imported.match(name) and not is_invited):
                yield path
        elif reach(path) and is_unchanged(path) and not written.match(path):
            yield path


def folders_of(paths: Iterable[str]) -> set[str]:
    """Every folder that holds or is one of these. A folder's path ends in a slash."""
    return {f"{folder}/" for path in paths for folder in PurePosixPath(path + "_").parents[:-1]}


def _with_packages(name: str) -> list[str]:
    parts = name.split(".")
    return [".".join(parts[:end]) for end in range(1, len(parts) + 1)]


def _importable(place: str, folders: Collection[str]) -> str:
    """A module moves into any folder that would hide it."""
    if folded(module_name(place).partition(".")[0] + "/") in folders:
        place = place.removeprefix("lib/")
    stem, _, suffix = place.rpartition(".")
    return f"{stem}/__init__.{suffix}" if folded(stem + "/") in folders else place
