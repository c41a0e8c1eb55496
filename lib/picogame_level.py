"""A map of Tiled or LDtk in a scene. picogame_scene.load() makes it; see docs/reference/maps.md."""

import sys

from picogame_view import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Layer:
    def __init__(self, fields: "Any") -> None:
        self.name, self.kind, data, self.groups, self.visible, self.parallax = fields[:6]
        self.z, self.y_sort = fields[6:]
        self.data = dict(data)
        self.parts: "list[Any]" = []  # its Tilemaps, or an image's Sprite


class Art:
    """A Bitmap, the different sets of properties of its tiles, and which of them each tile has."""

    def __init__(self, bitmap: "Any", kinds: "Any", index: bytes) -> None:
        self.bitmap, self.kinds, self.index = bitmap, kinds, index

    def get(self, name: str) -> "bytes | None":
        has = [bool(kind.get(name)) or kind.get("class") == name for kind in self.kinds]
        return bytes([has[kind] for kind in self.index]) if True in has else None


class Level(View):
    z = -1000  # of the actors' layer, in every level
    Art, Layer = Art, Layer
    if TYPE_CHECKING:  # each level sets them anew
        name: str
        levels: list[str]
        layers: dict[str, Any]
        walls: Any
        solid: bytes
        platforms: bytes
        _clock: Any
        _found: dict[Any, list[Any]]
        _marks: Any
        _source: dict[str, Any]
        _drawn: list[Any]
        _layers: list[Any]
        _sprites: list[Any]
        _things: dict[int, Any]

    def __init__(self, pg: "Any", baked: "dict[str, Any]", stage: "Any", reserve: bool) -> None:
        self.scene, self.bufA, self.bufB = stage
        self._pg = pg
        if hasattr(pg, "Group"):
            self._group = pg.Group()
        else:
            from picogame_depth import Stack

            self.scene = self._group = Stack(self.scene)
        self._bg = baked["bg"]
        self._arts: "dict[str, Art]" = {}
        # Where each level's pixels go in turn, so that a door needs no large piece of the heap.
        self._reserved = memoryview(bytearray(baked.get("most", 0) if reserve else 0))
        self.go(baked)

    def go(self, level: "Any", at: "str | int | None" = None) -> "Any":
        """Swap the level for another: a name, or a SCENE. Returns its object `at`."""
        source, number = self._locate(level) if isinstance(level, str) else (level, 0)
        if source.get("version") != 2:
            raise ValueError("go() needs a scene of format 2: convert the map again")
        self._leave()  # first, as compiling the loader needs the room
        from picogame_level_load import enter

        del sys.modules["picogame_level_load"]  # it is needed only for a moment
        enter(self, source, number)
        thing = None if at is None else self.find(at)
        if at is not None and thing is None:
            raise KeyError("level %r has no object %r" % (self.name, at))
        return thing

    def _locate(self, name: str) -> "tuple[Any, int]":
        stem = name.split("/")[-1].rsplit(".", 1)[0]  # a door may name a file
        for known in name, stem:
            if known in self.levels:
                return self._source, self.levels.index(known)
        if "file" in self._source:
            raise KeyError("there is no level %r" % name)
        was_there = stem in sys.modules
        source = __import__(stem).SCENE
        if not was_there:
            del sys.modules[stem]  # so that it goes when its level does
        return source, 0

    def _leave(self) -> None:
        self.scene.remove(self._group)
        self._clear()
        self.walls = self._clock = self._marks = None
        self.layers, self._layers = {}, []
        self._drawn = []  # (layer, part)
        self._models = self._objects = ()  # each object is four numbers: its model, id, x and y
        self._sprites = []  # for each object, if any has one
        self._things = {}  # the objects that were asked for, by their numbers; None once removed
        self._found = {}

    def _place(self, layer: "Any", item: "Any") -> None:
        lag = {"parallax": layer.parallax} if layer.parallax else {}
        self.scene.add(item, z=layer.z, y_sort=layer.y_sort, group=self._group, **lag)

    def add(self, item: "Any", keep: bool = False) -> "Any":
        """Put a layer among the actors. Unless it is kept, it leaves with the level."""
        return self.scene.add(item, z=self.z, y_sort=True, group=None if keep else self._group)

    def move_box(self, box: "Any", dx: int, dy: int) -> "Any":
        return self.walls.move_box(box, dx, dy, self.solid, self.platforms)

    def tick(self, dt: float) -> None:
        """Advance every animation, of sprites and of tiles."""
        for animated in self.anims:
            animated.tick(dt)
        clock = self._clock
        if clock:
            clock.wait -= dt
            if clock.wait <= 0:
                clock.step()

    def _matching(self, key: "Any") -> "list[Any]":
        if key not in self._found:
            from picogame_things import matching

            self._found[key] = matching(self, key)
        return self._found[key]

    def find_all(self, key: "str | int | None" = None) -> "list[Any]":
        """The objects with this name, class or id, or all."""
        return list(self._matching(key))

    def find(self, key: "str | int") -> "Any":
        found = self._matching(key)
        return found[0] if found else None

    def at(self, x: float, y: float, key: "str | int | None" = None) -> "Any":
        """The first such object that holds the point, or None."""
        for thing in self._found.get(key) or self._matching(key):
            if 0 <= x - thing.x < thing.w and 0 <= y - thing.y < thing.h and thing.holds(x, y):
                return thing
        return None

    def remove(self, thing: "Any") -> None:
        """Take an object out, with its sprite and its part of the walls."""
        from picogame_things import remove

        remove(self, thing)

    def set_tile(self, layer: str, tx: int, ty: int, tile: int) -> None:
        """Put a tile in a layer, at a cell of `tilemap`, and keep the walls in step."""
        _layers().set_tile(self, layer, tx, ty, tile)

    def tile_data(self, tx: int, ty: int) -> "Any":
        """The properties of the tiles at a cell of `tilemap`. A higher layer's win."""
        return _layers().tile_data(self, tx, ty)

    def table(self, layer: str, prop: str) -> "Any":
        """A byte for each tile of a layer's Tilemap: 1 if it has this property or class."""
        return _layers().table(self, layer, prop)

    def show(self, name: str, visible: bool = True) -> None:
        """Show or hide a layer, or all in a group."""
        _layers().show(self, name, visible)

    def __getattr__(self, name: str) -> "Any":
        """These repeat the objects, so they are made only for a game that asks."""
        if name not in ("zones", "points", "pdata"):
            raise AttributeError(name)
        if self._marks is None:
            from picogame_zones import marks

            self._marks = marks(self)
        return self._marks[name]


def _layers() -> "Any":
    import picogame_level_edit

    return picogame_level_edit
