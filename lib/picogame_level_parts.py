"""The tilemaps and sprites for picogame_level_load. As two files they compile in less RAM."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def make_part(view: "Any", read: "Any", arts: "Any", fields: "Any") -> "Any":
    index, art, x, y, drawn, grid = fields
    part = _tilemap(view, read, arts[art], grid) if grid else view._pg.Sprite(arts[art].bitmap)
    part.move(x, y)
    if index is not None:
        layer = view._layers[index]
        layer.parts.append(part)
        if drawn:
            view._drawn.append((layer, part))
            if layer.visible:
                view._place(layer, part)
    return part


def _tilemap(view: "Any", read: "Any", art: "Any", grid: "Any") -> "Any":
    cols, rows, cells, turns, repeat_x, repeat_y, animations = grid
    bitmap, cells = art.bitmap, bytes(read(cells))
    # Options are passed only when they are used, as the original engine has none of them.
    options = {"repeat_x": repeat_x, "repeat_y": repeat_y} if repeat_x or repeat_y else {}
    try:
        tilemap = view._pg.Tilemap(bitmap, cols, rows, cells=cells, **options)
    except TypeError:
        tilemap = view._pg.Tilemap(bitmap, cols, rows, **options)
        for i, tile in enumerate(cells):
            if tile:
                tilemap.set_tile(i % cols, i // cols, tile)
    turns = read(turns) if turns else b""
    for at in range(0, len(turns), 3):
        top = turns[at + 2]
        i = turns[at] | turns[at + 1] << 8 | (top & 31) << 16
        x, y, both = top & 32 > 0, top & 64 > 0, top > 127
        tilemap.set_tile(i % cols, i // cols, cells[i], flip_x=x, flip_y=y, transpose=both)
    view._maps.append((tilemap, bitmap.width, bitmap.height, repeat_x, repeat_y, art))
    if animations and hasattr(tilemap, "set_frame"):
        from picogame_tile_clock import TileClock

        view._clock = view._clock or TileClock()
        view._clock.add(tilemap, animations)
    return tilemap


def make_sprite(view: "Any", arts: "Any", at: int) -> "Any":
    model, number, x, y = view._objects[at : at + 4]
    name, kind, layer, look, _, _, _, data, _, _, visible = view._models[model]
    if not look:
        return None
    art, dx, dy, anchor, angle, alpha, plays, is_plain = look
    layer = view._layers[layer]
    sprite = view._pg.Sprite(arts[art].bitmap, x + dx, y + dy)
    sprite.anchor = anchor[0], anchor[1]
    sprite.angle = angle
    if alpha < 255 and hasattr(sprite, "alpha"):
        sprite.alpha = alpha
    sprite.visible = visible = visible and layer.visible
    view._place(layer, sprite)
    if plays:
        from picogame_anim import AnimatedSprite

        view.anims.append(AnimatedSprite(sprite, {"all": plays}))
        view.anims[-1].play("all")
    if visible and is_plain:
        view.groups.setdefault(kind, []).append(sprite)
    elif visible and (name or kind or data):
        sprite.data = dict(data) if kind or data else None
        if kind:
            sprite.data.setdefault("class", kind)
        name = name or kind or "sprite"
        view.named["%s_%d" % (name, number) if name in view.named else name] = sprite
    return sprite
