"""The classes of a Tiled project. A map holds only the members that differ from their defaults."""

from pathlib import Path
from typing import Any

from picogame.art.errors import search
from picogame.art.level import Data
from picogame.art.map_sources import beside
from picogame.art.tiled_file import Node, properties, read_document


class Classes:
    """Those of the nearest project that has the map in one of its folders."""

    def __init__(self, map_path: Path) -> None:
        self._members: dict[str, list[Node]] = {}
        place = map_path.resolve()
        above = (map_path.parent.joinpath(*[".."] * up) for up in range(len(place.parents)))
        for path in (p for folder in above for p in search(folder, "*.tiled-project")):
            project = read_document(path)
            folders = (beside(path.parent, name) for name in project.get("folders") or ["."])
            if any(place.is_relative_to(folder.resolve()) for folder in folders):
                types = project.get("propertyTypes", ())
                self._members = {t["name"]: t["members"] for t in types if "members" in t}
                break

    def data(self, kind: str, *nodes: Node) -> Data:
        """The properties of something of this class. A later node overrides an earlier one."""
        data = self._defaults(kind)
        for node in nodes:
            entries = node.get("properties")
            for entry in entries if isinstance(entries, list) else ():
                if defaults := self._defaults(entry.get("propertytype", "")):
                    data.setdefault(entry["name"], defaults)
            data = _merged(data, properties(node))
        return data

    def _defaults(self, kind: str) -> Data:
        return {
            member["name"]: _merged(self._defaults(member.get("propertyType", "")), member["value"])
            for member in self._members.get(kind, ())
        }


def _merged(base: Any, own: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(own, dict)):
        return own
    return base | {name: _merged(base.get(name), value) for name, value in own.items()}
