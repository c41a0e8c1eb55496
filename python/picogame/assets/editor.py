"""Which files a game.json of the editor names."""

import json
import posixpath
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from picogame.assets.catalog import Catalog
from picogame.assets.settings import Table
from picogame.files import folded

_OF_A_PICTURE = "sprite", "tileset", "bitmap"
_SAVED_TOGETHER = (
    10  # seconds: copying or unpacking a game gives its files slightly different times
)


class Project:
    """Any other file names nothing. The board reports what is wrong with a faulty one."""

    def __init__(self, root: Path, place: str) -> None:
        self._folder = posixpath.dirname(place)
        try:
            top = json.loads((root / place).read_bytes(), strict=False, parse_float=_number)
        except (OSError, ValueError, RecursionError):
            top = None
        is_one = isinstance(top, dict) and ("levels" in top or "layers" in top)
        self._top: dict[str, Any] = top if is_one else {}

    def pictures(self) -> Iterator[tuple[str, str, Table]]:
        """Each .pal8 file, its source, and the options that make one from the other."""
        for asset in self._each("assets"):
            is_picture = isinstance(asset, dict) and asset.get("type") in _OF_A_PICTURE
            if is_picture and (source := self._place(asset.get("src"))):
                options: Table = {"format": "pal8", "frames": asset.get("frames") or 1}
                if size := asset.get("frame") or asset.get("tile") or asset.get("size"):
                    options["tile"] = size
                # Any other clear index than 0 is one of the picture's own palette.
                options |= {"keep_palette": True} if asset.get("transparent") else {"colors": 255}
                yield posixpath.splitext(source)[0] + ".pal8", source, options

    def sounds(self) -> Iterator[str]:
        paths = (
            each.get("src") if isinstance(each, dict) else each for each in self._each("sounds")
        )
        return filter(None, map(self._place, paths))

    def _each(self, key: str) -> list[Any]:
        table = self._top.get(key)
        return list(table.values()) if isinstance(table, dict) else []

    def _place(self, path: object) -> str:
        """Empty for what is outside the game's folder."""
        if not isinstance(path, str):
            return ""
        place = posixpath.normpath(posixpath.join(self._folder, path.replace("\\", "/")))
        return "" if place.split("/")[0] in (".", "..") else place.lstrip("/")


def _number(text: str) -> float:
    return int(number) if (number := float(text)).is_integer() else number


class Picture(NamedTuple):
    source: str
    options: Table
    replaces: str | None  # the folder's own .pal8 file


def pictures_to_make(catalog: Catalog, note: Callable[[Path], None]) -> dict[str, Picture]:
    """Each .pal8 file that is missing or older than its source, by its folded place."""

    def saved(place: str) -> float:
        return (catalog.root / place).stat().st_mtime

    present = {folded(place): place for place in catalog.places}
    found = {}
    for project in catalog.with_suffix([".json"]):
        for place, source, options in Project(catalog.root, project).pictures():
            own, picture = present.get(folded(place)), present.get(folded(source))
            if not picture:
                continue
            note(catalog.root / project)
            note(catalog.root / picture)
            if not own or saved(picture) > saved(own) + _SAVED_TOGETHER:
                found[folded(place)] = Picture(picture, options, own)
    return found
