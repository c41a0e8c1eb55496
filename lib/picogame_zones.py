"""A level's objects as areas and places."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def marks(view: "Any") -> "dict[str, Any]":
    """The objects that have no picture, as the `zones`, `points` and `pdata` of a View."""
    zones, points, pdata = [], {}, {}
    objects = view._objects
    for at in range(0, len(objects), 4):
        name, kind, layer, sprite, _, w, h, data, shape = view._models[objects[at]][:9]
        number, x, y = objects[at + 1 : at + 4]
        if not view._things.get(at // 4, True):
            continue
        if shape == "point":
            name = name or kind or "point"
            if name in points:
                name = "%s_%d" % (name, number)
            points[name] = x, y
            if data:
                pdata[name] = data
        elif not sprite and shape != "text":
            zone = kind or name or view._layers[layer].name, x, y, w, h, data
            zones.append(zone if data else zone[:5])
    return {"zones": zones, "points": points, "pdata": pdata}


def inside(thing: "Any", x: float, y: float) -> bool:
    points = thing.points
    if thing.shape == "ellipse":
        left, top = thing.x, thing.y
        corners = points or [(left, top), (left + thing.w, top), None, (left, top + thing.h)]
        left, top = corners[0]
        reach = 0.0
        for end_x, end_y in (corners[1], corners[3]):  # along each of its axes
            dx, dy = end_x - left, end_y - top
            reach += (((x - left) * dx + (y - top) * dy) / (dx * dx + dy * dy or 1) - 0.5) ** 2
        return reach < 0.25
    odd = False  # a ray to the right crosses an odd number of edges
    x0, y0 = points[-1]
    for x1, y1 in points:
        if (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0):
            odd = not odd
        x0, y0 = x1, y1
    return odd
