"""Reads Tiled's XML and JSON files into one shape: that of its JSON."""

import base64
import json
import zlib
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

from picogame.art.asset import check_map_size
from picogame.art.errors import ArtError, reading

Node = dict[str, Any]

_XML_SUFFIXES = (".tmx", ".tsx", ".tx", ".xml")

_LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_LISTS = {"tile": "tiles", "object": "objects", "chunk": "chunks", "tileset": "tilesets"}
# fmt: off
_NUMBERS = {
    "columns", "duration", "firstgid", "gid", "height", "id", "margin", "offsetx", "offsety",
    "opacity", "parallaxoriginx", "parallaxoriginy", "parallaxx", "parallaxy", "repeatx",
    "repeaty", "rotation", "spacing", "tileheight", "tileid", "tilewidth", "visible", "width",
    "x", "y",
}
# fmt: on
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


def read_document(path: Path) -> Node:
    """A map, tileset or template."""
    with reading(path, "Tiled file"):
        data = path.read_bytes()
        if path.suffix.lower() in _XML_SUFFIXES:
            return _node(ElementTree.fromstring(data))
        return parse_json(data)


def parse_json(data: bytes) -> Node:
    """Scripts that edit these files may write 8 as 8.0."""
    return dict(json.loads(data, parse_float=_number))


def beside(folder: Path, name: str) -> Path:
    return folder / name.replace("\\", "/")


def properties(node: Node) -> dict[str, Any]:
    return {str(entry["name"]): entry.get("value") for entry in node.get("properties", ())}


def class_name(node: Node) -> str:
    return str(node.get("class") or node.get("type") or "")


def cells(layer: Node, part: Node) -> NDArray[np.uint32]:
    """The global tile ids, flags included, of a tile layer or of one of its chunks."""
    cols, rows, data = part["width"], part["height"], part["data"]
    check_map_size(cols, rows)
    if min(cols, rows) < 1:
        raise ValueError(f"a layer is {cols}x{rows} cells")
    if layer.get("encoding") == "base64":
        if layer.get("compression") not in (None, "", "zlib", "gzip"):
            raise ArtError(
                f"{layer['compression']!r} compression is not read: in Tiled's map properties, "
                "set the tile layer format to CSV or zlib"
            )
        data = base64.b64decode(data)
        if layer.get("compression"):
            data = zlib.decompressobj(_ZLIB_OR_GZIP).decompress(data, 4 * cols * rows + 4)
        gids = np.frombuffer(data, "<u4")
    else:
        values = data.replace(",", " ").split() if isinstance(data, str) else data
        gids = np.array(values, np.uint32)
    if gids.size != cols * rows:
        raise ValueError(f"layer {layer.get('name', '')!r} does not hold {cols}x{rows} cells")
    return gids.reshape(rows, cols)


def _node(element: ElementTree.Element) -> Node:
    node: Node = {
        key: _number(value) if key in _NUMBERS else value for key, value in element.items()
    }
    for child in element:
        if child.tag in _LAYER_TYPES:
            node.setdefault("layers", []).append(_node(child) | {"type": _LAYER_TYPES[child.tag]})
        elif child.tag in _LISTS and element.tag != "template":
            node.setdefault(_LISTS[child.tag], []).append(_node(child))
        elif child.tag == "properties":
            node["properties"] = [_property(entry) for entry in child]
        elif child.tag == "image":
            node |= {"image": child.get("source"), "transparentcolor": child.get("trans")}
        elif child.tag == "data":
            node |= _node(child)
        elif child.tag == "animation":
            node["animation"] = [_node(frame) for frame in child]
        elif child.tag in ("polygon", "polyline"):
            points = (point.split(",") for point in child.attrib["points"].split())
            node[child.tag] = [{"x": float(x), "y": float(y)} for x, y in points]
        else:
            node[child.tag] = _node(child) or True
    if element.tag in ("data", "chunk"):
        node["data"] = [tile.get("gid", 0) for tile in node.pop("tiles", ())] or element.text or ""
    return node


def _property(element: ElementTree.Element) -> Node:
    kind = element.get("type", "string")
    value: Any = element.get("value", element.text or "")
    if kind == "class":
        value = properties(_node(element))
    elif kind == "bool":
        value = value == "true"
    elif kind in ("int", "float", "object"):
        value = _number(value)
    return {"name": element.attrib["name"], "value": value}


def _number(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number
