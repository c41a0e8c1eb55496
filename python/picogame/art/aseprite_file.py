"""Reads Aseprite's own files, as its document "ase-file-specs.md" describes them."""

import struct
import zlib
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from picogame.art.animation import Slice
from picogame.art.blending import MODES
from picogame.art.drawing import Cel, Drawing, Frame, Layer
from picogame.art.errors import ArtError, Warn
from picogame.art.picture import Bytes, check_size
from picogame.art.playback import Span

_MAGIC, _FRAME_MAGIC = b"\xe0\xa5", 0xF1FA
_HAS_OPACITY, _FLATTENS_GROUPS = 1, 2  # flags of the file
_VISIBLE, _BACKGROUND, _REFERENCE = 1, 8, 64  # of a layer
_HAS_CENTER, _HAS_PIVOT = 1, 2  # of a slice
_HAS_TILES = 2  # of a tileset
_TEXT_OR_PROPERTIES = 5  # of user data
_GROUP_LAYER, _TILE_LAYER = 1, 2
_RAW_CEL, _LINKED_CEL, _PACKED_CEL, _TILE_CEL = range(4)
_DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")


def is_aseprite(data: bytes) -> bool:
    return data[4:6] == _MAGIC


def read_drawing(path: Path, data: bytes, left_out: Warn) -> Drawing:
    if not is_aseprite(data):
        raise ArtError(f"{path} is not an Aseprite file")
    return _Reader(path, _Fields(memoryview(data)), left_out).drawing


class _Fields:
    """Bytes that are read from the front."""

    def __init__(self, data: memoryview) -> None:
        self.rest = data

    def take(self, size: int) -> memoryview:
        if not 0 <= size <= len(self.rest):
            raise ValueError("it is cut short")
        taken, self.rest = self.rest[:size], self.rest[size:]
        return taken

    def read(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack("<" + layout, self.take(struct.calcsize("<" + layout)))

    def text(self) -> str:
        return str(self.take(*self.read("H")), "utf-8", "replace")

    def block(self) -> "_Fields":
        """A frame or a chunk, whose size counts itself."""
        return _Fields(self.take(self.read("I")[0] - 4))


class _Reader:
    def __init__(self, path: Path, file: _Fields, left_out: Warn) -> None:
        header = file.read("6x4HIH8xB5x2B92x")
        count, width, height, self._bits, self._flags, speed, clear, *shape = header
        if self._bits not in (8, 16, 32):
            raise ValueError(f"it has {self._bits} bits a pixel")
        check_size(path, width, height)
        if all(shape) and shape[0] != shape[1]:
            left_out(f"the pixels' shape of {shape[0]}:{shape[1]}")
        self.drawing = Drawing(width, height, clear_index=clear)
        self._path, self._left_out, self._clear = path, left_out, clear
        self._colors = np.zeros((0, 4), np.uint8)
        self._has_new_palette = False
        self._groups: list[int] = []  # the last layer at each depth
        self._tileset_of: dict[int, int] = {}
        self._tilesets: dict[int, tuple[int, int, Callable[[], Bytes]]] = {}
        for _ in range(count):
            self._frame(file.block(), speed)

    def _frame(self, frame: _Fields, speed: int) -> None:
        magic, old_count, duration, count = frame.read("3H2xI")
        if magic != _FRAME_MAGIC:
            raise ValueError(f"frame {len(self.drawing.frames) + 1} is damaged")
        self.drawing.frames.append(Frame(duration or speed))
        readers: dict[int, Callable[[_Fields], None]] = {
            0x0004: partial(self._old_palette, 255),
            0x0011: partial(self._old_palette, 63),
            0x2004: self._layer,
            0x2005: self._cel,
            0x2018: self._tags,
            0x2019: self._palette,
            0x2020: self._user_data,
            0x2022: self._slice,
            0x2023: self._tileset,
        }
        for _ in range(count or old_count):
            chunk = frame.block()
            if reader := readers.get(*chunk.read("H")):
                reader(chunk)
        if self._bits == 8:
            self.drawing.frames[-1].palette = self._colors

    def _resize_palette(self, size: int) -> None:
        """Into a copy, as earlier frames keep theirs. No pixel can name a 257th colour."""
        self._colors = np.pad(self._colors, ((0, 256), (0, 0)))[: min(size, 256)]

    def _old_palette(self, top: int, chunk: _Fields) -> None:
        if self._has_new_palette:
            return
        end = 0
        for _ in range(*chunk.read("H")):
            skipped, count = chunk.read("2B")
            start, end = end + skipped, end + skipped + (count or 256)
            levels = np.reshape(chunk.read(f"{3 * (end - start)}B"), (-1, 3))
            self._resize_palette(max(end, len(self._colors)))
            self._colors[start:end, :3] = (levels * 255 + top // 2) // top
            self._colors[start:end, 3] = 255

    def _palette(self, chunk: _Fields) -> None:
        self._has_new_palette = True
        size, first, last = chunk.read("3I8x")
        self._resize_palette(size)
        for index in range(first, min(last + 1, len(self._colors))):
            is_named, *self._colors[index] = chunk.read("H4B")
            if is_named & 1:
                chunk.text()

    def _layer(self, chunk: _Fields) -> None:
        flags, kind, depth, mode, opacity = chunk.read("3H4xHB3x")
        name, number = chunk.text(), len(self.drawing.layers)
        if kind > _TILE_LAYER or mode >= len(MODES):
            raise ArtError(f"layer {name!r} of {self._path} is of a newer kind: flatten it")
        if kind == _TILE_LAYER:
            (self._tileset_of[number],) = chunk.read("I")
        is_background = bool(flags & _BACKGROUND)
        layer = Layer(
            name,
            parent=self._groups[depth - 1] if depth else None,
            visible=flags & (_VISIBLE | _REFERENCE) == _VISIBLE,
            opacity=opacity if self._flags & _HAS_OPACITY and not is_background else 255,
            mode="normal" if is_background else list(MODES)[mode],
            is_background=is_background,
            is_flattened=kind == _GROUP_LAYER and bool(self._flags & _FLATTENS_GROUPS),
        )
        self.drawing.layers.append(layer)
        self._groups[depth:] = [number]

    def _cel(self, chunk: _Fields) -> None:
        layer, x, y, opacity, kind, z = chunk.read("H2hBHh5x")
        frames = self.drawing.frames
        if kind == _LINKED_CEL:
            if linked := frames[chunk.read("H")[0]].cels.get(layer):
                box = (x, y, *linked.box[2:])
                frames[-1].cels[layer] = Cel(box, linked.pixels, opacity, z)
            return
        width, height = chunk.read("2H")
        if not (width and height):
            return
        if kind == _TILE_CEL:
            if self._tileset_of[layer] not in self._tilesets:
                raise ArtError(f"{self._path} keeps its tiles in another file: embed the tileset")
            tile_width, tile_height, tiles = self._tilesets[self._tileset_of[layer]]
            bits, *masks = chunk.read("H4I10x")
            pixels = partial(self._tiled, tiles, chunk.rest, (height, width), bits, masks)
            width, height = width * tile_width, height * tile_height
        elif kind in (_RAW_CEL, _PACKED_CEL):
            pixels = partial(self._pixels, chunk.rest, (height, width), kind == _PACKED_CEL)
        else:
            raise ArtError(f"{self._path} has a newer kind of cel: flatten its layers")
        check_size(f"a layer of {self._path}", width, height)
        frames[-1].cels[layer] = Cel((x, y, width, height), pixels, opacity, z)

    def _pixels(self, data: memoryview, shape: tuple[int, ...], is_packed: bool = True) -> Bytes:
        size = int(np.prod(shape)) * self._bits // 8
        stored = _unpacked(data, size) if is_packed else _Fields(data).take(size)
        pixels = np.frombuffer(stored, np.uint8).reshape(*shape, -1)
        if self._bits == 8:
            return pixels[..., 0]
        return pixels if self._bits == 32 else pixels[..., [0, 0, 0, 1]]

    def _tileset(self, chunk: _Fields) -> None:
        number, flags, count, width, height = chunk.read("3I2H16x")
        chunk.text()
        if flags & _HAS_TILES:
            chunk.take(8 * (flags & 1))  # the link to the file that they came from
            check_size(f"a tileset of {self._path}", width, height, max(count, 1))
            tiles = partial(self._pixels, chunk.take(*chunk.read("I")), (count, height, width))
            self._tilesets[number] = width, height, cache(tiles)

    def _tiled(
        self,
        tileset: Callable[[], Bytes],
        data: memoryview,
        shape: tuple[int, int],
        bits: int,
        masks: list[int],
    ) -> Bytes:
        cells = np.frombuffer(_unpacked(data, shape[0] * shape[1] * bits // 8), f"<u{bits // 8}")
        numbers, flip_x, flip_y, transpose = (cells.astype(np.uint32) & mask for mask in masks)
        tiles, blank = tileset(), self._clear if self._bits == 8 else 0
        drawn = tiles.take(numbers, axis=0, mode="clip")
        drawn[numbers >= len(tiles)] = blank
        side = min(tiles.shape[1:3])  # a tile that is not square loses the rest when transposed
        turned = drawn[transpose > 0, :side, :side].swapaxes(1, 2)
        drawn[transpose > 0] = blank
        drawn[transpose > 0, :side, :side] = turned
        drawn[flip_x > 0] = drawn[flip_x > 0, :, ::-1]
        drawn[flip_y > 0] = drawn[flip_y > 0, ::-1]
        grid = drawn.reshape(*shape, *tiles.shape[1:]).swapaxes(1, 2)
        return grid.reshape(shape[0] * tiles.shape[1], -1, *tiles.shape[3:])

    def _tags(self, chunk: _Fields) -> None:
        for _ in range(*chunk.read("H8x")):
            first, last, direction, repeat = chunk.read("2HBH10x")
            span = Span(chunk.text(), first, last, _DIRECTIONS[direction], repeat)
            self.drawing.spans.append(span)

    def _slice(self, chunk: _Fields) -> None:
        count, flags = chunk.read("2I4x")
        keys: dict[int, Slice] = {}
        self.drawing.slices.append((chunk.text(), keys))
        for _ in range(count):
            (frame,), box = chunk.read("I"), chunk.read("4i")
            center = chunk.read("4i") if flags & _HAS_CENTER else None
            keys[frame] = Slice(box, chunk.read("2i") if flags & _HAS_PIVOT else None, center)

    def _user_data(self, chunk: _Fields) -> None:
        if chunk.read("I")[0] & _TEXT_OR_PROPERTIES:
            self._left_out("user data")


def _unpacked(data: memoryview, size: int) -> memoryview:
    return _Fields(memoryview(zlib.decompressobj().decompress(data, max(size, 1)))).take(size)
