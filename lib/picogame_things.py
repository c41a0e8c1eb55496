"""The objects of a level. Each is a few numbers until a game asks for it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Thing:
    def __init__(self, view: "Any", number: int) -> None:
        model, self.id, x, y = view._objects[4 * number : 4 * number + 4]
        model = view._models[model]
        self.name, self.kind, layer, _, _, self.w, self.h, data = model[:8]
        self.shape, points, self.visible = model[8:]
        self.x, self.y, self._number = x, y, number
        self.layer = view._layers[layer].name
        self.data = dict(data)  # a level starts afresh
        self.points = [(x + dx, y + dy) for dx, dy in points]
        self.sprite: "Any" = view._sprites[number] if view._sprites else None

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


def remove(view: "Any", thing: Thing) -> None:
    number = thing._number
    if view._things.get(number) is not thing:
        raise ValueError("the object is not in this level")
    view._things[number] = view._marks = None
    for found in view._found.values():
        if thing in found:
            found.remove(thing)
    sprite = thing.sprite
    if sprite:
        view.scene.remove(sprite)
        view._sprites[number] = None
        view.anims[:] = [each for each in view.anims if each.sprite is not sprite]
        if sprite in view.group(thing.kind):
            view.group(thing.kind).remove(sprite)
    cells = view._models[view._objects[4 * number]][4]
    if cells:
        from picogame_level_edit import open_walls

        open_walls(view, *cells)
