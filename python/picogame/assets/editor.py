"""Which files a game.json of the editor names."""

import json
import posixpath
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from picogame.assets.catalog import Catalog
from picogame.assets.settings import Table
from picogame.files import folded

_OF_A_PICTURE = "sprite", "tileset", "bitmap"


class Project:
    """Any other file names nothing. The board reports what is wrong with a faulty one."""

    def __init__(self, root: Path, place: str) -> None:
        self._folder = posixpath.dirname(place)
        try:
            top = json.loads((root / place).read_bytes(), strict=False)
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


def missing_pictures(
    catalog: Catalog, note: Callable[[Path], None]
) -> dict[str, tuple[str, Table]]:
    """The source and options of each .pal8 file that can be made, by its folded place."""
    present = {folded(place): place for place in catalog.places}
    found = {}
    for project in catalog.with_suffix([".json"]):
        for place, source, options in Project(catalog.root, project).pictures():
            if folded(place) not in present and folded(source) in present:
                note(catalog.root / project)
                found[folded(place)] = present[folded(source)], options
    return found
