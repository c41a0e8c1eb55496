"""Reads a Tiled map as a level."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np

from picogame.art.asset import check_map_size
from picogame.art.errors import ArtError, reading
from picogame.art.level import Layer, Level, Shape, Sprite, Stamps, Thing, Tile, unique
from picogame.art.map_sources import Sources, beside
from picogame.art.picture import check_size
from picogame.art.progress import track
from picogame.art.tiled_classes import Classes
from picogame.art.tiled_file import Node, cells, class_name, color, properties, read_document
from picogame.art.tiled_tiles import ID_MASK, Tiles, outline, spin

_MAX_CELLS = 1 << 24
_ALIGNMENTS = ("topleft top topright", "left center right", "bottomleft bottom bottomright")
_ANCHORS = {
    name: (col / 2, row / 2)
    for row, names in enumerate(_ALIGNMENTS)
    for col, name in enumerate(names.split())
}


def read_map(path: Path, sources: Sources) -> Level:
    document = read_document(path)
    with reading(path, "Tiled map"):
        if document.get("orientation", "orthogonal") != "orthogonal":
            raise ArtError(
                f"{path.name} is {document['orientation']}: only orthogonal maps convert"
            )
        return _Map(document, path, sources).level()


def _descendants(node: Node) -> Iterator[Node]:
    for child in node.get("layers", ()):
        yield child
        yield from _descendants(child)


class _Map:
    def __init__(self, document: Node, path: Path, sources: Sources) -> None:
        self._document = document
        self._path = path
        self._sources = sources
        self._cell = document["tilewidth"], document["tileheight"]
        check_size("a map cell", *self._cell)
        nodes = list(_descendants(document))
        self._left, self._top, self._cols, self._rows = self._bounds(nodes)
        check_map_size(self._cols, self._rows)
        tile_layers = sum(node["type"] == "tilelayer" for node in nodes)
        if tile_layers * self._cols * self._rows > _MAX_CELLS:
            raise ArtError(f"the map is too large: the limit is {_MAX_CELLS:,} cells in all layers")
        self._classes = Classes(path)
        self._tiles = Tiles(document, path.parent, sources, self._classes)
        self._templates: dict[str, Node] = {}
        self._fitted: dict[object, Tile] = {}
        self._names: set[str] = set()
        self._ids: set[int] = set()
        ids = (each.get("id", 0) for node in nodes for each in node.get("objects", ()))
        self._spare_ids = count(max(ids, default=0) + 1)  # Tiled before 0.11 gave none

    def _bounds(self, nodes: list[Node]) -> tuple[int, int, int, int]:
        """Left, top, columns and rows. An infinite map is as large as its chunks."""
        chunks = [chunk for node in nodes for chunk in node.get("chunks", ())]
        if not chunks:
            return 0, 0, max(1, self._document["width"]), max(1, self._document["height"])
        left, top = min(c["x"] for c in chunks), min(c["y"] for c in chunks)
        right = max(c["x"] + c["width"] for c in chunks)
        bottom = max(c["y"] + c["height"] for c in chunks)
        return left, top, right - left, bottom - top

    def level(self) -> Level:
        document, (width, height) = self._document, self._cell
        if document.get("parallaxoriginx") or document.get("parallaxoriginy"):
            self._sources.left_out("the parallax origin")
        kind = str(document.get("class", ""))
        return Level(
            self._path.stem,
            (self._left * width, self._top * height, self._cols * width, self._rows * height),
            self._cell,
            list(self._layers(document, Layer(""), ())),
            (*color(document.get("backgroundcolor") or "000000")[:3], 255),
            kind,
            self._classes.data(kind, document),
        )

    def _layers(self, holder: Node, parent: Layer, groups: tuple[Layer, ...]) -> Iterator[Layer]:
        fill = {
            "tilelayer": self._tile_layer,
            "imagelayer": self._image,
            "objectgroup": self._objects,
        }
        for node in holder.get("layers", ()):
            layer = replace(self._inherit(node, parent), groups=groups)
            if layer.visible and node.get("mode", "normal") != "normal":
                self._sources.left_out(f"the blend mode of {layer}")
            if node["type"] == "group":
                yield layer
                yield from self._layers(node, layer, (*groups, layer))
            else:
                yield fill[node["type"]](node, layer)

    def _inherit(self, node: Node, parent: Layer) -> Layer:
        *tint, alpha = (value / 255 for value in color(node.get("tintcolor", "ffffff")))
        opacity = parent.opacity * min(node.get("opacity", 1), 1) * alpha
        kind = str(node.get("class", ""))
        across, down = parent.parallax
        return Layer(
            unique(str(node.get("name", "")), self._names),
            kind,
            self._classes.data(kind, node),
            visible=parent.visible and bool(node.get("visible", True)) and opacity > 0,
            x=parent.x + node.get("offsetx", 0),
            y=parent.y + node.get("offsety", 0),
            parallax=(across * node.get("parallaxx", 1), down * node.get("parallaxy", 1)),
            repeat=(bool(node.get("repeatx")), bool(node.get("repeaty"))),
            tint=tuple(a * b for a, b in zip(parent.tint, tint, strict=True)),
            opacity=opacity if opacity > 0 else 1,
        )

    def _tile_layer(self, node: Node, layer: Layer) -> Layer:
        gids = np.zeros((self._rows, self._cols), np.uint32)
        for part in node.get("chunks", [node] if node.get("data") else []):
            x, y = (part["x"] - self._left, part["y"] - self._top) if part is not node else (0, 0)
            found = cells(node, part)[: self._rows - y, : self._cols - x]
            gids[y : y + found.shape[0], x : x + found.shape[1]] = found
        order = self._document.get("renderorder", "right-down")
        row, col = np.nonzero(gids & ID_MASK)
        if order != "right-down":
            across, down = -1 if order.startswith("left") else 1, -1 if order.endswith("up") else 1
            drawn = np.lexsort((col * across, row * down))
            row, col = row[drawn], col[drawn]
        used, numbers = np.unique(gids[row, col], return_inverse=True)
        stamps = [
            self._tiles.stamp(gid, self._cell) for gid in track(used.tolist(), "Reading tiles")
        ]
        placed = np.stack([numbers, col, row], axis=1)
        return replace(
            layer,
            x=layer.x + (self._left + node.get("x", 0)) * self._cell[0],
            y=layer.y + (self._top + node.get("y", 0)) * self._cell[1],
            tiles=Stamps(self._cell, self._cols, self._rows, stamps, placed),
        )

    def _image(self, node: Node, layer: Layer) -> Layer:
        if not node.get("image"):
            return layer
        if not layer.visible:  # mostly a large sketch to trace, which would fill the RAM
            self._sources.left_out(f"the picture of the hidden {layer}")
            return layer
        image = Tile(self._tiles.image(node, self._path.parent)[None])
        if "offsetx" not in node:  # as Tiled before 0.15 saved it
            layer = replace(layer, x=layer.x + node.get("x", 0), y=layer.y + node.get("y", 0))
        return replace(layer, image=image)

    def _objects(self, node: Node, layer: Layer) -> Layer:
        objects = [self._with_template(each) for each in node.get("objects", ())]
        y_sort = node.get("draworder", "topdown") == "topdown"
        if y_sort:
            objects.sort(key=lambda each: each[0].get("y", 0) if each[0].get("gid") else 0)
        things = [self._thing(*each, layer) for each in track(objects, "Placing objects")]
        return replace(layer, things=things, y_sort=y_sort)

    def _with_template(self, node: Node) -> tuple[Node, list[Node]]:
        """The object with all that it inherits, and the nodes that hold its properties."""
        if "template" not in node:
            return node, [node]
        if (name := node["template"]) not in self._templates:
            path = beside(self._path.parent, name)
            template = read_document(path)
            base = self._templates[name] = template["object"]
            if "gid" in base:
                base["gid"] = self._tiles.from_template(
                    base["gid"], template["tileset"], path.parent
                )
        base = self._templates[name]
        return base | {"id": 0} | node, [base, node]

    def _thing(self, node: Node, holders: list[Node], layer: Layer) -> Thing:
        x, y = layer.x + node.get("x", 0), layer.y + node.get("y", 0)
        tile_node = self._tiles.nodes(node["gid"])[1] if node.get("gid") else {}
        name, kind = str(node.get("name", "")), class_name(node) or class_name(tile_node)
        data = self._classes.data(kind, tile_node, *holders)
        if node.get("text"):
            self._sources.left_out(f"the drawing of text in {layer} (its words are in the data)")
            data.setdefault("text", node["text"].get("text", ""))
        number = node.get("id")
        if number in self._ids:
            self._sources.warn(f"objects in {self._path.name} share an id: later ones got new ids")
        if not number or number in self._ids:
            number = next(self._spare_ids)
        self._ids.add(number)
        shape = outline(node).moved(x, y, spin(node))
        thing = Thing(number, name, kind, data, shape, bool(node.get("visible", True)))
        if not node.get("gid"):
            return thing
        is_special = (
            name or round(node.get("rotation", 0)) or any(map(properties, [tile_node, *holders]))
        )
        return replace(self._with_sprite(thing, node, x, y), is_plain=bool(kind and not is_special))

    def _with_sprite(self, thing: Thing, node: Node, x: float, y: float) -> Thing:
        gid, turn = node["gid"], spin(node)
        own_width, own_height = self._tiles[gid].size
        width, height = node.get("width") or own_width, node.get("height") or own_height
        if (key := (gid, width, height)) not in self._fitted:
            self._fitted[key] = self._tiles.fitted(gid, abs(width), abs(height)).turned(
                (width < 0) + 2 * (height < 0)
            )
        tile = self._fitted[key]
        anchor = _ANCHORS.get(self._tiles.nodes(gid)[0].get("objectalignment", ""), (0.0, 1.0))
        box = Shape.box(-anchor[0] * width, -anchor[1] * height, width, height)
        # From the object's place to the picture's top left corner, which is centred in the box.
        across, down = self._tiles.offset(gid)
        left = (0.5 - anchor[0]) * width + (across / own_width - 0.5) * tile.size[0]
        top = (0.5 - anchor[1]) * height + (down / own_height - 0.5) * tile.size[1]
        pivot = complex(left + anchor[0] * tile.size[0], top + anchor[1] * tile.size[1]) * turn
        angle = round(node.get("rotation", 0))
        return replace(
            thing,
            shape=box.moved(x, y, turn),
            sprite=Sprite(
                tile, x + pivot.real, y + pivot.imag, anchor, angle, node.get("opacity", 1)
            ),
            hit_shapes=tuple(shape.moved(left, top).moved(x, y, turn) for shape in tile.shapes),
        )
