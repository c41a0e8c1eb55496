"""Text: as a Bitmap, painted into a strip, or as a label drawn straight to the display."""

from array import array

import picogame_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    import picogame

_cell: "Any" = None  # one character's pixels, palette and Bitmap, shared by all Text


def default_font() -> "Any":
    """terminalio.FONT, or the engine's own font where there is no terminalio."""
    try:
        import terminalio

        return terminalio.FONT
    except ImportError:
        import picogame

        return picogame.FONT


def as_text(value: object) -> str:
    if isinstance(value, str):
        return value  # MicroPython's str() would copy it
    return "" if value is None else str(value)


def text_bitmap(
    pg: "Any", pixels: bytearray, w: int, h: int, palette: "array[int]", opaque: bool
) -> "picogame.Bitmap":
    """A Bitmap over the pixels that write_text() fills."""
    clear = None if opaque else 0
    bitmap: "picogame.Bitmap" = pg.Bitmap(
        pixels, w, h, format=pg.PAL8, palette=palette, transparent=clear
    )
    return bitmap


def write_text(pg: "Any", pixels: bytearray, stride: int, text: str, font: "Any") -> None:
    """Clear the pixels and write the text as 0 and 1, with a substitute for a missing glyph."""
    # Firmware with the original engine lacks draw_text8, which lacks an ExtraFont's glyphs.
    if hasattr(pg, "draw_text8") and not hasattr(font, "extras"):
        pg.draw_text8(pixels, stride, text, getattr(font, "base", font))
    else:
        import picogame_glyphs

        picogame_glyphs.write(pg, pixels, stride, text, font)


def render_text_pal(
    pg: "Any", font: "Any", text: object, fg: int, bg: "int | None" = None
) -> "tuple[picogame.Bitmap, int, int, array[int]]":
    """render_text(), and the bitmap's live palette."""
    text = as_text(text) or " "
    w, h = font.get_bounding_box()[:2]
    w *= len(text)
    pixels = bytearray(w * h)
    write_text(pg, pixels, w, text, font)
    palette = array("H", (bg or 0, fg))
    return text_bitmap(pg, pixels, w, h, palette, bg is not None), w, h, palette


def render_text(
    pg: "Any", font: "Any", text: object, fg: int, bg: "int | None" = None
) -> "tuple[picogame.Bitmap, int, int]":
    """The text as a PAL8 Bitmap, with its width and height. No `bg` means see-through."""
    return render_text_pal(pg, font, text, fg, bg)[:3]


class Text:
    """One line that keeps no pixels: a StripDraw callback paints it."""

    def __init__(self, pg: "Any", font: "Any", x: int, y: int, fg: int, text: object = "") -> None:
        self.x = x
        self.y = y
        self.fg = fg
        self.font = font
        self.text: "Any" = as_text(text)
        self._pg = pg
        self._laid_out: "Any" = None
        self._font = None

    def set(self, text: object) -> bool:
        """Returns whether the text changed."""
        text = as_text(text)
        if text == self.text:
            return False
        self.text = text
        return True

    def paint(self, view: "picogame.Canvas", vx: int, vy: int, vh: int) -> None:
        y = self.y - vy
        if y >= vh:
            return
        if self.text is not self._laid_out or self.font is not self._font:
            self._lay_out()
        if y + self._cell_h > 0:
            x = int(self.x) - vx
            view.text(x, int(y), self._ascii, self.fg, self._ascii_font)
            for column, char in self._others:
                view.blit(self._glyph(char), x + column * self._cell_w, int(y))

    def _lay_out(self) -> None:
        """Set apart the characters that Canvas.text may have no glyph for, and would skip."""
        font = self.font
        if font is not self._font:
            self._font = font
            self._ascii_font = getattr(font, "base", font)
            self._cell_w, self._cell_h = font.get_bounding_box()[:2]
        self._laid_out = self.text
        text = self._ascii = as_text(self.text)
        self._others: "Any" = ()
        codes = text.encode()
        if codes and (min(codes) < 32 or max(codes) > 126):
            self._others = [pair for pair in enumerate(text) if not " " <= pair[1] <= "~"]
            self._ascii = "".join(char if " " <= char <= "~" else " " for char in text)

    def _glyph(self, char: str) -> "Any":
        global _cell
        w, h = self._cell_w, self._cell_h
        if _cell is None or _cell[2].width != w or _cell[2].height != h:
            pixels, palette = bytearray(w * h), array("H", (0, 0))
            _cell = pixels, palette, text_bitmap(self._pg, pixels, w, h, palette, False)
        pixels, palette, bitmap = _cell
        write_text(self._pg, pixels, w, char, self.font)
        palette[1] = self.fg
        return bitmap


class Label:
    """Opaque text that draw() paints at once, outside any scene."""

    def __init__(self, pg: "Any", font: "Any", x: int, y: int, fg: int, bg: int) -> None:
        self.x = x
        self.y = y
        self.fg = fg
        self.bg = bg
        self.text = ""
        self.w = self.h = 0
        self._pg = pg
        self._cell_w, self._cell_h = font.get_bounding_box()[:2]
        self._line = Text(pg, font, x, y, fg)
        self._layers = (pg.StripDraw(self._paint, 0, 0, 32767, 32767),)
        self._drawn_w = 0

    def set(self, text: object) -> bool:
        """Returns whether the text changed. None or "" hides the label."""
        text = as_text(text)
        if text == self.text:
            return False
        self.text = text
        self.w = len(text) * self._cell_w
        self.h = self._cell_h if text else 0
        return True

    def move(self, x: int, y: int) -> None:
        self.x = x
        self.y = y

    def draw(self, display: "Any", buffer: "Any") -> None:
        """Paint the text, and fill what it no longer covers with bg."""
        line = self._line
        x, y = int(self.x), int(self.y)
        w = self._drawn_w
        if x != line.x or y != line.y:
            self._render(display, buffer, (), w)
            line.x, line.y = x, y
            w = 0
        line.fg = self.fg
        line.set(self.text)
        self._drawn_w = len(line.text) * self._cell_w
        self._render(display, buffer, self._layers, max(w, self._drawn_w))

    def _render(self, display: "Any", buffer: "Any", layers: "Any", w: int) -> None:
        x, y = self._line.x, self._line.y
        target = picogame_game.target(display)
        self._pg.render(
            target, layers, buffer, x, y, x + w, y + self._cell_h, background=self.bg or 0
        )

    def _paint(self, view: "picogame.Canvas", vx: int, vy: int, vw: int, vh: int) -> None:
        self._line.paint(view, vx, vy, vh)


class ExtraFont:
    """A font plus the glyphs of BDF files with the same cell size."""

    def __init__(self, *paths: str, base: "Any" = None) -> None:
        self.base = default_font() if base is None else base
        self.extras: "dict[int, Any]" = {}
        for path in paths:
            self.load(path)

    def load(self, path: str) -> "ExtraFont":
        import picogame_bdf
        import picogame_glyphs

        picogame_glyphs.forget(self)
        w, h = self.get_bounding_box()[:2]
        for code, glyph in picogame_bdf.read(path, w, h).items():
            if code > 126 or self.base.get_glyph(code) is None:  # only ASCII is alike everywhere
                self.extras[code] = glyph
        return self

    def get_bounding_box(self) -> "Any":
        return self.base.get_bounding_box()

    def get_glyph(self, code: int) -> "Any":
        return self.extras.get(code) or self.base.get_glyph(code)
