"""Labels, bars, boxes and menus.

Scene* widgets and Dialog are layers: they show at the scene's refresh(). The others paint at once
in draw().
"""

import picogame_game
from picogame_box import CANCEL as CANCEL
from picogame_box import SceneBox as SceneBox
from picogame_box import TextBox as TextBox
from picogame_font import LINE_H as LINE_H
from picogame_font import Label as Label
from picogame_font import as_text, cell_size, has_cells, is_native, new_text
from picogame_font import centred as centred
from picogame_font import text_width as text_width
from picogame_font import wrap as wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from picogame import Canvas, Scene, Sprite
else:  # a board finds a global much sooner than a built-in
    isinstance = isinstance
    len = len

_LASTING = str, int


class SceneLabel:
    """Text in a scene. Without `bg` it is see-through.

    It is a pg.Text, until it is scaled or its `sprite` is asked for.
    """

    def __init__(
        self,
        scene: "Scene",
        pg: "Any",
        font: "Any",
        x: int,
        y: int,
        fg: int,
        bg: "int | None" = None,
        scale: float = 1,
        fixed: bool = True,
    ) -> None:
        self.text: "str | None" = None
        self._given: object = self  # or what set() last got, if that cannot change
        self._kept = scene, pg, font, bg
        self._chars = 0  # that are reserved
        self._pixels: "Any" = None
        # Until it is needed, the sprite only keeps its place among the layers.
        self._layer = self._sprite = scene.add(pg.Sprite(pg.Bitmap(b"\0\0", 1, 1)), fixed=fixed)
        if scale == 1 and is_native(pg, font):
            self._sprite.visible = False
            self._layer = scene.add(pg.Text(font, " ", 0, 0, fg, bg, wrap=False), fixed=fixed)
        else:
            self._sprite.scale = scale
            self._use_pixels(fg)
        self.x, self.y = x, y

    @property
    def sprite(self) -> "Sprite":
        sprite: "Sprite" = self._sprite
        if self._pixels is None:
            text = self._layer
            sprite.move(text.x, text.y)
            sprite.visible = text.visible
            self._use_pixels(text.fg)
            try:
                self._kept[0].remove(text)
            except (ValueError, RuntimeError):  # it has left the scene, or that is being drawn
                text.visible = False
        return sprite

    @property
    def x(self) -> int:
        return int(self._layer.x)

    @x.setter
    def x(self, x: float) -> None:
        self._layer.x = int(x // 1)

    @property
    def y(self) -> int:
        return int(self._layer.y)

    @y.setter
    def y(self, y: float) -> None:
        self._layer.y = int(y // 1)

    def set(self, text: object) -> None:
        """Show this text; an empty one hides the label."""
        if text is self._given or (text == self.text and text is not None):
            return
        self._given = text if text is None or isinstance(text, _LASTING) else self
        text = as_text(text)
        if text == self.text:
            return
        chars = self._chars
        if chars and chars < len(text):
            self.reserve(max(chars, *map(len, text.split("\n"))))
        self.text = text
        layer = self._layer
        layer.visible = text != ""
        if self._pixels is None:
            layer.text = text
        elif text:
            layer.bitmap = self._pixels.write(text, self._chars)
            layer.touch()

    def reserve(self, chars: int) -> None:
        """Hide the label and fix its width: set() then allocates only for a longer text."""
        chars = self._chars = max(chars, 1)
        self._layer.visible = False
        self.text, self._given = None, self
        if self._pixels:
            self._layer.bitmap = self._pixels.write("", chars)
        else:
            self._layer.width = chars * cell_size(self._kept[2])[0]

    def color(self, fg: int) -> None:
        if self._pixels is None:
            self._layer.fg = fg
        elif fg != self._pixels.palette[1]:
            self._pixels.palette[1] = fg
            self._layer.touch()

    def show(self, on: object = True) -> None:
        self._layer.visible = bool(on and self.text)

    def destroy(self) -> None:
        self._kept[0].remove(self._sprite)
        if not self._pixels:
            self._kept[0].remove(self._layer)

    def _use_pixels(self, fg: int) -> None:
        import picogame_pixels

        _, pg, font, bg = self._kept
        self._pixels = picogame_pixels.Pixels(pg, font, fg, bg)
        self._layer = self._sprite
        self._sprite.bitmap = self._pixels.write(self.text or " ", self._chars)


class HudLabel:
    """A text of a HudBar, which reads its attributes at each draw()."""

    def __init__(self, font: "Any", x: int, y: int, fg: int, text: object) -> None:
        self.font, self.x, self.y, self.fg = font, x, y, fg
        self.text: "Any" = as_text(text)
        self._line: "Any" = None
        self._made: "Any" = None, 0, 0  # the font and the place of that

    def set(self, text: object) -> bool:
        """Returns whether the text changed."""
        old = self.text
        if text == old and text is not None:
            return False
        text = as_text(text)
        self.text = text
        return text != old  # type: ignore[no-any-return]

    def color(self, fg: int) -> None:
        self.fg = fg


class HudBar:
    """A bar in a margin that the scene leaves alone. Nothing shows until draw()."""

    def __init__(
        self, pg: "Any", display: "Any", buffer: "Any", x: int, y: int, w: int, h: int, bg: int
    ) -> None:
        self.display = display
        self.buffer = buffer
        self.x, self.y, self.w, self.h = x, y, w, h
        self.bg = bg
        self._pg = pg
        self._icons: "list[Sprite]" = []
        self._labels: "list[HudLabel]" = []
        self._layers: "list[Any]" = []  # that of the icons, if any, and then one for each label

    def label(self, font: "Any", x: int, y: int, fg: int, text: object = " ") -> HudLabel:
        """Add a text at a screen position; returns its handle."""
        self._labels.append(HudLabel(font, x, y, fg, text))
        self._layers.append(None)
        return self._labels[-1]

    def add(self, sprite: "Sprite") -> "Sprite":
        """Add an icon. Its bitmap, x, y, frame, flips and visible are read at each draw()."""
        if not self._icons:
            self._layers.insert(0, self._pg.StripDraw(self._paint_icons, 0, 0, 32767, 32767))
        self._icons.append(sprite)
        return sprite

    def draw(self) -> None:
        x, y = self.x, self.y
        layers = self._layers
        at = -len(self._labels)
        for label in self._labels:
            font, left, top = label._made
            if font is not label.font or left != label.x or top != label.y:
                layers[at] = self._make(label)
            line = label._line
            line.text = as_text(label.text)
            line.fg = label.fg
            at += 1
        target = picogame_game.target(self.display)
        self._pg.render(
            target, layers, self.buffer, x, y, x + self.w, y + self.h, background=self.bg or 0
        )

    def _make(self, label: HudLabel) -> "Any":
        """A layer that ends with the last whole cell inside the bar."""
        font, x, y = label._made = label.font, label.x, label.y
        x, y = int(x), int(y)
        w, h = self.x + self.w - x, self.y + self.h - y
        w -= w % cell_size(font)[0] if has_cells(font) else 0
        label._line, layer = new_text(
            self._pg, font, "", x, y, 0, width=max(w, 1), height=max(h, 1), wrap=False
        )
        label._line.visible = w > 0
        return layer

    def _paint_icons(self, view: "Canvas", vx: int, vy: int, vw: int, vh: int) -> None:
        for icon in self._icons:
            if icon.visible:
                bitmap = icon.bitmap
                frame = icon.frame % bitmap.frames
                view.blit(bitmap, icon.x - vx, icon.y - vy, frame, icon.flip_x, icon.flip_y)


# So that `import *` gets what is loaded late too.
__all__ = (  # noqa: F822
    "CANCEL", "LINE_H", "Dialog", "GridCursor", "HudBar", "HudLabel", "Label", "Menu", "SceneBox",
    "SceneLabel", "SceneMenu", "TextBox", "centred", "text_width", "wrap",
)  # fmt: skip


def __getattr__(name: str) -> "Any":
    """Most games have no menu and no dialogue, so that code is loaded only when it is asked for."""
    if name == "Dialog":
        import picogame_dialog

        return picogame_dialog.Dialog
    if name not in ("Menu", "SceneMenu", "GridCursor"):
        raise AttributeError("module 'picogame_ui' has no attribute '%s'" % name)
    import picogame_menu

    return getattr(picogame_menu, name)
