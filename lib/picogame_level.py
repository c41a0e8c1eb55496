"""A map of Tiled or LDtk in a scene. picogame_scene.load() makes it; see docs/maps.md."""

import gc
import sys
from array import array

import picogame_game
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


class _Art:
    """A Bitmap, and the properties of its tiles."""

    def __init__(self, pg: "Any", read: "Any", fields: "Any") -> None:
        _, pixels, w, h, form, palette, frames, clear, index, self.kinds = fields
        colors = array("H", bytes(read(palette))) or None
        self.bitmap = pg.Bitmap(
            read(pixels), w, h, format=form, palette=colors, frames=frames, transparent=clear
        )
        self.index = read(index)

    def get(self, name: str) -> "bytes | None":
        has = [bool(kind.get(name)) or kind.get("class") == name for kind in self.kinds]
        return bytes([has[kind] for kind in self.index]) if True in has else None


def _inline(block: "Any") -> "Any":
    return block() if callable(block) else block


class Level(View):
    z = -1000  # of the actors' layer, in every level

    def __init__(self, pg: "Any", baked: "dict[str, Any]", stage: "Any") -> None:
        self.scene, self.bufA, self.bufB = stage
        self._pg = pg
        if hasattr(pg, "Group"):
            self._group = pg.Group()
        else:
            from picogame_depth import Stack

            self.scene = self._group = Stack(self.scene)
        self._bg = baked["bg"]
        self._arts: "dict[str, _Art]" = {}
        self._world: "Any" = None
        self.levels: "Any" = ()
        self.go(baked)

    def go(self, level: "Any", at: "str | int | None" = None) -> "Any":
        """Swap the level for another: a name, or a SCENE. Returns its object `at`."""
        if isinstance(level, str) and level not in self.levels:
            name, level = level, level.split("/")[-1].rsplit(".", 1)[0]  # a door may name a file
            if not self._world:
                level = _imported(level)
            elif level not in self.levels:
                raise KeyError("there is no level %r" % name)
        if not isinstance(level, str):
            self._world = level if "file" in level else None
            self.levels = [entry[0] for entry in level.get("levels", ())]
        self._leave()
        if self._world:
            from picogame_level_file import build

            build(self._world, self.levels.index(level) if level in self.levels else 0, self._build)
        else:
            self._build(level, _inline)
        thing = None if at is None else self.find(at)
        if at is not None and thing is None:
            raise KeyError("level %r has no object %r" % (self.name, at))
        return thing

    def _leave(self) -> None:
        self.scene.remove(self._group)
        self._clear()
        self.walls: "Any" = None
        self.layers: "dict[str, Layer]" = {}
        self._layers: "list[Layer]" = []
        self._drawn: "list[tuple[Layer, Any]]" = []
        self._clock: "Any" = None
        self._models: "Any" = ()
        self._objects: "Any" = ()  # for each: its model, id, x and y
        self._sprites: "list[Any]" = []
        self._things: "dict[int, Any]" = {}  # those that were asked for; None once removed
        self._found: "dict[Any, list[Any]]" = {}
        self._marks: "Any" = None

    def _build(self, baked: "dict[str, Any]", read: "Any") -> None:
        keys = [fields[0] for fields in baked["assets"]]
        self._arts = {key: art for key, art in self._arts.items() if key in keys}
        gc.collect()  # the last level's blocks, before this one's are found a place
        for fields in baked["assets"]:
            if fields[0] not in self._arts:
                self._arts[fields[0]] = _Art(self._pg, read, fields)
        arts = [self._arts[key] for key in keys]
        if baked["bg"] != self._bg:
            self._cover(baked["bg"])
        self.name, self.kind, data, self.area, self.origin = baked["about"]
        self.data = dict(data)
        self.world = self.area[2], self.area[3]
        self.neighbours = baked["neighbours"]
        self._layers = [Layer(fields) for fields in baked["layers"]]
        parts = [self._part(read, arts, *fields) for fields in baked["parts"]]
        main, walls, solid, platforms = baked["walls"]
        self.tilemap, self.walls = parts[main], parts[walls]
        tileset = arts[baked["parts"][main][1]].bitmap
        self.tile_size = tileset.width, tileset.height
        self.solid, self.platforms = read(solid), read(platforms)
        self._models, self._objects = baked["models"], baked["objects"]
        if any(model[3] for model in self._models):
            from picogame_things import add_sprites

            add_sprites(self, arts)
        for layer in self._layers:
            self.layers[layer.name] = layer
            self.named.setdefault(layer.name, layer.parts[0] if layer.parts else layer)

    def _cover(self, color: int) -> None:
        """A Scene keeps its first background, so a grid of one flat tile lies over that."""
        pg, (w, h) = self._pg, picogame_game.size(self.scene.display)
        tile = pg.Bitmap(bytes((color & 255, color >> 8)) * 256, 16, 16)
        grid = pg.Tilemap(tile, w // 16 + 1, h // 16 + 1)
        self.scene.add(grid, z=-32768, group=self._group, fixed=True)

    def _part(
        self, read: "Any", arts: "Any", index: "Any", art: "Any", x: int, y: int, *more: "Any"
    ) -> "Any":
        drawn, grid = more
        art = arts[art]
        part = self._tilemap(read, art, *grid) if grid else self._pg.Sprite(art.bitmap)
        part.move(x, y)
        if index is not None:
            layer = self._layers[index]
            layer.parts.append(part)
            if drawn:
                self._drawn.append((layer, part))
                if layer.visible:
                    self._place(layer, part)
        return part

    def _tilemap(self, read: "Any", art: _Art, cols: int, rows: int, *more: "Any") -> "Any":
        cells, turns, repeat_x, repeat_y, animations = more
        pg, bitmap, cells = self._pg, art.bitmap, bytes(read(cells))
        # Options are passed only when they are used, as the original engine has none of them.
        options = {"repeat_x": repeat_x, "repeat_y": repeat_y} if repeat_x or repeat_y else {}
        try:
            tilemap = pg.Tilemap(bitmap, cols, rows, cells=cells, **options)
        except TypeError:
            tilemap = pg.Tilemap(bitmap, cols, rows, **options)
            for i, tile in enumerate(cells):
                if tile:
                    tilemap.set_tile(i % cols, i // cols, tile)
        turns = read(turns) if turns else b""
        for at in range(0, len(turns), 3):
            top = turns[at + 2]
            i = turns[at] | turns[at + 1] << 8 | (top & 31) << 16
            x, y, both = top & 32 > 0, top & 64 > 0, top > 127
            tilemap.set_tile(i % cols, i // cols, cells[i], flip_x=x, flip_y=y, transpose=both)
        self._maps.append((tilemap, bitmap.width, bitmap.height, repeat_x, repeat_y, art))
        if animations and hasattr(tilemap, "set_frame"):
            from picogame_tile_clock import TileClock

            self._clock = self._clock or TileClock()
            self._clock.add(tilemap, animations)
        return tilemap

    def _place(self, layer: Layer, item: "Any") -> None:
        lag = {"parallax": layer.parallax} if layer.parallax else {}
        self.scene.add(item, z=layer.z, y_sort=layer.y_sort, group=self._group, **lag)

    def add(self, item: "Any", keep: bool = False) -> "Any":
        """Put a layer among the actors. Unless it is kept, it leaves with the level."""
        return self.scene.add(item, z=self.z, y_sort=True, group=None if keep else self._group)

    def move_box(self, box: "Any", dx: int, dy: int) -> int:
        hits: int = self.walls.move_box(box, dx, dy, self.solid, self.platforms)
        return hits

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
        from picogame_things import matching

        found = self._found[key] = matching(self, key)
        return found

    def find_all(self, key: "str | int | None" = None) -> "list[Any]":
        """The objects with this name, class or id, or all."""
        return list(self._found.get(key) or self._matching(key))

    def find(self, key: "str | int") -> "Any":
        found = self._found.get(key) or self._matching(key)
        return found[0] if found else None

    def at(self, x: float, y: float, key: "str | int | None" = None) -> "Any":
        """The first such object that holds the point, or None."""
        found = self._found.get(key)
        for thing in self._matching(key) if found is None else found:
            if 0 <= x - thing.x < thing.w and 0 <= y - thing.y < thing.h and thing.holds(x, y):
                return thing
        return None

    def __getattr__(self, name: str) -> "Any":
        """What few games need is loaded when it is first asked for."""
        if name in ("zones", "points", "pdata"):
            if self._marks is None:
                from picogame_zones import marks

                self._marks = marks(self)
            return self._marks[name]
        if name in ("remove", "set_tile", "show", "table", "tile_data"):
            import picogame_level_edit

            method = getattr(picogame_level_edit, name)
            return lambda *args, **named: method(self, *args, **named)
        raise AttributeError(name)


def _imported(name: str) -> "Any":
    """A map's SCENE. A module that only this needed goes when its level does."""
    was_there = name in sys.modules
    scene = __import__(name, None, None, ["SCENE"]).SCENE
    if not was_there:
        del sys.modules[name]
    return scene
