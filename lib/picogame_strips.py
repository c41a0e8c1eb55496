"""For picogame_fx: its effects as strip callbacks, for a game that asks for `sd`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from picogame import Bitmap, Canvas, Scene

    Painter = Callable[[Canvas, int, int, int, int], None]


def take_over(scene: "Scene", layers: "list[Any]", height: int) -> "Any":
    """The first of the layers, a StripDraw, takes the place of the others."""
    while len(layers) > 1:
        layers[0].height = height
        try:  # noqa: SIM105 (the boards have no contextlib)
            scene.remove(layers.pop())
        except ValueError:  # the scene was cleared
            pass
    return layers[0]


def sky(layer: "Any", colors: "Sequence[int]") -> "Painter":
    """If the game changes the layer's height, the colours stretch."""

    def paint(view: "Canvas", vx: int, vy: int, vw: int, vh: int) -> None:
        x, y = layer.x - vx, layer.y - vy
        w, h = layer.width, layer.height
        for row in range(max(y, 0), min(y + h, vh) if colors else 0):
            view.fill_rect(x, row, w, 1, colors[(row - y) * (len(colors) - 1) // (h - 1 or 1)])

    return paint


def scanlines(layer: "Any", line: "Bitmap", step: int) -> "Painter":
    def paint(view: "Canvas", vx: int, vy: int, vw: int, vh: int) -> None:
        for row in range(-vy % step, vh, step):
            view.blit(line, layer.x - vx, row)

    return paint
