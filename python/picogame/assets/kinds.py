"""The kinds of source file, and the module in picogame.art.readers that reads each."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

_PICTURES = (".png", ".bmp", ".gif", ".jpg", ".jpeg")


class Kind(NamedTuple):
    reader: str
    suffixes: tuple[str, ...]
    marker: bytes = b""  # a pattern that tells it from other files with these suffixes
    option: str = ""  # it is this kind only if the user gives that option

    @property
    def is_map(self) -> bool:
        return self.reader in ("tiled", "ldtk")


# The first that fits wins.
KINDS = (
    Kind("aseprite", (".aseprite", ".ase")),
    Kind("tiled", (".tmx", ".tmj", ".world")),
    Kind("ldtk", (".json",), rb'"__header__"\s*:|"jsonVersion"\s*:'),
    Kind("tiled", (".xml",), rb"<map\b"),
    Kind("tiled", (".json",), rb'"renderorder"\s*:|"tiledversion"\s*:|"tilelayer"'),
    Kind("aseprite", (".json",), rb'"(sourceSize|frameTags)"\s*:|"frame"\s*:\s*\{'),
    Kind("ldtk", (".ldtk",)),
    Kind("font", (".ttf", ".otf", ".bdf", ".pcf")),
    Kind("font", _PICTURES, option="glyphs"),
    Kind("picture", _PICTURES),
    Kind("sound", (".wav", ".ogg", ".oga", ".flac", ".mp3", ".aif", ".aiff")),
    Kind("midi", (".mid", ".midi")),
    Kind("song", (".song",)),
    Kind("pico8", (".p8",)),
)


def kind_of(path: Path, options: Collection[str] = ()) -> Kind | None:
    """None for a file that is no source, such as a game's own JSON."""
    for kind in KINDS:
        fits = path.suffix.lower() in kind.suffixes and (not kind.option or kind.option in options)
        if fits and (not kind.marker or _has(path, kind.marker)):
            return kind
    return None


def _has(path: Path, marker: bytes) -> bool:
    try:
        return bool(re.search(marker, path.read_bytes().replace(b"\0", b"")))  # UTF-16 too
    except OSError:
        return False
