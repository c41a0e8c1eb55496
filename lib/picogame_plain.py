"""A stand-in for pg.Text, with as much of it as the boxes and labels use.

It serves a lean build, the original engine, and an ExtraFont. The font has fixed cells.
"""

import picogame_font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _placing(name: str) -> "Any":
    def assign(self: "Text", value: "Any") -> None:
        if value != self._box[name]:
            self._box[name] = value
            self._place()

    return property(lambda self: self._box[name], assign)


class Text:
    """Its `layer` is a StripDraw. Setting `fg` repaints nothing."""

    x = _placing("x")
    y = _placing("y")
    width = _placing("width")
    height = _placing("height")
    visible = _placing("visible")

    def __init__(
        self,
        pg: "Any",
        font: "Any",
        text: str,
        x: int,
        y: int,
        fg: int,
        bg: "Any" = None,
        **box: "Any",
    ) -> None:
        if not picogame_font.has_cells(font):
            raise TypeError("a proportional font needs an engine with pg.Text")
        self.fg = fg
        self.layer = pg.StripDraw(self._paint, x, y, 0, 0, always_dirty=False)
        self._box = box
        box["x"], box["y"], box["visible"] = x, y, True
        self._pg, self._font, self._bg = pg, font, bg
        self._is_original = not hasattr(pg, "draw_text8")
        self._text, self._shown, self.length = "", 0, 0
        self._lines = [""]
        self._place()
        self.text = text

    @property
    def text(self) -> str:
        return self._text

    @text.setter
    def text(self, text: str) -> None:
        length = len(text)
        if text == self._text and self._shown == length:
            return
        if self._box.get("wrap", True):
            _, _, w, h, left, top, pitch, cell_w = self._frame
            lines = picogame_font.wrap(text, max((w - 2 * left) // cell_w, 1))
            text = "\n".join(lines)
            page = "\n".join(lines[: max((h - 2 * top) // pitch, 1)])
            length = min(len(page) + 1, len(text))
        self._text, self.length = text, length
        self._show(length)

    def _show(self, count: int) -> None:
        count = self._shown = min(count, self.length)
        old = self._lines
        lines = self._lines = self._text[:count].split("\n")
        _, _, w, _, _, top, pitch, _ = self._frame
        common = min(len(old), len(lines))
        for i in range(max(len(old), len(lines))):
            if i >= common or old[i] != lines[i]:
                self.layer.invalidate(0, top + i * pitch, w, pitch)

    shown = property(lambda self: self._shown, _show)

    def _place(self) -> None:
        box, layer = self._box, self.layer
        x, y, w, h = box["x"], box["y"], box["width"], box["height"]
        left, top = box.get("padding", (0, 0))
        cell_w, cell_h = picogame_font.cell_size(self._font)
        self._frame: "Any" = x, y, w, h, left, top, cell_h + box.get("spacing", 0), cell_w
        layer.x, layer.y, layer.width = x, y, w
        layer.height = h if box["visible"] else 0  # an empty layer costs nothing
        layer.invalidate()

    def _paint(self, view: "Any", vx: int, vy: int, vw: int, vh: int) -> None:
        x, y, w, h, left, top, pitch, cell_w = self._frame
        x, y, font = x - vx, y - vy, self._font
        if self._bg is not None:
            view.fill_rect(x, y, w, h, self._bg)
            border = self._box.get("border")
            if border:
                view.frame3d(x, y, w, h, border[0], border[1])
        y += top
        for line in self._lines:
            if line and -pitch < y < vh:
                is_odd = hasattr(font, "extras")
                if self._is_original:  # which does not cut a layer off at its sides
                    line = line[: (w - left) // cell_w]
                    is_odd = is_odd or len(line.encode()) > len(line)
                if is_odd:
                    import picogame_glyphs

                    picogame_glyphs.paint(self._pg, view, x + left, y, line, self.fg, font)
                else:
                    view.text(x + left, y, line, self.fg, font)
            y += pitch
