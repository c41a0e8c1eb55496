"""A game's folder: which of its files belong on a board."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from picogame.workspace.references import ANYTHING, References, any_of
from picogame.workspace.target import BACKUPS, BOOT_LOG, CODE_FILES, MANIFEST, SAVES, SETTINGS

MODULE_SUFFIXES = (".py", ".mpy")

_NEVER = any_of([*SAVES, BOOT_LOG, MANIFEST, CODE_FILES, f"{BACKUPS}/*"])
_LARGEST_INDEX = 256 << 10

# fmt: off
_MEDIA = {".bin", ".dat", ".mid", ".midi", ".mp3", ".raw", ".wav"}
_PICTURES = {".bmp", ".gif", ".jpeg", ".jpg"}  # those that firmware can read
_INDEXES = {".cfg", ".csv", ".ini", ".json", ".toml", ".txt"}  # these may name other files
_DESKTOP_FOLDERS = {"__pycache__", "node_modules", "test", "tests", BACKUPS}
_PRIVATE = any_of([
    "id_dsa*", "id_ecdsa*", "id_ed25519*", "id_rsa*", "secret.*", "secrets*", "*[_-]secret.*",
    "*[_-]secrets.*", "client_secret*", "*credentials*", "*password", "*password.txt",
    "*passwords", "*passwords.*", "*private[_-]key*", "token", "token.json", "token.txt",
    "*api[_-]key*", "*apikey*", "wallet.dat", "*.env", "*.env.*", "*.gpg", "*.jks", "*.kdbx",
    "*.key", "*.keystore", "*.p12", "*.pem", "*.pfx", "*.ppk",
])
_FOR_THE_DESKTOP = any_of([
    "*~", "#*#", "copying*", "licen[cs]e*", "makefile", "readme*", "requirements*.txt", "thumbs.db",
    *(f"*.{suffix}" for suffix in (
        "7z", "ase", "aseprite", "aup", "aup3", "avi", "bak", "bat", "blend", "bmp", "c", "cmd",
        "doc", "docx", "exe", "flac", "gif", "gpl", "gz", "h", "html", "ini", "jpeg", "jpg", "kra",
        "ldtk", "lock", "log", "md", "mkv", "mov", "mp4", "odt", "ogg", "old", "ora", "orig", "otf",
        "pdf", "piskel", "png", "ps1", "psd", "pxo", "pyc", "pyi", "pyxel", "sfd", "sh", "svg",
        "sw?", "tar", "tj", "ldtkl", "world", "song", "oga", "aif", "aiff",
        "tiled-project", "tiled-session", "tmj", "tmp", "tmx", "toml", "tsj", "tsx",
        "ttf", "tx", "uf2", "webp", "woff", "woff2", "xcf", "xlsx", "yaml", "yml", "zip",
    )),
])
# fmt: on


class Folder:
    """`is_whole` says that all of it is the game's, and not just one program in it."""

    def __init__(self, root: Path, is_whole: bool, drive: Path | None) -> None:
        self.root = root
        self._is_whole = is_whole
        self._drive = drive

    def modules(self, references: References) -> list[str]:
        """Those that the game may import by a computed name, or open as a file."""
        if not references.modules and not any(
            text.endswith(MODULE_SUFFIXES) for text in references.texts | references.paths
        ):
            return []  # without a look at the folder, which may be large
        imported, opened = any_of(references.modules), _typed(references)
        return [
            place
            for place in self._places(references)
            if place.endswith(MODULE_SUFFIXES)
            and (
                place in references.texts
                or (not _PRIVATE.match(_name(place)) and opened.match(place))
                or (not _PRIVATE.match(_name(place)) and imported.match(module_name(place)))
            )
        ]

    def data(self, references: References) -> set[str]:
        """The other files that the game can reach."""
        named = {text for text in references.texts | {SETTINGS} if self._has_file(text)}
        places = self._places(references)
        found = set(filter(Reach(references, self._is_whole), filter(self._is_shareable, places)))
        found = {place for place in found | named if not place.endswith(MODULE_SUFFIXES)}
        unread = list(found)
        while unread:
            listed = set(self._listed_in(unread.pop())) - found
            found |= listed
            unread += listed
        return {place for place in found if not _NEVER.match(place)}

    def doubtful(self, references: References) -> list[str]:
        """All that the game may open, or that is not plainly for the desktop alone."""
        opened = any_of(references.paths - {ANYTHING})
        return [
            place
            for place in self._places(references)
            if (opened.match(place) or self._is_whole and not _FOR_THE_DESKTOP.match(_name(place)))
            and not _NEVER.match(place)
        ]

    def _has_file(self, text: str) -> bool:
        path = PurePosixPath(text)
        is_plain = str(path) == text and ".." not in path.parts and not set(text) & set(":\\")
        return is_plain and os.path.isfile(self.root / text)

    def _is_shareable(self, place: str) -> bool:
        path = self.root / place
        is_sheet_data = path.suffix == ".json" and _has_picture(path)
        return path.is_file() and not _PRIVATE.match(path.name) and not is_sheet_data

    def _listed_in(self, place: str) -> Iterator[str]:
        path = self.root / place
        if path.suffix.lower() in _INDEXES and path.stat().st_size <= _LARGEST_INDEX:
            text = path.read_text("utf-8-sig", "replace")
            with suppress(RecursionError, ValueError):  # JSON may write any letter as an escape
                text = json.dumps(json.loads(text), ensure_ascii=False)
            for word in {*re.split(r"""\s*["',;=\n]\s*""", text), *text.split()}:
                for listed in word.lstrip("/"), f"{PurePosixPath(place).parent}/{word}":
                    is_data = not listed.endswith(MODULE_SUFFIXES) and self._has_file(listed)
                    if is_data and self._is_shareable(listed) and _name(listed)[0] != ".":
                        yield listed

    def _places(self, references: References) -> list[str]:
        texts = references.texts | references.paths
        named = {part for text in texts for part in text.split("/")}
        named |= {name.partition(".")[0] for name in references.modules}
        paths = self._walk([self.root], named | ({"lib"} if references.modules else set()))
        return [path.relative_to(self.root).as_posix() for path in paths]

    def _walk(self, trail: list[Path], named: set[str]) -> Iterator[Path]:
        """The files, and the links that it does not follow."""
        for path in sorted(trail[-1].iterdir()):
            is_test = re.fullmatch(r"(test_.*|conftest)\.py", path.name) and path.stem not in named
            if path.name.startswith(".") or is_test:
                continue
            is_aside = path.is_symlink() or path.name in _DESKTOP_FOLDERS
            is_open = not is_aside and (self._is_whole or len(trail) > 1)
            if path.is_dir() and (is_open or path.name in named):
                is_loop = any(step.resolve().is_relative_to(path.resolve()) for step in trail)
                is_drive = self._drive and self._drive.samefile(path)
                if not (is_loop or is_drive or (path / "pyvenv.cfg").exists()):
                    yield from self._walk([*trail, path], named)
            elif path.is_file() or path.is_symlink():
                yield path


class Reach:
    """Tells whether the game may open a data file. With `media`, any sound or raw data counts."""

    def __init__(self, references: References, media: bool = False) -> None:
        self._texts = references.texts
        self._typed, self._paths = _typed(references), any_of(references.paths)
        self._media = _MEDIA if media else set()

    def __call__(self, place: str) -> bool:
        path = PurePosixPath(place)
        if any(text in self._texts or self._typed.match(text) for text in (place, path.name)):
            return True
        if path.suffix.lower() in _PICTURES and self._paths.match(place):
            return True
        folders = [*path.parts[:-1], *map(str, path.parents[:-1])]
        is_inside = self._paths.match(place) or not self._texts.isdisjoint(folders)
        is_wanted = is_inside or path.suffix.lower() in self._media
        return bool(is_wanted and not _FOR_THE_DESKTOP.match(path.name))


def module_name(place: str) -> str:
    """The dotted name under which a board imports this file."""
    stem = place.removeprefix("lib/").rpartition(".")[0]
    return stem.removesuffix("/__init__").replace("/", ".")


def _typed(references: References) -> re.Pattern[str]:
    """The paths that end in a type, as "title%d.bmp" does."""
    return any_of(path for path in references.paths if not path.endswith(ANYTHING))


def _has_picture(path: Path) -> bool:
    """Aseprite and its like write a sheet's JSON beside the picture, and name that in it."""
    picture = path.with_suffix(".png")
    is_small = picture.exists() and path.is_file() and path.stat().st_size <= _LARGEST_INDEX
    return is_small and b'"meta"' in path.read_bytes()


def _name(place: str) -> str:
    return place.rpartition("/")[2]
