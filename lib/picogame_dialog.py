"""The dialogue box of picogame_ui."""

import picogame as pg
import picogame_game
from picogame_font import as_text, cell_size, default_font, new_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from picogame_input import Buttons
else:  # a board finds a global much sooner than a built-in
    int = int


class Dialog:
    """A box that types its text letter by letter, a page at a time. It is hidden until say()."""

    def __init__(
        self,
        scene: "pg.Scene",
        font: "Any" = None,
        *,
        x: int = 4,
        y: "int | None" = None,
        w: "int | None" = None,
        lines: int = 3,
        fg: int = 0xFFFF,
        bg: int = 0x8A10,
        border: "int | None" = 0xFFFF,
        speed: float = 1,
    ) -> None:
        if lines < 1 or speed <= 0:
            raise ValueError("lines and speed must be above 0")
        font = default_font() if font is None else font
        screen_w, screen_h = picogame_game.size(scene.display)
        w = w or screen_w - 2 * x
        h = lines * cell_size(font)[1] + 10
        y = screen_h - h - 4 if y is None else y
        edges = None if border is None else (border, border)
        self._text, box = new_text(
            pg, font, "", x, y, fg, bg, width=w, height=h, padding=(8, 5), border=edges
        )
        self._more, mark = new_text(pg, font, "", x + w - 7, y + h - 7, fg, fg, width=4, height=4)
        self._text.visible = self._more.visible = self.active = False
        self.layers = scene.add(box, fixed=True), scene.add(mark, fixed=True)
        self.speed = speed
        self._scene = scene
        self._pages: "list[str]" = []
        self._typed: float = 0

    def say(self, *texts: object) -> None:
        """Open the box. Each text starts a page, and takes as many as it needs."""
        self._pages = [as_text(text) for text in texts]
        self._turn()

    def tick(self, btn: "Buttons") -> bool:
        """Type on. A shows the rest of the page, or turns it. False if the box was closed."""
        if not self.active:
            return False
        text, typed = self._text, self._typed
        # The press that opened the box is not for it.
        pressed = typed and btn.just_pressed(btn.A)
        if typed < text.length or not typed:
            typed = self._typed = text.length if pressed else typed + self.speed
            text.shown = int(typed)
        elif pressed:
            self._turn()
        else:
            self._more.visible = True
        return True

    def close(self) -> None:
        self.say()

    def destroy(self) -> None:
        self.active = False
        for layer in self.layers:
            self._scene.remove(layer)

    def _turn(self) -> None:
        text, pages = self._text, self._pages
        self._more.visible = False
        text.visible = self.active = bool(pages)
        text.text = pages.pop(0) if pages else ""
        if text.text[text.length :].strip():
            pages.insert(0, text.text[text.length :])
        text.shown = self._typed = 0
        if not self.active and not hasattr(pg, "draw_text8"):
            self._scene.invalidate()  # the original engine does not repaint what is uncovered
