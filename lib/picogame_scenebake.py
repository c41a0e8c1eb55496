"""Turns the editor's JSON into the dicts that picogame_scene builds."""

import gc

from picogame import rgb565

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    Json = dict[str, Any]

_FAULTS = AttributeError, IndexError, KeyError, TypeError, ValueError
_VERBATIM = "data", "grid", "rows", "layers"  # the game's own, or too large to copy


def bake(scene: "Json", base: "str | None" = None) -> "Json":
    """A SCENE, from one level that has its size, assets and sounds inside it."""
    baked = bake_bank(scene.get("assets"), scene.get("sounds"), base)
    baked.update(bake_level(scene, scene.get("size"), scene.get("assets")))
    return baked


def bake_bank(assets: "Json | None", sounds: "Json | None" = None, base: "Any" = None) -> "Json":
    """A BANK. `base` is the folder that its paths start from."""
    bank: "Json" = {"assets": {}, "tileprops": {}, "anims": {}, "sounds": {}}
    for name, asset in (assets or {}).items():
        if asset is None:
            continue
        try:
            asset = _plain(asset)
            art = bank["assets"][name] = _art(asset, base)
            if asset.get("props"):
                bank["tileprops"][name] = _tables(asset["props"], art[4])
            if asset.get("animations"):
                bank["anims"][name] = {
                    label: (tuple(each["frames"]), each.get("fps", 8), each.get("loop", True))
                    for label, each in asset["animations"].items()
                }
        except _FAULTS as error:
            raise _fault("asset %r" % name, error)  # noqa: B904
    for name, sound in (sounds or {}).items():
        path = sound.get("src") if isinstance(sound, dict) else sound
        if path:
            bank["sounds"][name] = _path(base, path)
    return bank


def bake_level(level: "Json", size: "Any", assets: "Json | None" = None) -> "Json":
    """A LEVEL. `assets` are those of the JSON, for their legends."""
    try:
        return _level(_plain(level), _pair(size or (320, 240)), assets or {})
    except _FAULTS as error:
        raise _fault("level %r" % level.get("name", ""), error)  # noqa: B904


def encode_pal8(
    data: "Any", fw: int, fh: int, frames: int, palette: "Sequence[int]", transparent: "int | None"
) -> bytes:
    """The contents of a .pal8 file."""
    from picogame_pal8 import encode

    return encode(data, fw, fh, frames, palette, transparent)


def head(path: str, want: "Sequence[str]" = ("name", "icon")) -> "Json":
    """Those of these top-level values that a JSON file has. The rest is not parsed."""
    import picogame_json

    return picogame_json.head(path, want)


def _fault(where: str, error: Exception) -> ValueError:
    return ValueError("%s%s %s" % (where, " lacks" if isinstance(error, KeyError) else ":", error))


def _plain(value: "Any") -> "Any":
    """A copy in which 2.0 is 2 and a null is absent, unless it says that nothing is clear."""
    if isinstance(value, list):
        return [_plain(each) for each in value]
    if isinstance(value, dict):
        return {
            key: each if key in _VERBATIM else _plain(each)
            for key, each in value.items()
            if each is not None or key == "transparent"
        }
    return int(value) if isinstance(value, float) and value % 1 == 0 else value


def _path(base: "str | None", path: str) -> str:
    path = path.replace("\\", "/")
    return base.rstrip("/") + "/" + path if base and path[:1] != "/" else path


def _color(color: "Any", default: "int | None" = 0) -> "Any":
    if color is None:
        return default
    return color if isinstance(color, int) else rgb565(*map(int, color[:3]))


def _pair(pair: "Any") -> "tuple[int, int]":
    return (int(pair[0]), int(pair[1])) if pair else (0, 0)


def _art(asset: "Json", base: "str | None") -> "tuple[Any, ...]":
    kind, frames = asset["type"], asset.get("frames") or 1
    size = asset.get("frame") or asset.get("tile") or asset.get("size")
    if kind in ("sprite", "tileset", "bitmap"):
        path = _path(base, asset["src"])
        if path.rfind(".") > path.rfind("/"):
            path = path[: path.rfind(".")]
        w, h = _pair(size)
        return "pal8f", path + ".pal8", w, h, frames, asset.get("transparent", 0), None
    if kind not in ("rect", "tileset_color", "pal8_inline"):
        raise ValueError("unknown type %r" % kind)
    w, h = _pair(size or (asset["width"], asset["height"]))
    if kind == "rect":
        return "pal8", b"\1" * (w * h), w, h, 1, 0, (0, _color(asset["color"]))
    if kind == "pal8_inline":
        from binascii import a2b_base64

        palette = tuple(map(_color, asset["palette"]))
        return "pal8", a2b_base64(asset["data"]), w, h, frames, 0, palette
    colors = _numbered(asset["colors"])
    frames = max(colors) + 1 if colors else 1
    palette = tuple(_color(colors.get(i), 0x1FF8) if i else 0 for i in range(frames))  # magenta
    return "pal8", b"".join([bytes((i,)) * w for i in range(frames)]) * h, w, h, frames, 0, palette


def _numbered(table: "Any") -> "dict[int, Any]":
    """From an object whose keys are tile numbers, or a list."""
    return {int(i): v for i, v in (table.items() if isinstance(table, dict) else enumerate(table))}


def _tables(props: "Any", frames: int) -> "dict[str, bytes]":
    props = _numbered(props)
    tiles = range(max(frames, max(props) + 1))
    names = {name for each in props.values() for name in each or ()}
    return {
        name: bytes([1 if (props.get(tile) or {}).get(name) else 0 for tile in tiles])
        for name in names
    }


def _level(level: "Json", size: "tuple[int, ...]", assets: "Json") -> "Json":
    layers = [_layer(_plain(layer), assets) for layer in level.get("layers") or ()]
    baked = {"bg": _color(level.get("background")), "layers": layers}
    camera = level.get("camera")
    if camera is not None:
        aim = camera.get("mode", "follow"), camera.get("target"), camera.get("axis", "x")
        baked["camera"] = aim + tuple(camera.get("bounds") or (0, 0) + size)
    for zone in level.get("zones") or ():
        area = zone.get("tag"), zone["x"], zone["y"], zone["w"], zone["h"], zone.get("data")
        baked.setdefault("zones", []).append(area if area[5] else area[:5])
    for point in level.get("points") or ():
        if point.get("name"):
            baked.setdefault("points", {})[point["name"]] = point["x"], point["y"]
            if point.get("data"):
                baked.setdefault("pdata", {})[point["name"]] = point["data"]
    for key in "effects", "music":
        if level.get(key):
            baked[key] = level[key]
    if level.get("worldSize"):
        baked["world"] = _pair(level["worldSize"])
    return baked


def _layer(layer: "Json", assets: "Json") -> "tuple[Any, ...]":
    get, kind = layer.get, layer["kind"]
    x, y = _pair(get("pos"))
    if kind == "particles":
        motion = get("size") or 1, get("gravity") or 0.0, bool(get("fade"))
        return (kind, get("name"), get("capacity") or 64) + motion
    if kind in ("hudlabel", "hud"):
        return "hudlabel", get("name"), x, y, _color(get("fg"), 0xFFFF), _color(get("bg"))
    if kind not in ("tilemap", "sprite", "group"):
        raise ValueError("unknown kind of layer %r" % kind)
    asset = layer["asset"]
    if kind == "tilemap":
        rows = get("grid") or layer["rows"]
        legend = get("legend") or assets.get(asset, {}).get("legend") or {}
        cells = _Cells(rows, legend)
        baked = kind, asset, cells.cols, len(rows), x, y, bytes(cells)
        if len(cells) > 1000:
            gc.collect()  # or the next layers lie beyond the garbage, and cut up the free heap
        return baked + (cells.turns,) if cells.turns else baked
    ax, ay = get("anchor") or (0, 0)
    if kind == "group":
        places = tuple(map(_pair, get("instances") or ()))
        return kind, asset, get("tag"), ax, ay, places, get("anim")
    look = get("frame") or 0, get("data"), get("anim"), get("angle") or 0, get("tag")
    return (kind, asset, get("name"), x, y, ax, ay) + (look if look[4] else look[:4])


class _Cells:
    """Feeds bytes() row by row. A board then needs one large block, and takes that first."""

    turns: "Any" = None  # how each cell is turned, if any is

    def __init__(self, rows: "Any", legend: "dict[str, int]") -> None:
        self.cols = len(next(iter(rows))) if len(rows) else 0
        if not self.cols:
            raise ValueError("a tilemap has no cells")
        self._rows, self._legend = rows, legend

    def __len__(self) -> int:
        return self.cols * len(self._rows) + 1  # a board ends bytes with a zero

    def __iter__(self) -> "Any":
        cols, legend, at = self.cols, self._legend, 0
        table = [0] * 128  # for ASCII, which a board goes through much quicker as bytes
        for character, tile in legend.items():
            if len(character.encode()) == 1:
                table[ord(character)] = tile
        for row in self._rows:
            row = row or ()
            if len(row) > cols:
                row = row[:cols]
            if isinstance(row, str):
                codes = row.encode()
                is_ascii = len(codes) == len(row)
                row = [table[c] for c in codes] if is_ascii else list(map(legend.get, row))
            try:
                tiles = bytes(row)
            except (TypeError, ValueError):
                tiles = self._unturned(row, at)
            yield from tiles
            yield from bytes(cols - len(row))
            at += cols

    def _unturned(self, row: "Any", at: int) -> "Any":
        """What is no tile becomes 0."""
        tiles = bytearray(len(row))
        for i, cell in enumerate(row):
            cell = int(cell or 0)
            if cell > 0:
                tiles[i] = cell & 255
                if cell & 0x700:
                    self.turns = self.turns or bytearray(len(self) - 1)
                    self.turns[at + i] = cell >> 8 & 7
        return tiles
