"""picogame_scene.Game: several levels over one bank."""

import gc
import sys

import picogame_game
from picogame_baked import Baked, Bank

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_KEPT_BYTES = 12000  # levels beyond this are baked again when they are loaded
_BAKERS = "picogame_project", "picogame_scenebake", "picogame_json", "picogame_pal8"


class Game:
    """`src` is a game.json, or the name of a module with a BANK."""

    def __init__(
        self,
        pg: "Any",
        src: str,
        display: "Any" = None,
        strip_h: "int | None" = None,
        font: "Any" = None,
        lazy: bool = False,
        *,
        bank: "Any" = None,
        release: bool = True,
    ) -> None:
        self._pg, self._src, self._font = pg, src, font
        self._spare = _BAKERS if release else ()  # these leave the heap after each use
        self._kept: "dict[str, Any]" = {}
        self._grids: "dict[Any, Any]" = {None: ()}  # their sizes by level, and the latest level's
        # The strips come first, while the heap is in one piece.
        scene, *self._buffers = picogame_game.setup(display, strip_h)
        self._display = scene.display
        gc.collect()
        is_json = src.lower().endswith(".json")
        top = _index(src) if is_json else _constant(src, "BANK")
        self.levels = list(top["levels"])
        self.start = top.get("start") or self.levels[0]
        self.size = tuple(map(int, top.get("size") or (320, 240)))
        self.name = top.get("name")
        self._places, self._legends = top.get("places"), top.get("legends")
        self.bank = bank or Bank(pg, top)
        del top
        room = _KEPT_BYTES
        for name in self.levels if is_json and not lazy else ():
            baked = self._bake(name)
            size = _size(baked)
            if size <= room:
                self._kept[name] = baked
                room -= size
            del baked
        self._release()

    def level(self, name: "str | None" = None) -> "dict[str, Any]":
        """The baked dict. It stays in memory from now on, so that changes to it count."""
        name = name or self.start
        baked = self._kept[name] = self._baked(name)
        return baked

    def load(self, name: "str | None" = None, at: "str | None" = None) -> Baked:
        """A fresh View, with the sprite named player at the point `at`."""
        name = name or self.start
        baked = self._baked(name)
        a, b = self._buffers
        scene = self._pg.Scene(self._display, a, b, background=baked["bg"])
        view = Baked(self._pg, baked, self.bank, (scene, a, b), self._font)
        view.name = name
        point = at and view.point(at)
        if point and "player" in view.named:
            view.named["player"].move(int(point[0]), int(point[1]))
        return view

    def _baked(self, name: str) -> "dict[str, Any]":
        baked = self._kept.get(name) or self._bake(name)
        self._release()
        return baked

    def _bake(self, name: str) -> "dict[str, Any]":
        if name not in self.levels:
            raise KeyError("%s has no level %r" % (self._src, name))
        if not self._places:
            package = self._src[: self._src.rfind(".") + 1]
            return _constant(package + "level_" + name, "LEVEL")
        room = _room(self._grids.get(name, self._grids[None]))
        from picogame_project import level

        baked = level(self._src, name, self._places[name], self.size, self._legends, room)
        for layer in baked["layers"]:
            if layer[0] in ("tilemap", "sprite", "group") and layer[1] not in self.bank.bitmaps:
                raise ValueError("level %r: no asset is called %r" % (name, layer[1]))
        grids = [len(layer[6]) for layer in baked["layers"] if layer[0] == "tilemap"]
        self._grids[name] = self._grids[None] = [size for size in grids if size > 1000]
        return baked

    def _release(self) -> None:
        if [name for name in self._spare if sys.modules.pop(name, None)]:
            gc.collect()


def _index(path: str) -> "dict[str, Any]":
    from picogame_project import index

    return index(path)


def _room(sizes: "Any") -> "list[Any]":
    """Blocks of these sizes, which the parsing then cannot cut up."""
    gc.collect()
    room = []
    try:
        for size in sizes:
            room.append(bytearray(size + 1))
    except MemoryError:  # the sizes may be another level's
        pass
    return room


def _constant(name: str, constant: str) -> "dict[str, Any]":
    """A module's dict. The module is not kept, unless the game has imported it too."""
    was_there = name in sys.modules
    __import__(name)
    found: "dict[str, Any]" = getattr(sys.modules[name], constant)
    if not was_there:
        del sys.modules[name]
    return found


def _size(thing: "Any") -> int:
    """Roughly the heap that a baked value takes."""
    if isinstance(thing, dict):
        return 32 + _size(list(thing.values())) + 4 * len(thing)
    if isinstance(thing, (list, tuple)):
        return 16 + 4 * len(thing) + sum(map(_size, thing))
    return 16 + len(thing) if isinstance(thing, (bytes, str)) else 0
