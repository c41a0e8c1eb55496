"""The boxes of picogame_ui."""

import picogame_game
from picogame_font import LINE_H, as_text, cell_size, new_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from picogame import Scene

    # (top and left, bottom and right), or one colour for the top and left alone.
    Border = int | tuple[int, int] | None
else:  # a board finds a global much sooner than a built-in
    isinstance = isinstance
    len = len
    str = str

CANCEL = -2


def line_height(font: "Any") -> int:
    return max(LINE_H, int(cell_size(font)[1]))


class _Box:
    """A filled rectangle with lines of text, as one layer. It keeps no pixels."""

    def __init__(
        self, pg: "Any", font: "Any", x: int, y: int, w: int, h: int, fg: int, bg: int,
        nlines: int, border: "Border", padding: "tuple[int, int]",
    ) -> None:  # fmt: skip
        self.x, self.y, self.w, self.h = x, y, w, h
        self.nlines = nlines
        self._pg = pg
        self._lines = [""] * nlines
        self._pitch = line_height(font)
        bg = bg or 0
        self._text, self.layer = new_text(
            pg, font, "", x, y, fg, bg, width=w, height=h, padding=padding, wrap=False,
            spacing=self._pitch - cell_size(font)[1],
            border=(border, bg) if isinstance(border, int) else border,
        )  # fmt: skip

    def _set_lines(self, texts: "Sequence[object]") -> bool:
        """Returns whether the box changed."""
        if isinstance(texts, str):
            texts = texts.split("\n")
        lines, count = self._lines, len(texts)
        changed = False
        for i in range(self.nlines):
            text = texts[i] if i < count else ""
            if text != lines[i]:
                text = as_text(text)
                changed = changed or text != lines[i]
                lines[i] = text
        if changed:
            self._write()
        return changed

    def set_line(self, i: int, text: object) -> None:
        lines, text = self._lines, as_text(text)
        if 0 <= i < len(lines) and text != lines[i]:
            lines[i] = text
            self._write()

    def _write(self) -> None:
        lines = self._lines
        text = "\n".join(lines)
        if text.count("\n") >= len(lines):  # each line keeps its own row
            text = "\n".join(line.replace("\n", " ") for line in lines)
        self._text.text = text


class TextBox(_Box):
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
        super().__init__(pg, font, x, y, w, h, fg, bg, maxlines, border, (6, 6))
        self._drawn = False

    def draw(
        self, display: "Any", buffer: "Any", lines: "Sequence[object]", force: bool = False
    ) -> None:
        """Paint the box, unless it shows these lines already."""
        if self._set_lines(lines) or force or not self._drawn:
            self._render(display, buffer, 0, self.h)
            self._drawn = True

    def draw_line(self, display: "Any", buffer: "Any", i: int, text: object) -> None:
        if 0 <= i < self.nlines:
            self.set_line(i, text)
            top = 6 + i * self._pitch
            self._render(display, buffer, top, min(top + self._pitch, self.h))

    def _render(self, display: "Any", buffer: "Any", top: int, bottom: int) -> None:
        x, y, target = self.x, self.y, picogame_game.target(display)
        self._pg.render(target, (self.layer,), buffer, x, y + top, x + self.w, y + bottom)


class SceneBox(_Box):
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
        super().__init__(pg, font, x, y, w, h, fg, bg, nlines, border, (8, 7))
        self._scene = scene
        self._text.visible = False
        scene.add(self.layer, fixed=True)

    @property
    def visible(self) -> bool:
        return bool(self._text.visible)

    @visible.setter
    def visible(self, on: object) -> None:
        if not on:
            self._uncover()
        self._text.visible = bool(on)

    def resize(self, h: int, nlines: int, w: "int | None" = None) -> None:
        """Change the size and the number of lines."""
        w = w or self.w
        if (w, h, nlines) == (self.w, self.h, self.nlines):
            return
        if h < self.h or w < self.w:
            self._uncover()
        self._lines = (self._lines + [""] * nlines)[:nlines]
        self._write()
        self._text.width = self.w = w
        self._text.height = self.h = h
        self.nlines = nlines

    def show(self, lines: "Sequence[object]") -> None:
        self._text.visible = True
        self._set_lines(lines)

    def hide(self) -> None:
        self.visible = False

    def lift(self) -> "SceneBox":
        """Put it over the layers that were added since."""
        self._scene.remove(self.layer)
        self._scene.add(self.layer, fixed=True)
        return self

    def destroy(self) -> None:
        self._scene.remove(self.layer)

    def _uncover(self) -> None:
        """The original engine does not repaint what a strip callback uncovers."""
        if self._text.visible and not hasattr(self._pg, "draw_text8"):
            self._scene.invalidate()
