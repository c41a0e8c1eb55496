"""For picogame_scene.Game: finds the levels in a game.json, and bakes one at a time."""

import gc

from picogame_json import Reader
from picogame_scenebake import bake_bank, bake_level

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_OF_A_LEVEL = "background", "camera", "zones", "points", "effects", "music", "worldSize"


def index(path: str) -> "dict[str, Any]":
    """The file's BANK, with where each level starts in `places`, and the assets' `legends`."""
    top: "dict[str, Any]" = {}
    assets, names, places = {}, [], {}  # type: ignore[var-annotated]
    with open(path, "rb") as file:
        reader = Reader(file, path)
        for key in reader.each("{"):
            if key in ("name", "size", "start", "sounds"):
                top[key] = reader.value()
            elif key == "assets":
                for name in reader.each("{"):
                    assets[name] = reader.value()
            elif key == "levels":
                for _ in reader.each("["):
                    place, name = reader.at, None
                    for part in reader.each("{"):
                        if part == "name":
                            name = reader.value()
                    names.append(name or "level%d" % (len(names) + 1))
                    if names[-1] in places:
                        raise ValueError("%s has two levels called %r" % (path, names[-1]))
                    places[names[-1]] = place
    if not names:  # a lone scene
        names.append(top.get("name") or "level1")
        places[names[0]] = 0
    gc.collect()
    top.update(bake_bank(assets, top.get("sounds"), path[: path.rfind("/") + 1]))
    top["levels"], top["places"] = names, places
    top["legends"] = {
        name: {"legend": a["legend"]} for name, a in assets.items() if a and "legend" in a
    }
    return top


def level(
    path: str, name: str, place: int, size: "Any", legends: "Any", room: "Any" = None
) -> "dict[str, Any]":
    """`room` is a list of blocks that keep places for the grids until they are baked."""
    found: "dict[str, Any]" = {"name": name}
    gc.collect()
    with open(path, "rb") as file:
        reader = Reader(file, path, place)
        for key in reader.each("{"):
            if key == "layers":
                found[key] = [_layer(reader, file, path) for _ in reader.each("[")]
            elif key in _OF_A_LEVEL:
                found[key] = reader.value()
        if room:
            room.clear()
        gc.collect()
        return bake_level(found, size, legends)


def _layer(reader: Reader, file: "Any", path: str) -> "Any":
    if reader.is_small():
        return reader.value()
    layer = {}
    for key in reader.each("{"):
        is_grid = key in ("grid", "rows") and reader.is_list()  # `rows` may be a count
        layer[key] = _Rows(reader, file, path) if is_grid else reader.value()
    return layer


class _Rows:
    """A grid that stays in the file, since as lists it would take four bytes a cell or more."""

    def __init__(self, reader: Reader, file: "Any", path: str) -> None:
        self._where = file, path, reader.at
        self._count = sum(1 for _ in reader.each("["))

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> "Any":
        reader = Reader(*self._where)
        for _ in reader.each("["):
            yield reader.value(False)
