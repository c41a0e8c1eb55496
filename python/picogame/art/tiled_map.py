"""Turns a Tiled map into a scene."""

import cmath
import json
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from picogame.art.asset import check_map_size
from picogame.art.colors import panel_colors, wire_order
from picogame.art.errors import ArtError
from picogame.art.picture import Bytes, Picture, check_size
from picogame.art.progress import track
from picogame.art.scene import Scene, trimmed
from picogame.art.tiled_file import Node, beside, cells, class_name, properties, read_document
from picogame.art.tiled_grid import Kind, fit_layer, is_flag
from picogame.art.tiled_tiles import ID_MASK, Tiles, tiled_color

_MAX_CELLS = 1 << 24
_UNTINTED = (1.0, 1.0, 1.0, 1.0)
_ALIGNMENTS = ("topleft top topright", "left center right", "bottomleft bottom bottomright")
_ANCHORS = {
    name: (col / 2, row / 2)
    for row, names in enumerate(_ALIGNMENTS)
    for col, name in enumerate(names.split())
}


@dataclass(frozen=True)
class _Layer:
    """A layer with what it inherits from the groups around it."""

    node: Node
    x: float = 0
    y: float = 0
    parallax: tuple[float, float] = (1, 1)
    tint: tuple[float, ...] = _UNTINTED
    opacity: float = 1
    visible: bool = True

    def leaves(self) -> Iterator["_Layer"]:
        for node in self.node.get("layers", ()):
            *tint, alpha = (value / 255 for value in tiled_color(node.get("tintcolor", "ffffff")))
            opacity = self.opacity * node.get("opacity", 1) * alpha
            child = _Layer(
                node,
                self.x + node.get("offsetx", 0),
                self.y + node.get("offsety", 0),
                (
                    self.parallax[0] * node.get("parallaxx", 1),
                    self.parallax[1] * node.get("parallaxy", 1),
                ),
                tuple(a * b for a, b in zip(self.tint, (*tint, 1), strict=True)),
                opacity,
                self.visible and bool(node.get("visible", True)) and opacity > 0,
            )
            yield from child.leaves() if node["type"] == "group" else [child]

    def __str__(self) -> str:
        return f"layer {self.node.get('name', '')!r}"

    def tinted(self, rgba: Bytes) -> Bytes:
        if not self.visible:
            return np.zeros_like(rgba)
        return rgba if self.tint == _UNTINTED else (rgba * self.tint).round().astype(np.uint8)

    def options(self) -> dict[str, Any]:
        options: dict[str, Any] = {}
        if self.parallax != (1, 1):
            options["parallax"] = _plain(self.parallax)
        options |= {f"repeat_{axis}": True for axis in "xy" if self.node.get(f"repeat{axis}")}
        if options and self.node.get("name"):
            options["name"] = str(self.node["name"])
        return options


class TiledMap:
    def __init__(
        self, document: Node, folder: Path, read_image: Callable[[Path], Picture], scene: Scene
    ) -> None:
        if document.get("orientation", "orthogonal") != "orthogonal":
            raise ArtError(f"the map is {document['orientation']!r}: only orthogonal maps convert")
        self._document = document
        self._folder = folder
        self._scene = scene
        self._warn = scene.warn
        self._cell = document["tilewidth"], document["tileheight"]
        check_size("a map cell", *self._cell)
        self._layers = list(_Layer(document).leaves())
        self._left, self._top, self._cols, self._rows = self._bounds()
        check_map_size(self._cols, self._rows)
        tile_layers = sum(layer.node["type"] == "tilelayer" for layer in self._layers)
        if tile_layers * self._cols * self._rows > _MAX_CELLS:
            raise ArtError(f"the map is too large: the limit is {_MAX_CELLS:,} cells in all layers")
        self._tiles = Tiles(document, folder, read_image)
        self._templates: dict[str, Node] = {}
        self._sprite_assets: dict[object, str] = {}
        self._sprite_names: set[str] = set()
        self._point_names: set[str] = set()

    def _bounds(self) -> tuple[int, int, int, int]:
        """Left, top, columns and rows. An infinite map is as large as its chunks."""
        chunks = [chunk for layer in self._layers for chunk in layer.node.get("chunks", ())]
        if not chunks:
            return 0, 0, self._document["width"], self._document["height"]
        left, top = min(c["x"] for c in chunks), min(c["y"] for c in chunks)
        right = max(c["x"] + c["width"] for c in chunks)
        bottom = max(c["y"] + c["height"] for c in chunks)
        return left, top, right - left, bottom - top

    def build(self) -> None:
        """Add everything in the map to the scene."""
        width, height = self._cell
        area = self._cols * width, self._rows * height, self._left * width, self._top * height
        self._scene.area = area
        if color := self._document.get("backgroundcolor"):
            rgba = np.array([tiled_color(color)[:3] + (255,)], np.uint8)
            self._scene.background = wire_order(int(panel_colors(rgba)[0]))
        if self._document.get("parallaxoriginx") or self._document.get("parallaxoriginy"):
            self._warn("the parallax origin is ignored: layers line up when the view is at 0, 0")
        add = {
            "tilelayer": self._tile_layer,
            "imagelayer": self._image,
            "objectgroup": self._objects,
        }
        for layer in track(self._layers, "Converting layers"):
            if layer.visible and layer.opacity < 1:
                self._warn(f"{layer} is {layer.opacity:.0%} opaque, but is drawn solid")
            if layer.visible and layer.node.get("mode", "normal") != "normal":
                self._warn(f"{layer} has a blend mode, but is drawn plain")
            add[layer.node["type"]](layer)

    def _tile_layer(self, layer: _Layer) -> None:
        node = layer.node
        gids = np.zeros((self._rows, self._cols), np.uint32)
        for part in node.get("chunks", [node] if node.get("data") else []):
            found = cells(node, part)
            x, y = (part["x"] - self._left, part["y"] - self._top) if part is not node else (0, 0)
            gids[y : y + found.shape[0], x : x + found.shape[1]] = found
        order = self._document.get("renderorder", "right-down")
        grid = fit_layer(gids, self._tiles, self._cell, order)
        # A hidden layer still counts for collisions, if its tiles have properties.
        if not any(layer.visible or kind.flags for kind in grid.kinds):
            return
        for gid in np.unique(gids & ID_MASK).tolist():
            self._warn_of_lost_details(self._tiles[gid].node if gid else {}, layer)
        grid = replace(grid, kinds=[Kind(layer.tinted(k.rgba), k.flags) for k in grid.kinds])
        x, y = round(layer.x) + self._scene.area[2], round(layer.y) + self._scene.area[3]
        if (count := self._scene.add_grid(grid, x, y, layer.options())) > 1:
            self._warn(
                f"{layer} has more tiles or colours than one Tilemap can address, "
                f"so it became {count}: use fewer, or give --colors"
            )

    def _warn_of_lost_details(self, tile: Node, layer: _Layer) -> None:
        if tile.get("animation"):
            self._warn(f"{layer} shows the first frame of animated tiles: only objects animate")
        if tile.keys() & {"objectgroup", "layers"} and not properties(tile):
            self._warn("tiles' collision shapes are left out: give those tiles a bool named solid")
        for name, value in properties(tile).items():
            if not is_flag(value):
                self._warn(f"tile property {name!r} is left out: use a bool or an int to 255")

    def _image(self, layer: _Layer) -> None:
        if not layer.visible or not layer.node.get("image"):
            return
        rgba = layer.tinted(self._tiles.image(layer.node, self._folder))
        asset = self._scene.add_bitmap(rgba[None])
        x, y = round(layer.x), round(layer.y)
        if options := layer.options():
            one_cell = np.zeros((1, 1), np.uint8)
            self._scene.add_tilemap(asset, one_cell, one_cell, x, y, options)
        else:
            name = str(layer.node.get("name", "")) or None
            self._scene.layers.append(("sprite", asset, name, x, y, 0, 0, 0, None))

    def _objects(self, layer: _Layer) -> None:
        objects = [self._with_template(node) for node in layer.node.get("objects", ())]
        if layer.node.get("draworder", "topdown") == "topdown":
            objects.sort(key=lambda node: node.get("y", 0) if "gid" in node else 0)
        if objects and layer.parallax != (1, 1):
            self._warn(f"the parallax of {layer} is left out: only tile and image layers have it")
        for node in track(objects, "Placing objects"):
            x, y = layer.x + node.get("x", 0), layer.y + node.get("y", 0)
            if "gid" in node:
                if layer.visible and node.get("visible", True):
                    self._sprite(node, layer, x, y)
            elif "text" in node:
                self._warn(f"text in {layer} is left out: draw it with picogame_ui")
            elif set(_outline(node)) == {(0, 0)}:
                self._point(node, round(x), round(y))
            else:
                self._zone(node, layer, x, y)

    def _with_template(self, node: Node) -> Node:
        if "template" not in node:
            return node
        if (name := node["template"]) not in self._templates:
            path = beside(self._folder, name)
            template = read_document(path)
            base = self._templates[name] = template["object"]
            if "gid" in base:
                base["gid"] = self._tiles.from_template(
                    base["gid"], template["tileset"], path.parent
                )
        base = self._templates[name]
        return base | node | {"properties": base.get("properties", []) + node.get("properties", [])}

    def _sprite(self, node: Node, layer: _Layer, x: float, y: float) -> None:
        tile = self._tiles[node["gid"]]
        height, width = tile.rgba.shape[:2]
        size = round(node.get("width") or width), round(node.get("height") or height)
        asset = self._sprite_asset(node["gid"], size, layer)
        anchor = _ANCHORS.get(tile.tileset.get("objectalignment", ""), (0.0, 1.0))
        offset = complex(tile.offset[0] * size[0] / width, tile.offset[1] * size[1] / height)
        pivot = complex(x, y) + offset * _turn(node)
        place = round(pivot.real), round(pivot.imag)
        tag = class_name(node) or class_name(tile.node)
        data = _plain(properties(tile.node) | properties(node))
        anim, angle = "all" if tile.node.get("animation") else None, round(node.get("rotation", 0))
        name = node.get("name")
        if tag and not (name or data or angle):
            self._add_to_group(("group", asset, tag, *anchor), place, anim)
            return
        data = {"class": tag} | data if tag else data or None
        name = (
            self._unique_name(node, tag or "sprite", self._sprite_names) if name or data else None
        )
        sprite = ("sprite", asset, name, *place, *anchor, 0, data)
        self._scene.layers.append(trimmed(sprite, anim, angle))

    def _sprite_asset(self, gid: int, size: tuple[int, int], layer: _Layer) -> str:
        key = gid, size, layer.tint
        if key not in self._sprite_assets:
            animation = self._tiles.animation(gid)
            frames = [rgba for rgba, _ in animation] or [self._tiles[gid].rgba]
            check_size(f"an object in {layer}", *size, len(frames))
            scaled = [Image.fromarray(f).resize(size, Image.Resampling.NEAREST) for f in frames]
            self._sprite_assets[key] = self._scene.add_bitmap(
                layer.tinted(np.stack([np.asarray(frame) for frame in scaled])),
                tuple(duration for _, duration in animation),
            )
        return self._sprite_assets[key]

    def _unique_name(self, node: Node, default: str, taken: set[str]) -> str:
        name = str(node.get("name") or default)
        if name in taken:
            self._warn(f"several objects are named {name!r}, so the later ones end in their id")
            name += f"_{node.get('id', len(taken))}"
        taken.add(name)
        return name

    def _add_to_group(
        self, head: tuple[Any, ...], place: tuple[int, int], anim: str | None
    ) -> None:
        layers = self._scene.layers
        if not layers or layers[-1][: len(head)] != head:
            layers.append(trimmed((*head, []), anim))
        layers[-1][len(head)].append(place)

    def _point(self, node: Node, x: int, y: int) -> None:
        name = self._unique_name(node, class_name(node) or "point", self._point_names)
        self._scene.points[name] = x, y
        if data := properties(node):
            self._scene.point_data[name] = _plain(data)

    def _zone(self, node: Node, layer: _Layer, x: float, y: float) -> None:
        corners = np.array([complex(*point) for point in _outline(node)])
        if node.get("rotation") or node.keys() & {"ellipse", "polygon", "polyline", "capsule"}:
            self._warn(f"round, turned and polygon shapes in {layer} became their bounding boxes")
        corners = corners * _turn(node) + complex(x, y)
        left, top = round(corners.real.min()), round(corners.imag.min())
        size = round(corners.real.max()) - left, round(corners.imag.max()) - top
        tag = str(class_name(node) or node.get("name") or layer.node.get("name", ""))
        self._scene.zones.append(trimmed((tag, left, top, *size), _plain(properties(node))))


def _turn(node: Node) -> complex:
    """The factor that turns a point, as x + yj, with the object."""
    return cmath.rect(1, math.radians(node.get("rotation", 0)))


def _outline(shape: Node) -> list[tuple[float, float]]:
    if points := shape.get("polygon") or shape.get("polyline"):
        return [(point["x"], point["y"]) for point in points]
    width, height = shape.get("width", 0), shape.get("height", 0)
    return [(0, 0), (width, 0), (0, height), (width, height)]


def _plain(value: Any) -> Any:
    """The value, once it is known to hold no infinity or NaN, which have no literal."""
    json.dumps(value, allow_nan=False)
    return value
