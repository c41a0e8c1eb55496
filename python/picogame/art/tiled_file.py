"""Reads Tiled's XML and JSON files into one shape: that of its JSON."""

import base64
import json
import zlib
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from picogame.art.asset import check_map_size
from picogame.art.errors import ArtError, reading
from picogame.art.level import Data, Rgba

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


def properties(node: Node) -> Data:
    found = node.get("properties") or ()
    if isinstance(found, dict):  # before Tiled 1.2
        return found
    return {str(entry["name"]): _value(entry) for entry in found}


def _value(entry: Node) -> Any:
    value = entry.get("value")
    return list(map(_value, value or ())) if entry.get("type") == "list" else value


def tile_nodes(tileset: Node) -> dict[int, Node]:
    """What a tileset says of single tiles, by their ids."""
    tiles = tileset.get("tiles") or {}
    if isinstance(tiles, list):
        return {tile["id"]: tile for tile in tiles}
    nodes = {int(number): tile for number, tile in tiles.items()}  # before Tiled 1.2
    for number, found in tileset.get("tileproperties", {}).items():
        nodes.setdefault(int(number), {})["properties"] = found
    return nodes


def color(text: str) -> Rgba:
    """From Tiled's #RRGGBB or #AARRGGBB."""
    digits = text.removeprefix("#")
    red, green, blue, *alpha = ImageColor.getrgb(f"#{digits[-6:]}{digits[:-6]}")
    return red, green, blue, alpha[0] if alpha else 255


def class_name(node: Node) -> str:
    return str(node.get("class") or node.get("type") or "")


def cells(layer: Node, part: Node) -> NDArray[np.uint32]:
    """The global tile ids, flags included, of a tile layer or of one of its chunks."""
    cols, rows, data = part["width"], part["height"], part["data"]
    check_map_size(cols, rows)
    if min(cols, rows) < 1:
        raise ValueError(f"a layer is {cols}x{rows} cells")
    if layer.get("encoding") == "base64":
        data = _unpacked(base64.b64decode(data), layer.get("compression"), 4 * cols * rows + 4)
        gids = np.frombuffer(data, "<u4")
    else:
        values = data.replace(",", " ").split() if isinstance(data, str) else data
        gids = np.array(values, np.uint32)
    if gids.size != cols * rows:
        raise ValueError(f"layer {layer.get('name', '')!r} does not hold {cols}x{rows} cells")
    return gids.reshape(rows, cols)


def _unpacked(data: bytes, compression: str | None, limit: int) -> bytes:
    if compression == "zstd":
        import zstandard

        try:
            return zstandard.ZstdDecompressor().stream_reader(data).read(limit)
        except zstandard.ZstdError as error:
            raise ValueError(str(error)) from error
    if compression in ("zlib", "gzip"):
        return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(data, limit)
    if compression:
        raise ArtError(f"{compression!r} compression is not read: save the tile layers as CSV")
    return data


def _node(element: ElementTree.Element) -> Node:
    node: Node = {
        key: _number(value) if key in _NUMBERS else value for key, value in element.items()
    }
    for child in element:
        if child.tag in _LAYER_TYPES and element.tag != "tile":
            node.setdefault("layers", []).append(_node(child) | {"type": _LAYER_TYPES[child.tag]})
        elif child.tag in _LISTS and element.tag != "template":
            node.setdefault(_LISTS[child.tag], []).append(_node(child))
        elif child.tag == "properties":
            node["properties"] = [
                {**entry.attrib, "type": "", "value": _property(entry)} for entry in child
            ]
        elif child.tag == "image":
            if child.find("data") is not None:
                raise ArtError("a picture is embedded in the map: keep it in a file of its own")
            node |= {"image": child.get("source"), "transparentcolor": child.get("trans")}
        elif child.tag == "text":
            node["text"] = {"text": child.text or ""}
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


def _property(element: ElementTree.Element) -> Any:
    kind = element.get("type", "string")
    text = element.get("value", element.text or "")
    if kind == "class":
        return properties(_node(element))
    if kind == "list":
        return list(map(_property, element))
    if kind == "bool":
        return text in ("true", "1")
    return _number(text or "0") if kind in ("int", "float", "object") else text


def _number(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number
