"""Text: measured, as a Bitmap, or as a label drawn straight to the display."""

import picogame_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from typing import Any

    import picogame
else:  # a board finds a global much sooner than a built-in
    int = int
    isinstance = isinstance
    str = str

LINE_H = 12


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


def has_cells(font: "Any") -> bool:
    """False for a proportional font, which is a block of bytes."""
    return hasattr(font, "get_bounding_box")


def cell_size(font: "Any") -> "Any":
    """The width of the widest character, and the height of a line."""
    return font.get_bounding_box()[:2] if has_cells(font) else (font[4], font[5])


def text_size(font: "Any", text: object) -> "tuple[int, int]":
    """The width and height in pixels."""
    text = as_text(text)
    if not hasattr(font, "get_bounding_box"):
        import picogame

        ruler = picogame.Text(font, text)
        return ruler.width, ruler.height
    cell = font.get_bounding_box()
    if "\n" not in text:
        return cell[0] * len(text), cell[1]
    lines = text.split("\n")
    return cell[0] * max(map(len, lines)), cell[1] * (len(lines) - text.endswith("\n"))


def text_width(font: "Any", text: object) -> int:
    return text_size(font, text)[0]


def centred(text: object, chars: int) -> str:
    """The text cut or padded to so many characters."""
    text = as_text(text)[: max(chars, 0)]
    spare = chars - len(text)
    return " " * (spare >> 1) + text + " " * (spare + 1 >> 1)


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


def is_native(pg: "Any", font: "Any") -> bool:
    """Whether there is a pg.Text for this font. A lean build and the original engine have none."""
    return hasattr(pg, "Text") and not hasattr(font, "extras")


def new_text(pg: "Any", font: "Any", *arguments: "Any", **options: "Any") -> "tuple[Any, Any]":
    """A pg.Text or its stand-in, and the layer that shows it."""
    if is_native(pg, font):
        text = pg.Text(font, *arguments, **options)
        return text, text
    import picogame_plain

    text = picogame_plain.Text(pg, font, *arguments, **options)
    return text, text.layer


def render_text_pal(
    pg: "Any", font: "Any", text: object, fg: int, bg: "int | None" = None
) -> "tuple[picogame.Bitmap, int, int, array[int]]":
    """render_text(), and the bitmap's live palette."""
    import picogame_pixels

    pixels = picogame_pixels.Pixels(pg, font, fg, bg)
    bitmap = pixels.write(as_text(text) or " ")
    return bitmap, bitmap.width, bitmap.height, pixels.palette


def render_text(
    pg: "Any", font: "Any", text: object, fg: int, bg: "int | None" = None
) -> "tuple[picogame.Bitmap, int, int]":
    """The text as a PAL8 Bitmap, with its width and height. No `bg` means see-through."""
    return render_text_pal(pg, font, text, fg, bg)[:3]


def compose_into(font: "Any", text: object, buf: "Any", w: int, chars: int) -> None:
    """Write `chars` cells of 0 and 1 into rows of `w` bytes, cutting or padding the text."""
    import picogame
    import picogame_pixels

    cell_w, h = cell_size(font)
    used = min(chars * cell_w, w)
    if len(buf) < w * (h - 1) + used:
        raise ValueError("buf is too short for %d rows of %d" % (h, w))
    if used > 0:
        cells = bytearray(chars * cell_w * h)
        picogame_pixels.writer(picogame, font)(cells, chars * cell_w, as_text(text)[:chars], font)
        for row in range(h):
            at = row * chars * cell_w
            buf[row * w : row * w + used] = cells[at : at + used]


class Label:
    """Opaque text that draw() paints at once, outside any scene."""

    _follow: "Any" = None

    def __init__(self, pg: "Any", font: "Any", x: int, y: int, fg: int, bg: int) -> None:
        self.x = x
        self.y = y
        self.fg = fg
        self.bg = bg
        self.text = ""
        self._given: object = None  # a number whose digits need not be made again
        self.w = self.h = 0
        self._pg = pg
        self._font = font
        self._line, layer = new_text(pg, font, "", 0, 0, fg, width=32767, height=32767, wrap=False)
        self._layers = (layer,)
        self._drawn = 0, 0, 0, 0

    @property
    def sprite(self) -> "picogame.Sprite":
        """The label as a Sprite, made when first asked for. It follows set() and move()."""
        if not self._follow:
            import picogame_pixels

            pixels = picogame_pixels.Pixels(self._pg, self._font, self.fg, self.bg)
            sprite = self._pg.Sprite(pixels.write(" "))

            def follow() -> None:
                pixels.palette[1] = self.fg
                sprite.bitmap = pixels.write(self.text or " ")
                sprite.visible = self.text != ""
                sprite.move(self.x, self.y)
                sprite.touch()

            self._sprite: "picogame.Sprite" = sprite
            self._follow = follow
            follow()
        return self._sprite

    def set(self, text: object) -> bool:
        """Returns whether the text changed. None or "" hides the label."""
        if text is self._given or text == self.text:
            return False
        self._given = text if isinstance(text, int) else self
        text = as_text(text)
        if text == self.text:
            return False
        self.text = text
        self.w, self.h = text_size(self._font, text) if text else (0, 0)
        if self._follow:
            self._follow()
        return True

    def move(self, x: int, y: int) -> None:
        self.x = x
        self.y = y
        if self._follow:
            self._sprite.move(x, y)

    def draw(self, display: "Any", buffer: "Any") -> None:
        """Paint the text, and fill what it no longer covers with bg."""
        line, render = self._line, self._pg.render
        target, bg = picogame_game.target(display), self.bg or 0
        left, top, right, bottom = self._drawn
        x, y = int(self.x), int(self.y)
        if x != left or y != top:
            render(target, (), buffer, left, top, right, bottom, background=bg)
            line.x, line.y = right, bottom = x, y
        line.fg = self.fg
        line.text = self.text
        x1, y1 = x + self.w, y + self.h
        self._drawn = x, y, x1, y1
        x1, y1 = x1 if x1 > right else right, y1 if y1 > bottom else bottom
        render(target, self._layers, buffer, x, y, x1, y1, background=bg)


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

    def get_glyph(self, code_point: int) -> "Any":
        return self.extras.get(code_point) or self.base.get_glyph(code_point)
