"""The menus of picogame_ui. None of them polls: call Buttons.poll() before tick()."""

from picogame_box import CANCEL, SceneBox, TextBox, line_height
from picogame_font import as_text, has_cells, text_width

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from picogame import Scene
    from picogame_box import Border
    from picogame_input import Buttons


class _Selection:
    """The selected item, and the window of items around it."""

    def __init__(
        self, font: "Any", items: "Sequence[Any]", title: object, rows: "int | None", paged: bool
    ) -> None:
        self.items = items
        self.title = as_text(title)
        self.sel = self.top = 0
        self._limit = rows
        self._paged = paged
        self._font = font
        self._pitch = line_height(font)
        # As many spaces as are about as wide as the mark of the selected item.
        space = text_width(font, "  ") - text_width(font, " ") or 1
        self._indent = " " * (1 + (2 * text_width(font, ">") + space) // (2 * space))
        self._measure()

    def tick(self, btn: "Buttons") -> "Any":
        """Move on UP and DOWN. Returns the index on A, CANCEL on B, else None."""
        count = len(self.items)
        if not count:
            return None
        if btn.repeat(btn.DOWN):
            self._select((self.sel + 1) % count)
        elif btn.repeat(btn.UP):
            self._select((self.sel - 1) % count)
        if btn.just_pressed(btn.A):
            return self.sel
        return CANCEL if btn.just_pressed(btn.B) else None

    def _measure(self) -> None:
        self._window = min(self._limit or len(self.items), len(self.items))
        self._line_count = self._window + (1 if self.title else 0)
        self._height = 10 + self._pitch * self._line_count

    def _width(self) -> int:
        font, texts = self._font, [as_text(item) for item in self.items]
        widths = [text_width(font, "> " + text) for text in texts]
        if has_cells(font):
            widths += [11 * len(text) for text in texts]
        else:
            widths.append(text_width(font, self.title))
        return max([44] + widths) + 16

    def _select(self, index: int) -> None:
        index = self.sel = max(min(index, len(self.items) - 1), 0)
        window = self._window or 1
        if not self.top <= index < self.top + window:
            if self._paged:
                self.top = index - index % window
            else:
                self.top = min(max(self.top, index - window + 1), index)

    def _texts(self) -> "list[str]":
        shown = range(self.top, min(self.top + self._window, len(self.items)))
        texts = [self._text(self.items[i], i == self.sel) for i in shown]
        return [self.title] + texts if self.title else texts

    def _text(self, item: "Any", selected: bool) -> str:
        return ("> " if selected else self._indent) + as_text(item)


class Menu(_Selection):
    """A menu that is painted at once."""

    def __init__(
        self,
        pg: "Any",
        font: "Any",
        x: int,
        y: int,
        items: "Sequence[object]",
        fg: int,
        bg: int,
        *,
        title: object = None,
        rows: "int | None" = None,
        width: "int | None" = None,
        paged: bool = True,
    ) -> None:
        super().__init__(font, items, title, rows, paged)
        width = width or self._width()
        self.box = TextBox(pg, font, x, y, width, self._height, fg, bg, self._line_count)
        self._drawn_sel = self._drawn_top = -1

    def draw(self, display: "Any", buffer: "Any", force: bool = False) -> None:
        """Paint the menu if the selection has moved since it was last painted."""
        if force or self.sel != self._drawn_sel or self.top != self._drawn_top:
            self._select(self.sel)
            self.box.draw(display, buffer, self._texts(), True)
            self._drawn_sel, self._drawn_top = self.sel, self.top


class SceneMenu(_Selection):
    """A menu in a scene, hidden at first."""

    def __init__(
        self,
        scene: "Scene",
        pg: "Any",
        font: "Any",
        x: int,
        y: int,
        items: "Sequence[Any]",
        fg: int,
        bg: int,
        title: object = None,
        rows: "int | None" = None,
        width: "int | None" = None,
        border: "Border" = None,
        paged: bool = True,
    ) -> None:
        super().__init__(font, items, title, rows, paged)
        self.active = False
        self._given_width = width
        width = width or self._width()
        self.panel = SceneBox(
            scene, pg, font, x, y, width, self._height, fg, bg, self._line_count, border=border
        )

    def show(self, sel: int = 0) -> None:
        self.active = True
        self.top = 0
        self._measure()
        self._select(sel)
        self.panel.resize(self._height, self._line_count)
        self.panel.show(self._texts())

    def set_items(self, items: "Sequence[Any]", sel: int = 0) -> None:
        """Replace the items and fit the box to them. A hidden menu stays hidden."""
        self.items = items
        self.top = 0
        self._measure()
        self._select(sel)
        self.panel.resize(self._height, self._line_count, self._given_width or self._width())
        if self.active:
            self.panel.show(self._texts())

    def hide(self) -> None:
        self.active = False
        self.panel.hide()

    def destroy(self) -> None:
        self.active = False
        self.panel.destroy()

    def tick(self, btn: "Buttons") -> "Any":
        """As Menu.tick(), but None while hidden."""
        if not self.active:
            return None
        before = self.sel
        result = _Selection.tick(self, btn)
        if self.sel != before:
            self.panel.show(self._texts())
        return result


class GridCursor:
    """A cursor on a grid. It draws nothing."""

    def __init__(
        self,
        cols: int,
        rows: int,
        tx: int = 0,
        ty: int = 0,
        wrap: bool = False,
        delay: int = 15,
        interval: int = 4,
    ) -> None:
        self.cols = cols
        self.rows = rows
        self.tx = tx
        self.ty = ty
        self.wrap = wrap
        self.delay = delay
        self.interval = interval

    @property
    def index(self) -> int:
        return self.ty * self.cols + self.tx

    def tick(self, btn: "Buttons") -> "tuple[int, int] | int | None":
        """Move with the D-pad. Returns (tx, ty) on A, CANCEL on B, else None."""
        delay, interval = self.delay, self.interval
        dx = btn.repeat(btn.RIGHT, delay, interval) - btn.repeat(btn.LEFT, delay, interval)
        dy = btn.repeat(btn.DOWN, delay, interval) - btn.repeat(btn.UP, delay, interval)
        self.tx = self._limit(self.tx + dx, self.cols)
        self.ty = self._limit(self.ty + dy, self.rows)
        if btn.just_pressed(btn.A):
            return self.tx, self.ty
        return CANCEL if btn.just_pressed(btn.B) else None

    def _limit(self, position: int, count: int) -> int:
        if self.wrap:
            return position % count
        return 0 if position < 0 or count < 1 else position if position < count else count - 1
