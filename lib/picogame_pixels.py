"""Text as PAL8 pixels: for render_text(), and for a SceneLabel that has to be a Sprite."""

from array import array

import picogame_font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from picogame import Bitmap


def writer(pg: "Any", font: "Any") -> "Any":
    """pg.draw_text8, or what does its work where that cannot."""
    # Firmware with the original engine lacks draw_text8, which lacks an ExtraFont's glyphs.
    if hasattr(pg, "draw_text8") and not hasattr(font, "extras"):
        return pg.draw_text8
    import picogame_glyphs

    return lambda *arguments: picogame_glyphs.write(pg, *arguments)


class Pixels:
    """Without `bg` they are see-through."""

    def __init__(self, pg: "Any", font: "Any", fg: int, bg: "int | None") -> None:
        self.palette = array("H", (bg or 0, fg))
        self._pg, self._font, self._write = pg, font, writer(pg, font)
        self._clear = 0 if bg is None else None
        self._chars = -1  # that the bitmap is wide, if it is one line of cells
        self._data = bytearray(0)

    def write(self, text: str, chars: int = 0) -> "Bitmap":
        """A Bitmap of the text, or `chars` cells wide. It may be the last one."""
        if (chars or len(text)) != self._chars or "\n" in text:
            self._resize(text, chars)
        bitmap = self._bitmap
        self._write(self._data, bitmap.width, text, self._font)
        return bitmap

    def _resize(self, text: str, chars: int) -> None:
        font = self._font
        w, h = picogame_font.text_size(font, text)
        w = chars * picogame_font.cell_size(font)[0] or w or 1
        cells = len(text) if picogame_font.has_cells(font) else -1
        self._chars = -1 if "\n" in text else chars or cells
        if len(self._data) < w * h:
            self._data = bytearray(w * h)
        self._bitmap: "Bitmap" = self._pg.Bitmap(
            self._data, w, h, format=self._pg.PAL8, palette=self.palette, transparent=self._clear
        )
