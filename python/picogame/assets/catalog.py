"""Finds the source file that a name in a game stands for."""

import json
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path, PurePosixPath

from picogame.assets.kinds import KINDS, kind_of
from picogame.files import folded

# A lone program may lie at the top of a whole disk.
_DEEPEST, _MOST_FOLDERS = 5, 500
_PROGRAMS = {"code.py", "main.py"}
_NOT_THE_GAMES = {"CMakeCache.txt", "pyvenv.cfg"}
_SKIPPED = {"__MACOSX", "__pycache__", "node_modules", "picogame-backup"}
_SUFFIXES = {suffix for kind in KINDS for suffix in kind.suffixes}


class AssetError(Exception):
    """An asset that a game cannot have. The message is one line for the user."""


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def identifier(name: str) -> str:
    """The nearest name that both Python and C accept."""
    word = re.sub(r"[^A-Za-z0-9_]+", "_", unaccented(name))
    return word if word[:1].isalpha() else "art_" + word.lstrip("_")


def full_name(place: str) -> str:
    """With the folder and the suffix, as in art.hero_png."""
    path = PurePosixPath(place)
    return ".".join([*path.parent.parts, identifier(path.name).lower()])


def holds_code(path: Path) -> bool:
    return path.is_file() or any(file.suffix in (".py", ".mpy") for file in path.rglob("*py"))


def is_reserved(name: str) -> bool:
    """Whether a board may have a module of this name."""
    return name.startswith(("picogame", "_picogame")) or name in _in_firmware()


@cache
def _in_firmware() -> set[str]:
    files = (Path(__file__).parents[1] / "dialect/facts").glob("*.json")
    facts = [json.loads(file.read_bytes()) for file in files]
    return {name for each in facts for name in f"{each['modules']} {each['elsewhere']}".split()}


class Catalog:
    """The files in a game's folder as they are now, by their places in it."""

    def __init__(self, root: Path) -> None:
        self.root = root

    @cached_property
    def places(self) -> list[str]:
        """The nearest first. A folder with a program of its own is another game's."""
        places: list[str] = []
        folders, seen = [""], set()
        for folder in folders:
            try:
                entries = sorted(os.scandir(self.root / folder), key=lambda entry: entry.name)
            except OSError:
                continue
            names, real = {entry.name for entry in entries}, os.path.realpath(self.root / folder)
            is_foreign = names & _NOT_THE_GAMES or (
                names & _PROGRAMS and "__init__.py" not in names
            )
            if real in seen or (folder and is_foreign):
                continue
            seen.add(real)
            for entry in entries:
                if entry.name.startswith(".") or entry.name in _SKIPPED:
                    continue
                if os.path.isfile(entry):
                    places.append(folder + entry.name)
                elif folder.count("/") < _DEEPEST and len(folders) < _MOST_FOLDERS:
                    folders.append(f"{folder}{entry.name}/")
        return places

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        """What may be a source, by each of its names without the folder."""
        found: dict[str, list[str]] = {}
        for place in self.places:
            file = place.rpartition("/")[2]
            stem, suffix = os.path.splitext(file)
            if suffix.lower() in _SUFFIXES:
                names = {identifier(stem), identifier(file), *[stem] * ("." not in stem)}
                for name in {*names, *map(folded, names)}:
                    found.setdefault(name, []).append(place)
        return found

    def matches(self, name: str) -> list[str]:
        """The nearest sources with this name. Before a dot, it names the folders that hold them."""
        *folders, last = name.split(".")
        within = "".join(f"{folder}/" for folder in folders)
        places = (p for p in self.by_name.get(last, ()) if p.startswith(within))
        readers = {p: kind.reader for p in places if (kind := kind_of(self.root / p))}
        found = [place for place in readers if not _gives_way(place, readers)]
        return [place for place in found if place.count("/") == found[0].count("/")]

    def find(self, name: str) -> str | None:
        found = self.matches(name)
        if len(found) > 1:
            names = dict.fromkeys(map(full_name, found))
            cure = f"import {' or '.join(names)}" if len(names) == len(found) else "rename one"
            raise AssetError(f"{name} could be {' or '.join(found)}: {cure}")
        return found[0] if found else None

    def with_suffix(self, suffixes: Iterable[str]) -> Iterator[str]:
        endings = tuple(suffixes)
        return (place for place in self.places if place.lower().endswith(endings))


def _gives_way(place: str, readers: dict[str, str]) -> bool:
    """A sound is mostly opened by its file's name, and a picture may be a map's or a sheet's."""
    if readers[place] == "sound":
        return set(readers.values()) != {"sound"}
    owners = (p for p in readers if readers[p] in ("tiled", "ldtk") or p.lower().endswith(".json"))
    folders = {os.path.dirname(owner) for owner in owners}
    return readers[place] == "picture" and os.path.dirname(place) in folders
