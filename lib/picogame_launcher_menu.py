"""The screen of picogame_launcher: a list, and the selection's icon and details where they fit."""

import picogame as pg
import picogame_game
from picogame_clock import Clock
from picogame_font import cell_size, default_font, new_text, text_width
from picogame_input import Buttons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from picogame_launcher import App

_WHITE = 0xFFFF
_PAPER = pg.rgb565(14, 18, 36)  # these two are unlit on an OLED
_CARD = pg.rgb565(30, 38, 70)
_ACCENT = pg.rgb565(255, 200, 70)
_FAINT = pg.rgb565(160, 175, 210)


class Menu:
    def __init__(self, apps: "list[App]", title: str, icon_of: "Callable[[App], Any]") -> None:
        self._apps, self._icon_of = apps, icon_of
        self._scene = picogame_game.setup(background=_PAPER)[0]
        self._buttons = Buttons()
        self._index = 0
        self._font = default_font()
        if hasattr(pg, "Text"):
            from picogame_sans import FONT

            self._font = FONT
        self._line = cell_size(self._font)[1]
        self._lay_out(title, *picogame_game.screen())

    def choose(self, news: str) -> "App":
        """Wait for A. `news` stands in place of the details until the selection moves."""
        buttons, clock, count = self._buttons, Clock(30), len(self._apps)
        self._show(news if count else "No games found")
        while True:
            self._scene.refresh()
            clock.tick()
            buttons.poll()
            step = buttons.repeat(buttons.DOWN) - buttons.repeat(buttons.UP)
            if count and step:
                self._index = (self._index + step) % count
                self._show("")
            if count and buttons.just_pressed(buttons.A):
                return self._apps[self._index]

    def close(self) -> None:
        self._buttons.deinit()

    def _lay_out(self, title: str, width: int, height: int) -> None:
        is_large = width >= 200 and height >= 160
        pad = 4 if is_large else 1 if height >= 100 else 0
        pitch = self._pitch = self._line + 2 * pad + (height < 100)
        margin, top = 6 * is_large, 0
        self._counter = self._name = self._details = self._frame = None
        if height >= 60:
            top = pitch + margin
            inset = 2 + pad + margin, pad + margin // 2
            split = width - text_width(self._font, "00/00") - inset[0]
            self._text(0, 0, split, top, _ACCENT, _CARD, inset).text = title
            self._counter = self._text(split, 0, width - split, top, _FAINT, _CARD, (0, inset[1]))
            top += margin
        right, bottom = width - margin, height - margin
        if is_large:  # a card on the right
            card = max(width * 9 // 20, 108)
            right -= card + margin
            x, y = right + margin, top + 84
            self._text(x, top, card, bottom - top, _WHITE, _CARD)
            self._frame = x + 6, top + 6, card - 12, 72
            self._name = self._text(x + 6, y, card - 12, self._line, _ACCENT)
            y += self._line + 4
            foot = bottom - self._line - 4
            self._details = self._text(x + 6, y, card - 12, foot - y, _FAINT, wrap=True)
            self._text(x + 6, foot, card - 12, self._line, _WHITE).text = "A: play" * bool(
                self._apps
            )
        elif height >= 100:  # or below
            bottom -= 40
            self._text(0, bottom, width, 40, _WHITE, _CARD)
            self._frame = 2, bottom + 2, 48, 36
            self._details = self._text(54, bottom + 2, width - 56, 36, _FAINT, wrap=True)
        self._icon = self._scene.add(pg.Sprite(pg.Bitmap(b"\0\0", 1, 1)))
        self._icon.visible = False
        self._top = top
        self._row_width = right - margin - 4 - 2 * pad
        inset = 2 + pad, pad
        self._rows = [
            self._text(margin, y, right - margin, pitch, _WHITE, None, inset)
            for y in range(top, bottom - pitch + 1, pitch)
        ]
        self._bar = self._text(margin, top, right - margin, pitch, _PAPER, _ACCENT, inset)

    def _text(
        self, x: int, y: int, w: int, h: int, fg: int, bg: "int | None" = None,
        padding: "tuple[int, int]" = (0, 0), wrap: bool = False,
    ) -> "Any":  # fmt: skip
        text, layer = new_text(
            pg, self._font, "", x, y, fg, bg, width=w, height=h, padding=padding, wrap=wrap
        )
        self._scene.add(layer)
        return text

    def _show(self, news: str) -> None:
        apps, index = self._apps, self._index
        row = index % len(self._rows)
        for at, text in enumerate(self._rows, index - row):
            text.text = self._fitted(apps[at].title) if at < len(apps) else ""
        self._bar.y = self._top + row * self._pitch
        has_room = apps and self._details
        self._bar.text = self._fitted(news) if news and not has_room else self._rows[row].text
        if not apps:
            return
        app = apps[index]
        if self._counter:
            self._counter.text = "%d/%d" % (index + 1, len(apps))
        if self._name:
            self._name.text = app.title
        if self._details:
            players = "%s player%s" % (app.players, "s" * (app.players != 1))
            facts = app.author and "by " + app.author, players, app.category, app.desc
            self._details.text = news or "\n".join(fact for fact in facts if fact)
        if self._frame:
            self._show_icon(self._icon_of(app), *self._frame)

    def _fitted(self, title: str) -> str:
        text = title = title[:60].replace("\n", " ")
        while title and text_width(self._font, text) > self._row_width:
            title = title[:-1]
            text = title + ".."
        return text

    def _show_icon(self, bitmap: "Any", x: int, y: int, w: int, h: int) -> None:
        icon = self._icon
        icon.visible = bitmap is not None
        if bitmap is not None:
            scale = min(w / bitmap.width, h / bitmap.height)
            scale = min(scale // 1 or scale, 4)
            icon.bitmap, icon.scale = bitmap, scale
            icon.move(
                x + int(w - bitmap.width * scale) // 2, y + int(h - bitmap.height * scale) // 2
            )
