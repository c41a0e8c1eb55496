"""A settings menu: rows of choices, steppers, toggles and actions."""

from picogame_box import CANCEL as CANCEL
from picogame_menu import SceneMenu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from picogame import Scene
    from picogame_box import Border
    from picogame_input import Buttons

    Row = dict[str, Any]


class OptionsMenu(SceneMenu):
    """A menu in a scene, hidden at first. It edits the caller's row dicts in place."""

    def __init__(
        self,
        scene: "Scene",
        pg: "Any",
        font: "Any",
        x: int,
        y: int,
        w: int,
        rows: "Sequence[Row]",
        fg: int,
        bg: int,
        title: object = None,
        border: "Border" = None,
        visible: "int | None" = None,
    ) -> None:
        self.rows = _checked(rows)
        super().__init__(scene, pg, font, x, y, rows, fg, bg, title, visible, w, border, False)

    def set_rows(self, rows: "Sequence[Row]", sel: int = 0) -> None:
        """Replace the rows and show the menu."""
        self.rows = self.items = _checked(rows)
        self.show(sel)

    def value(self, key: object) -> "Any":
        """The current value of the row with this key, or None."""
        for row in self.rows:
            if row.get("key") == key:
                return _value(row)
        return None

    def tick(self, btn: "Buttons") -> "Any":
        """Edit on LEFT and RIGHT. Returns the row's key on A, CANCEL on B, else None."""
        if not self.active or not self.rows:
            return None
        result = SceneMenu.tick(self, btn)
        row = self.rows[self.sel]
        if _edit(row, btn):
            self.panel.show(self._texts())
        if result is None or result == CANCEL:
            return result
        key = row.get("key")
        return result if key is None else key

    def _text(self, item: "Row", selected: bool) -> str:
        text = SceneMenu._text(self, item.get("label"), selected)
        value = _value(item)
        if value is None:
            return text
        if item["kind"] == "toggle":
            value = "On" if value else "Off"
        return ("%s  <%s>" if selected else "%s   %s ") % (text, value)


def _checked(rows: "Sequence[Row]") -> "Sequence[Row]":
    """Fill in the defaults and bring stored values into range."""
    for row in rows:
        kind = row.setdefault("kind", "action")
        if kind == "choice":
            if not row.get("choices"):
                raise ValueError("row %r has no choices" % row.get("label"))
            row["i"] = max(min(row.get("i", 0), len(row["choices"]) - 1), 0)
        elif kind == "stepper":
            _set_number(row, row.setdefault("value", row.get("min", 0)))
        elif kind == "toggle":
            row["value"] = bool(row.get("value"))
        elif kind != "action":
            raise ValueError("row %r is of the unknown kind %r" % (row.get("label"), kind))
    return rows


def _set_number(row: "Row", value: "Any") -> None:
    row["value"] = max(min(value, row.get("max", 99)), row.get("min", 0))


def _value(row: "Row") -> "Any":
    if row["kind"] == "choice":
        return row["choices"][row["i"]]
    return None if row["kind"] == "action" else row["value"]


def _edit(row: "Row", btn: "Buttons") -> bool:
    """Apply LEFT and RIGHT to a row; returns whether either acted."""
    kind = row["kind"]
    if kind == "toggle":
        flip = btn.just_pressed(btn.LEFT | btn.RIGHT)
        row["value"] = bool(row["value"]) != flip  # on a board, ^ makes an int of two bools
        return flip
    direction = btn.repeat(btn.RIGHT) - btn.repeat(btn.LEFT)
    if not direction or kind == "action":
        return False
    if kind == "choice":
        row["i"] = (row["i"] + direction) % len(row["choices"])
    else:
        _set_number(row, row["value"] + direction * row.get("step", 1))
    return True
