"""Depth for a level on an engine that only stacks its layers: the original, or a lean build."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Stack:
    """Stands for a Scene, and as the one group of its layers. It does not sort by y."""

    def __init__(self, scene: "Any") -> None:
        self._scene = scene
        self._entries: "list[tuple[int, Any, Any, Any]]" = []  # z, layer, group, options
        self.refresh, self.set_view = scene.refresh, scene.set_view

    def __getattr__(self, name: str) -> "Any":
        return getattr(self._scene, name)

    def add(
        self, item: "Any", z: int = 0, y_sort: bool = False, group: "Any" = None, **options: "Any"
    ) -> "Any":
        entries, scene = self._entries, self._scene
        if group and hasattr(item, "anchor"):
            options.pop("parallax", None)  # a map with lagging objects still loads
        scene.add(item, **options)
        at = len(entries)
        while at and entries[at - 1][0] > z:
            at -= 1
        for _, layer, _, given in entries[at:]:
            scene.remove(layer)
            scene.add(layer, **given)
        entries.insert(at, (z, item, group, options))
        return item

    def add_all(self, items: "Any") -> None:
        for item in items:
            self.add(item)

    def remove(self, item: "Any") -> None:
        if item is self:
            for _, layer, group, _ in self._entries:
                if group:
                    self._scene.remove(layer)
            self._entries = [entry for entry in self._entries if not entry[2]]
        else:
            self._scene.remove(item)
            self._entries.remove(next(entry for entry in self._entries if entry[1] is item))
