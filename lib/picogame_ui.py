"""Labels, bars, boxes and menus.

Scene* widgets are layers: they show at the scene's refresh(). The others paint at once in draw().
"""

from array import array

import picogame_game
from picogame_font import Label as Label
from picogame_font import Text, as_text, text_bitmap, write_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from picogame import Canvas, Scene, Sprite

    Border = int | tuple[int, int] | None

LINE_H = 12
CANCEL = -2


class SceneLabel:
    """One line of text as a Sprite. Without `bg` it is see-through."""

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
        self._given: object = None
        self._scene = scene
        self._pg = pg
        self._font = font
        self._cell_w, self._cell_h = font.get_bounding_box()[:2]
        self._palette = array("H", (bg or 0, fg))
        self._opaque = bg is not None
        self._pixels = bytearray(0)
        self._reserved = False
        self.sprite: "Sprite" = pg.Sprite(self._resize(1))
        self.sprite.move(x, y)
        self.sprite.scale = scale
        scene.add(self.sprite, fixed=fixed)

    def set(self, text: object) -> None:
        """Show this text; an empty one hides the label."""
        if isinstance(text, int) and text is self._given:
            return  # without making the digits again
        self._given = text
        text = as_text(text)
        if text == self.text:
            return
        self.text = text
        sprite = self.sprite
        chars = len(text)
        sprite.visible = chars > 0
        if chars:
            if chars > self._chars or (chars < self._chars and not self._reserved):
                sprite.bitmap = self._resize(chars)
            write_text(self._pg, self._pixels, self._chars * self._cell_w, text, self._font)
            sprite.touch()

    def reserve(self, chars: int) -> None:
        """Hide the label and fix its width: set() then allocates only for a longer text."""
        self._reserved = True
        self.sprite.bitmap = self._resize(max(chars, 1))
        self.sprite.visible = False
        self.text = self._given = None

    def color(self, fg: int) -> None:
        if fg != self._palette[1]:
            self._palette[1] = fg
            self.sprite.touch()

    def show(self, on: object = True) -> None:
        self.sprite.visible = bool(on and self.text)

    def destroy(self) -> None:
        self._scene.remove(self.sprite)

    def _resize(self, chars: int) -> "Any":
        self._chars = chars
        w, h = chars * self._cell_w, self._cell_h
        if len(self._pixels) < w * h:
            self._pixels = bytearray(w * h)
        return text_bitmap(self._pg, self._pixels, w, h, self._palette, self._opaque)


class Box:
    """A filled rectangle with icons and lines of text. It keeps no pixels.

    `border` is (top and left, bottom and right), or one colour for the top and left alone.
    """

    def __init__(
        self, pg: "Any", x: int, y: int, w: int, h: int, bg: int, border: "Border" = None
    ) -> None:
        self.x, self.y, self.w, self.h = x, y, w, h
        self.bg = bg
        self.border = border
        self._pg = pg
        self._icons: "list[Sprite]" = []
        self._lines: "list[Text]" = []
        self._layer = pg.StripDraw(self._paint, x, y, w, 0, always_dirty=False)
        self._layers = (self._layer,)

    def label(self, font: "Any", x: int, y: int, fg: int, text: object = " ") -> Text:
        """Add a line of text at a screen position; returns its handle."""
        line = Text(self._pg, font, x, y, fg, text)
        self._lines.append(line)
        return line

    def render(self, display: "Any", buffer: "Any", top: int, bottom: int) -> None:
        """Paint these screen rows of the box at once."""
        self._layer.height = self.h
        target = picogame_game.target(display)
        self._pg.render(target, self._layers, buffer, self.x, top, self.x + self.w, bottom)

    def _set_lines(self, texts: "Sequence[object]") -> bool:
        """Give every line its text, or none; returns whether any changed."""
        if isinstance(texts, str):
            texts = (texts,)
        changed = False
        for i in range(len(self._lines)):
            changed |= self._set_line(i, texts[i] if i < len(texts) else "")
        return changed

    def _set_line(self, i: int, text: object) -> bool:
        changed = 0 <= i < len(self._lines) and self._lines[i].set(text)
        if changed:
            self._layer.invalidate(0, self._lines[i].y - self.y, self.w, LINE_H)
        return changed

    def _paint(self, view: "Canvas", vx: int, vy: int, vw: int, vh: int) -> None:
        bg = self.bg or 0
        view.fill_rect(self.x - vx, self.y - vy, self.w, self.h, bg)
        border = self.border
        if border is not None:
            light, dark = (border, bg) if isinstance(border, int) else border
            view.frame3d(self.x - vx, self.y - vy, self.w, self.h, light, dark)
        for icon in self._icons:
            if icon.visible:
                bitmap = icon.bitmap
                view.blit(bitmap, icon.x - vx, icon.y - vy, icon.frame % bitmap.frames)
        for line in self._lines:
            line.paint(view, vx, vy, vh)


class HudBar(Box):
    """A bar in a margin that the scene leaves alone. Nothing shows until draw()."""

    def __init__(
        self, pg: "Any", display: "Any", buffer: "Any", x: int, y: int, w: int, h: int, bg: int
    ) -> None:
        super().__init__(pg, x, y, w, h, bg)
        self.display = display
        self.buffer = buffer

    def add(self, sprite: "Sprite") -> "Sprite":
        """Add an icon. Its bitmap, x, y, frame and visible are read at each draw()."""
        self._icons.append(sprite)
        return sprite

    def draw(self) -> None:
        self.render(self.display, self.buffer, self.y, self.y + self.h)


class TextBox(Box):
    """A box of text that is painted at once."""

    def __init__(
        self,
        pg: "Any",
        font: "Any",
        x: int,
        y: int,
        w: int,
        h: int,
        fg: int,
        bg: int,
        maxlines: int = 6,
        border: "Border" = None,
    ) -> None:
        super().__init__(pg, x, y, w, h, bg, border)
        self._drawn = False
        for i in range(maxlines):
            self.label(font, x + 6, y + 6 + i * LINE_H, fg, "")

    def draw(
        self, display: "Any", buffer: "Any", lines: "Sequence[object]", force: bool = False
    ) -> None:
        """Paint the box, unless it shows these lines already."""
        if self._set_lines(lines) or force or not self._drawn:
            self.render(display, buffer, self.y, self.y + self.h)
            self._drawn = True

    def draw_line(self, display: "Any", buffer: "Any", i: int, text: object) -> None:
        if 0 <= i < len(self._lines):
            line = self._lines[i]
            line.set(text)
            self.render(display, buffer, line.y, min(line.y + LINE_H, self.y + self.h))


class SceneBox(Box):
    """A box of text in a scene, hidden at first. `key` is accepted and has no effect."""

    def __init__(
        self,
        scene: "Scene",
        pg: "Any",
        font: "Any",
        x: int,
        y: int,
        w: int,
        h: int,
        fg: int,
        bg: int,
        nlines: int = 3,
        key: "int | None" = None,
        border: "Border" = None,
    ) -> None:
        super().__init__(pg, x, y, w, h, bg, border)
        self.font = font
        self.fg = fg
        self._scene = scene
        # The original engine does not cut a layer off at its sides, nor repaint what it uncovers.
        self._columns = 0 if hasattr(pg, "FONT") else max((w - 8) // font.get_bounding_box()[0], 1)
        self.resize(h, nlines)
        scene.add(self._layer, fixed=True)

    def resize(self, h: int, nlines: int) -> None:
        """Change the height and the number of lines. The next show() displays the result."""
        self.h = h
        self.nlines = nlines
        del self._lines[nlines:]
        for i in range(len(self._lines), nlines):
            self.label(self.font, self.x + 8, self.y + 7 + i * LINE_H, self.fg, "")

    def show(self, lines: "Sequence[object]") -> None:
        self._set_height(self.h)
        self._set_lines(lines)

    def hide(self) -> None:
        self._set_height(0)  # an empty layer costs nothing

    def set_line(self, i: int, text: object) -> None:
        self._set_line(i, text)

    def destroy(self) -> None:
        self._scene.remove(self._layer)

    def _set_height(self, height: int) -> None:
        layer = self._layer
        before = layer.height
        if height != before:
            layer.height = height
            layer.invalidate()
            if height < before and self._columns:
                self._scene.invalidate()

    def _set_line(self, i: int, text: object) -> bool:
        return Box._set_line(self, i, as_text(text)[: self._columns] if self._columns else text)


def wrap(text: object, width: int, maxlines: "int | None" = None) -> "list[str]":
    """Break text into lines of `width` characters, at spaces and newlines or within long words."""
    if width < 1:
        raise ValueError("width must be at least 1")
    width = int(width)
    text = as_text(text)
    lines = []
    for paragraph in text.split("\n") if text else ():
        line = ""
        for word in paragraph.split():
            if line and len(line) + 1 + len(word) > width:
                lines.append(line)
                line = ""
            last = (len(word) - 1) // width * width
            for at in range(0, last, width):
                lines.append(word[at : at + width])
            line = line + " " + word if line else word[last:]
        lines.append(line)
    return lines[:maxlines]


# So that `import *` gets the menus too.
__all__ = (  # noqa: F822
    "CANCEL", "LINE_H", "Box", "GridCursor", "HudBar", "Label", "Menu", "SceneBox", "SceneLabel",
    "SceneMenu", "TextBox", "wrap",
)  # fmt: skip


def __getattr__(name: str) -> "Any":
    """Most games have no menu, so that code is loaded only when it is asked for."""
    if name not in ("Menu", "SceneMenu", "GridCursor"):
        raise AttributeError("module 'picogame_ui' has no attribute '%s'" % name)
    import picogame_menu

    return getattr(picogame_menu, name)
