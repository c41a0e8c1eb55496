"""The bitmaps that levels share: tilesets of just the tiles in use, and the pictures of sprites."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from picogame.art.bitmap import MAX_FRAMES, Bitmap, Format
from picogame.art.colors import panel_colors
from picogame.art.errors import ArtError
from picogame.art.level import Data, Shape, Size, Tile
from picogame.art.picture import MAX_PIXELS, MAX_SIDE, Bytes

_BATCH = 1024  # tiles that are looked at to choose a tileset

Encode = Callable[[Bytes], Bitmap]


class Animation(NamedTuple):
    durations: tuple[int, ...]
    frames: tuple[int, ...]


@dataclass(eq=False)
class Art:
    """One Bitmap. A tileset grows until its `bitmap` is asked for."""

    encode: Encode
    frames: list[Bytes]
    data: dict[int, Data] = field(default_factory=dict)  # by tile number
    animations: dict[int, Animation] = field(default_factory=dict)

    @cached_property
    def bitmap(self) -> Bitmap:
        return self.encode(np.stack(self.frames))

    @cached_property
    def key(self) -> str:
        """Tells it from any other art, in any game."""
        bitmap = self.bitmap
        facts = bitmap.pixels.shape, bitmap.palette, bitmap.transparent, self.data, self.animations
        return hashlib.sha256(bitmap.data + ascii(facts).encode()).hexdigest()[:12]

    def kinds(self) -> tuple[bytes, list[Data]]:
        """The different sets of properties, and which of them each tile has."""
        texts = {"{}": 0}
        numbers = range(max(self.data, default=-1) + 1)
        index = [texts.setdefault(json.dumps(self.data.get(n, {})), len(texts)) for n in numbers]
        return bytes(index), list(map(json.loads, texts))

    def table(self, name: str) -> bytes:
        numbers = range(max(self.data, default=-1) + 1)
        return bytes(bool(self.data.get(n, {}).get(name)) for n in numbers).rstrip(b"\0")


class _Look:
    """A tile as the board can tell it from others."""

    def __init__(self, tile: Tile) -> None:
        colors = panel_colors(tile.frames)
        self.tile = tile
        self.colors = np.unique(colors)
        self.frames = [hashlib.sha256(frame.tobytes()).digest() for frame in colors]
        shapes = {"shapes": [_described(shape) for shape in tile.shapes]} if tile.shapes else {}
        self.data = shapes | tile.data
        self.key = tile.size, *self.frames, tile.durations, json.dumps(self.data, sort_keys=True)


def _described(shape: Shape) -> list[object]:
    return [shape.form, *shape.bounds(), *([] if shape.is_upright() else [shape.rounded()])]


class _Tileset:
    """Tile 0 is empty."""

    def __init__(self, size: Size, encode: Encode) -> None:
        self.size = size
        self.art = Art(encode, [np.zeros((size[1], size[0], 4), np.uint8)])
        self.numbers: dict[object, int] = {}
        self.colors: set[int] = set()
        self._frames: dict[bytes, int] = {}

    def has_room(self, looks: list[_Look]) -> bool:
        new = [look for look in looks if look.key not in self.numbers]
        frames = {frame for look in new for frame in look.frames[1:] if frame != look.frames[0]}
        need = len(new) + len(frames - self._frames.keys())
        return len(self.art.frames) + need <= min(MAX_FRAMES, MAX_SIDE // self.size[0])

    def add(self, look: _Look) -> int:
        if look.key not in self.numbers:
            art = self.art
            number = self.numbers[look.key] = len(art.frames)
            art.frames.append(look.tile.frames[0])
            self._frames.setdefault(look.frames[0], number)
            for key, frame in zip(look.frames, look.tile.frames, strict=True):
                if self._frames.setdefault(key, len(art.frames)) == len(art.frames):
                    art.frames.append(frame)
            if look.tile.durations:
                frames = tuple(self._frames[key] for key in look.frames)
                art.animations[number] = Animation(look.tile.durations, frames)
            if look.data:
                art.data[number] = look.data
            self.colors.update(look.colors.tolist())
        return self.numbers[look.key]


class Bank:
    def __init__(self, encode: Encode, reduces_colors: bool, palette: Format) -> None:
        self._encode = encode
        self._reduces_colors = reduces_colors
        self._palette = palette
        self._holders: dict[object, list[_Tileset]] = defaultdict(list)
        self._in_level: dict[_Tileset, None] = {}
        self._others: dict[object, Art] = {}
        self._pixel_count = 0

    def start_level(self) -> None:
        self._in_level = {}

    def picture(self, tile: Tile) -> Art:
        """For a sprite, which plays all its frames in turn."""
        if len(tile.frames) > MAX_FRAMES or len(tile.frames) * tile.size[0] > MAX_SIDE:
            raise ArtError(f"an animation of {len(tile.frames)} frames does not fit a Bitmap")
        key = _Look(Tile(tile.frames, tile.durations)).key
        if key not in self._others:
            self._count(tile)
            art = self._others[key] = Art(self._encode, list(tile.frames))
            if tile.durations:
                art.animations[0] = Animation(tile.durations, tuple(range(len(tile.frames))))
        return self._others[key]

    def blank(self, size: Size, data: dict[int, Data]) -> Art:
        """For a grid that is never drawn."""
        frames = [np.zeros((size[1], size[0], 4), np.uint8)]
        data = {number: found for number, found in data.items() if found}
        return self._others.setdefault((size, ascii(data)), Art(self._encode, frames, data))

    def place(self, tiles: list[Tile]) -> list[tuple[Art, int]]:
        """Each tile's tileset and number."""
        looks = list(map(_Look, tiles))
        waiting = iter({look.key: look for look in looks}.values())
        places: dict[object, tuple[Art, int]] = {}
        batch: list[_Look] = []
        while batch := [*batch, *islice(waiting, _BATCH - len(batch))]:
            tileset, taken = self._choose(batch)
            self._in_level[tileset] = None
            for look in taken:
                if look.key not in tileset.numbers:
                    self._count(look.tile)
                    self._holders[look.key].append(tileset)
                places[look.key] = tileset.art, tileset.add(look)
            batch = [look for look in batch if look.key not in places]
        return [places[look.key] for look in looks]

    def _choose(self, looks: list[_Look]) -> tuple[_Tileset, list[_Look]]:
        """A tileset, and those of the looks that go in it.

        A level loads a tileset whole, so it joins another level's only if it needs much of that.
        """
        size = looks[0].tile.size
        held = Counter(tileset for look in looks for tileset in self._holders.get(look.key, ()))
        known = [tileset for tileset, count in held.most_common() if 4 * count >= len(looks)]
        if len(looks) < MAX_FRAMES:
            colors = set(np.concatenate([look.colors for look in looks]).tolist())
            for tileset in (*known, *self._in_level):
                if (
                    tileset.size == size
                    and tileset.has_room(looks)
                    and self._suits(tileset, colors)
                ):
                    return tileset, looks
        fresh = _Tileset(size, self._encode)
        if not fresh.has_room(looks):
            for tileset, count in held.most_common(1):
                if 4 * count >= MAX_FRAMES:
                    return tileset, [look for look in looks if look.key in tileset.numbers]
        count = min(len(looks), MAX_FRAMES)
        while count and not fresh.has_room(looks[:count]):
            count -= 1
        if not count:
            frames = len(looks[0].frames)
            raise ArtError(f"a tile {size[0]} pixels wide in {frames} frames does not fit a Bitmap")
        return fresh, looks[:count]

    def _suits(self, tileset: _Tileset, colors: set[int]) -> bool:
        """Whether joining them overfills no palette that had room."""
        limit = self._palette.colors - 1
        if self._reduces_colors or len(tileset.colors | colors) <= limit:
            return True
        return min(len(tileset.colors), len(colors)) > limit or colors <= tileset.colors

    def _count(self, tile: Tile) -> None:
        self._pixel_count += tile.frames.size // 4
        if self._pixel_count > MAX_PIXELS:
            raise ArtError(f"the map's pictures are too large: the limit is {MAX_PIXELS:,} pixels")
