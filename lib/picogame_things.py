"""The objects of a level. Each is a few numbers until a game asks for it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Thing:
    def __init__(self, view: "Any", number: int) -> None:
        model, self.id, x, y = view._objects[4 * number : 4 * number + 4]
        model = view._models[model]
        self.name, self.kind, layer, _, self._cells, self.w, self.h, data = model[:8]
        self.shape, points, self.visible = model[8:]
        self.x, self.y = x, y
        self.layer = view._layers[layer].name
        self.data = dict(data)  # a level starts afresh
        self.points = [(x + dx, y + dy) for dx, dy in points]
        self.sprite = view._sprites[number] if view._sprites else None

    def holds(self, x: float, y: float) -> bool:
        """Whether the point is inside its shape."""
        if not (0 <= x - self.x < self.w and 0 <= y - self.y < self.h):
            return False
        if not self.points and self.shape != "ellipse":
            return True
        from picogame_zones import inside

        return inside(self, x, y)


def matching(view: "Any", key: "Any") -> "list[Thing]":
    fits = [key is None or key in (model[0], model[1]) for model in view._models]
    objects, things = view._objects, view._things
    found = []
    for number in range(len(objects) // 4):
        if fits[objects[4 * number]] or objects[4 * number + 1] == key:
            if number not in things:
                things[number] = Thing(view, number)
            if things[number]:
                found.append(things[number])
    return found


def add_sprites(view: "Any", arts: "Any") -> None:
    objects = view._objects
    for at in range(0, len(objects), 4):
        model, sprite = view._models[objects[at]], None
        if model[3]:
            art, dx, dy, anchor, angle, plays, is_plain = model[3]
            layer = view._layers[model[2]]
            sprite = view._pg.Sprite(arts[art].bitmap, objects[at + 2] + dx, objects[at + 3] + dy)
            sprite.anchor = anchor[0], anchor[1]
            sprite.angle = angle
            sprite.visible = layer.visible and model[10]
            view._place(layer, sprite)
            if plays:
                from picogame_anim import AnimatedSprite

                view.anims.append(AnimatedSprite(sprite, {"all": plays}))
                view.anims[-1].play("all")
            if sprite.visible and is_plain:
                view.groups.setdefault(model[1], []).append(sprite)
            elif sprite.visible:
                _name(view, sprite, model[0], model[1], model[7], objects[at + 1])
        view._sprites.append(sprite)


def _name(view: "Any", sprite: "Any", name: str, kind: str, data: "Any", number: int) -> None:
    if kind or data:
        sprite.data = dict(data)
        if kind:
            sprite.data.setdefault("class", kind)
    if name or sprite.data:
        name = name or kind or "sprite"
        view.named["%s_%d" % (name, number) if name in view.named else name] = sprite
