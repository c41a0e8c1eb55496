"""Reads a Tiled world: maps, and where each lies."""

import re
from collections.abc import Iterator
from pathlib import Path

from picogame.art.errors import ArtError, reading, search
from picogame.art.level import Level, unique
from picogame.art.map_sources import Sources, beside
from picogame.art.progress import track
from picogame.art.tiled_file import Node, read_document
from picogame.art.tiled_map import read_map
from picogame.assets.kinds import kind_of


def read_world(path: Path, sources: Sources) -> list[Level]:
    with reading(path, "Tiled world"):
        places = list(_places(read_document(path), path.parent))
    if not places:
        raise ArtError(f"{path.name} has no maps: add them in Tiled's World menu")
    names: set[str] = set()
    levels = []
    for map_path, x, y in track(places, "Reading maps"):
        level = read_map(map_path, sources)
        level.name, level.origin = unique(level.name, names), (x, y)
        levels.append(level)
    for level in levels:
        level.neighbours = [
            (side, other)
            for other in levels
            if other is not level and (side := _side(level, other))
        ]
    return levels


def _places(world: Node, folder: Path) -> Iterator[tuple[Path, int, int]]:
    for entry in world.get("maps", ()):
        yield beside(folder, entry["fileName"]), int(entry.get("x", 0)), int(entry.get("y", 0))
    for pattern in world.get("patterns", ()):
        try:
            matcher = re.compile(pattern["regexp"])
        except re.error as error:
            raise ValueError(str(error)) from error
        for path in search(folder, "*"):
            if (match := matcher.search(path.name)) and kind_of(path):  # and not its backup
                x = int(match[1]) * pattern.get("multiplierX", 1) + pattern.get("offsetX", 0)
                y = int(match[2]) * pattern.get("multiplierY", 1) + pattern.get("offsetY", 0)
                yield path, x, y


def _side(level: Level, other: Level) -> str:
    """Where `other` touches the level, in LDtk's words: "n", "ne" and so on, or "o" for over it."""
    side = ""
    for axis, (before, after) in ((1, "ns"), (0, "we")):
        start = level.origin[axis] + level.area[axis]
        other_start = other.origin[axis] + other.area[axis]
        gap_before = start - other_start - other.area[axis + 2]
        gap_after = other_start - start - level.area[axis + 2]
        if max(gap_before, gap_after) > 0:
            return ""
        side += before * (gap_before == 0) + after * (gap_after == 0)
    return side or "o"
