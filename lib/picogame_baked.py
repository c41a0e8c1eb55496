"""A scene of format 1: layers over a bank of art and sounds. picogame_scene.load() makes it."""

from array import array

from picogame_view import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from picogame import Sprite, Tilemap

_audio: "Any" = None  # the pin can be opened only once, so all scenes share one mixer


class Bank:
    """The art and sounds that several levels share."""

    def __init__(self, pg: "Any", baked: "dict[str, Any]") -> None:
        self.bitmaps = {name: _bitmap(pg, name, asset) for name, asset in baked["assets"].items()}
        self.tileprops = baked.get("tileprops") or {}
        self.anims = baked.get("anims") or {}
        self.audio, self.sounds = _open_sounds(baked.get("sounds") or {})


class Baked(View):
    name: "str | None" = None

    def __init__(
        self, pg: "Any", baked: "dict[str, Any]", bank: Bank, stage: "Any", font: "Any"
    ) -> None:
        self.scene, self.bufA, self.bufB = stage
        self._clear()
        self.camera = baked.get("camera")
        self.zones = list(baked.get("zones") or ())
        self.points = dict(baked.get("points") or ())
        self.pdata = dict(baked.get("pdata") or ())
        self.effects = list(baked.get("effects") or ())
        self.world = baked.get("world")
        self.audio, self.sounds = bank.audio, bank.sounds
        self._bank = bank
        self._only_backdrops = True
        self._tables: "dict[str, Any]" = {}  # this View's own tile properties, by asset
        self._own: "dict[str, Any]" = {}  # those of `tilemap`
        for layer in baked["layers"]:
            self._add_layer(pg, font, *layer)
        if baked.get("music") in self.sounds:
            self.audio.music(self.sounds[baked["music"]])

    def swap_tiles(self, a: int, b: int) -> int:
        """Turn every a of `tilemap` into b. Returns how many there were."""
        tilemap, count = self.tilemap, 0
        for y in range(tilemap.rows if tilemap else 0):
            get = tilemap.get_tile
            for x in range(tilemap.cols):
                if get(x, y) == a:
                    tilemap.set_tile(x, y, b)
                    count += 1
        return count

    def set_tile_prop(self, tile: int, prop: str, on: object = True) -> None:
        """Give a tile of `tilemap`'s tileset a property, or take it away, in this View only."""
        table = bytearray(self._own.get(prop) or b"")
        table.extend(bytes(max(tile + 1 - len(table), 0)))
        table[tile] = 1 if on else 0
        self._own[prop] = table
        self._asked.pop(prop, None)

    def _add_layer(self, pg: "Any", font: "Any", kind: str, *fields: "Any") -> None:
        if kind == "tilemap":
            self._add_tilemap(pg, *fields)
        elif kind == "sprite":
            self._add_sprite(pg, *fields)
        elif kind == "group":
            self._add_group(pg, *fields)
        elif kind == "particles":
            name, capacity, size, gravity, fade = fields
            particles = pg.Particles(capacity, size=size, gravity=gravity, fade=fade)
            self._name(name, self.scene.add(particles))
        elif kind == "hudlabel":
            from picogame_font import default_font
            from picogame_ui import SceneLabel

            self._name(fields[0], SceneLabel(self.scene, pg, font or default_font(), *fields[1:]))
        else:
            raise ValueError("unknown kind of layer: %r" % kind)

    def _add_tilemap(
        self,
        pg: "Any",
        asset: str,
        cols: int,
        rows: int,
        x: int,
        y: int,
        grid: bytes,
        orient: "bytes | None" = None,
        options: "dict[str, Any] | None" = None,
    ) -> None:
        options = options or {}
        tileset = self._bank.bitmaps[asset]
        # Options are passed only when they are used, as the original engine has none of them.
        repeat = {axis: True for axis in ("repeat_x", "repeat_y") if options.get(axis)}
        is_shared = hasattr(pg.Tilemap, "move_box")  # until the first edit
        extras = dict(repeat, cells=bytes(grid)) if is_shared else repeat
        tilemap = pg.Tilemap(tileset, cols, rows, **extras)
        tilemap.move(x, y)
        _fill(tilemap, grid, orient, is_shared)
        if options.get("parallax") is None:
            self.scene.add(tilemap)
        else:
            self.scene.add(tilemap, parallax=options["parallax"])
        self._name(options.get("name"), tilemap)
        w, h = tileset.width, tileset.height
        is_backdrop = bool(repeat) or options.get("parallax") not in (None, 1, (1, 1))
        properties = self._tables.setdefault(asset, dict(self._bank.tileprops.get(asset) or ()))
        self._maps.append((tilemap, w, h, "repeat_x" in repeat, "repeat_y" in repeat, properties))
        if self.tilemap is None or (self._only_backdrops and not is_backdrop):
            self.tilemap, self.tile_size, self._only_backdrops = tilemap, (w, h), is_backdrop
            self._own = properties

    def _add_sprite(
        self,
        pg: "Any",
        asset: str,
        name: "str | None",
        x: int,
        y: int,
        anchor_x: float,
        anchor_y: float,
        frame: int = 0,
        data: object = None,
        anim: "str | None" = None,
        angle: "float | None" = None,
        tag: "str | None" = None,
    ) -> "Sprite":
        sprite: "Sprite" = pg.Sprite(self._bank.bitmaps[asset], frame=frame)
        sprite.move(x, y)
        sprite.anchor = anchor_x, anchor_y
        sprite.angle = angle or 0
        sprite.data = dict(data) if isinstance(data, dict) else data  # a reload starts afresh
        self._name(name, self.scene.add(sprite))
        if tag:
            self.groups.setdefault(tag, []).append(sprite)
        if anim and asset in self._bank.anims:
            from picogame_anim import AnimatedSprite

            self.anims.append(AnimatedSprite(sprite, self._bank.anims[asset]))
            self.anims[-1].play(anim)
        return sprite

    def _add_group(
        self,
        pg: "Any",
        asset: str,
        tag: str,
        anchor_x: float,
        anchor_y: float,
        places: "Sequence[tuple[int, int]]",
        anim: "str | None" = None,
    ) -> None:
        members = self.groups.setdefault(tag, [])
        for x, y in places:
            members.append(self._add_sprite(pg, asset, None, x, y, anchor_x, anchor_y, anim=anim))

    def _name(self, name: "str | None", thing: object) -> None:
        if name:
            self.named[name] = thing


def _bitmap(pg: "Any", name: str, asset: "tuple[Any, ...]") -> "Any":
    if asset[0] not in ("pal8", "pal8f"):
        raise ValueError("asset %r has the unknown format %r" % (name, asset[0]))
    kind, data, w, h, frames, transparent, palette = asset
    if kind == "pal8f":
        from picogame_pal8 import read

        found = read(data, True)
        if w and found[2:5] != (w, h, frames):
            sizes = (data,) + found[2:5] + (name, w, h, frames)
            raise ValueError("%s is %dx%d in %d frames, but asset %r is %dx%d in %d" % sizes)
        palette, data, w, h, frames, _ = found
    return pg.Bitmap(
        bytes.fromhex(data) if isinstance(data, str) else data,
        w,
        h,
        format=pg.PAL8,
        palette=array("H", palette),
        frames=frames,
        transparent=transparent,
    )


def _fill(tilemap: "Tilemap", grid: bytes, orient: "bytes | None", is_loaded: bool) -> None:
    cols = tilemap.cols
    for y in range(tilemap.rows if orient or not is_loaded else 0):
        start = y * cols
        if is_loaded and orient and not any(orient[start : start + cols]):
            continue
        for x in range(cols):
            tile, bits = grid[start + x], orient[start + x] if orient else 0
            if bits:
                flip_x, flip_y, transpose = bits & 1 > 0, bits & 2 > 0, bits & 4 > 0
                tilemap.set_tile(x, y, tile, flip_x=flip_x, flip_y=flip_y, transpose=transpose)
            elif tile and not is_loaded:
                tilemap.set_tile(x, y, tile)


def _open_sounds(paths: "dict[str, str]") -> "tuple[Any, dict[str, Any]]":
    """The mixer and the sounds that could be opened. A game goes on without the others."""
    global _audio
    sounds = {}
    for name, path in paths.items():
        try:
            if _audio is None:
                import picogame_audio

                _audio = picogame_audio.Audio()
            sounds[name] = _audio.load(path)
        except Exception as error:
            print("picogame_scene: no sound %r: %r" % (name, error))
    return _audio if paths else None, sounds
