"""Changes a Level's layers and walls, and looks into its tiles."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The bits of a cell, where the walls are gathered from several layers or from objects.
_SOLID_TILE, _ONE_WAY_TILE, _THINGS = 1, 2, 12


def open_walls(view: "Any", left: int, top: int, cols: int, rows: int) -> None:
    """Cells that another solid object has too stay as they are."""
    walls, objects = view.walls, view._objects
    left_in = (n for n in range(len(objects) // 4) if view._things.get(n, True))
    others = [cells for cells in (view._models[objects[4 * n]][4] for n in left_in) if cells]
    for y in range(top, top + rows):
        for x in range(left, left + cols):
            if not any(0 <= x - c[0] < c[2] and 0 <= y - c[1] < c[3] for c in others):
                walls.set_tile(x, y, walls.get_tile(x, y) & ~_THINGS)


def set_tile(view: "Any", layer: str, tx: int, ty: int, tile: int) -> None:
    parts = view.layers[layer].parts
    if not parts:
        raise ValueError("layer %r has no tiles" % layer)
    for part in parts:
        part.set_tile(*_cell(view, part, tx, ty), tile if part is parts[0] else 0)
    walls = view.walls
    if not any(walls in each.parts for each in view._layers):
        x, y = _cell(view, walls, tx, ty)
        bits = walls.get_tile(x, y) & _THINGS
        for kind in _kinds(view, tx, ty, walls):
            bits |= _ONE_WAY_TILE if kind.get("one_way") else _SOLID_TILE * bool(kind.get("solid"))
        walls.set_tile(x, y, bits)


def _cell(view: "Any", tilemap: "Any", tx: int, ty: int) -> "tuple[int, int]":
    first, (cell_w, cell_h) = view.tilemap, view.tile_size
    w, h = _entry(view, tilemap)[1:3]
    x, y = first.x + tx * cell_w + cell_w // 2, first.y + ty * cell_h + cell_h // 2
    return (x - tilemap.x) // w, (y - tilemap.y) // h


def _entry(view: "Any", tilemap: "Any") -> "Any":
    return next(entry for entry in view._maps if entry[0] is tilemap)


def _kinds(view: "Any", tx: int, ty: int, skipped: "Any" = None) -> "Any":
    for entry in view._maps:
        tile, art = view._tile(entry, tx, ty), entry[5]
        if tile < len(art.index) and entry[0] is not skipped:
            yield art.kinds[art.index[tile]]


def tile_data(view: "Any", tx: int, ty: int) -> "dict[str, Any]":
    data: "dict[str, Any]" = {}
    for kind in _kinds(view, tx, ty):
        data.update(kind)
    return data


def table(view: "Any", layer: str, prop: str) -> bytes:
    return _entry(view, view.layers[layer].parts[0])[5].get(prop) or b""


def show(view: "Any", name: str, visible: bool) -> None:
    if name not in view.layers:
        raise KeyError(name)
    changed = [
        layer
        for layer in view._layers
        if (layer.name == name or name in layer.groups) and layer.visible != visible
    ]
    for layer in changed:
        layer.visible = visible
    for layer, part in view._drawn:
        if layer in changed and visible:
            view._place(layer, part)
        elif layer in changed:
            view.scene.remove(part)
    for number, sprite in enumerate(view._sprites):
        model = view._models[view._objects[4 * number]]
        if sprite and view._layers[model[2]] in changed:
            sprite.visible = visible and model[10]
