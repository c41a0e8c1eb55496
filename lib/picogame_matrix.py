"""For picogame_input: buttons that are wired in rows and columns."""

import picogame_recipe
import picogame_settings
from picogame_keys import Keys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def start(matrix: "dict[str, Any]", interval: float) -> Keys:
    rows = [picogame_settings.required_pin(name) for name in matrix["rows"]]
    cols = [picogame_settings.required_pin(name) for name in matrix["cols"]]
    masks = [0] * (len(rows) * len(cols))
    for key, button in matrix["map"].items():
        mask = picogame_recipe.NAMES.get(button.upper()) if isinstance(button, str) else button
        if mask is None:
            raise ValueError("the matrix's map has %r, which is no button" % button)
        masks[_key_number(key, len(rows), len(cols))] |= mask
    try:
        import keypad
    except ImportError:
        raise ValueError("a matrix needs CircuitPython's module keypad")
    to_anodes = bool(matrix.get("cols_to_anodes", True))
    return Keys(keypad.KeyMatrix(rows, cols, columns_to_anodes=to_anodes, interval=interval), masks)


def from_settings() -> "dict[str, Any]":
    rows, cols = (_words("PICOGAME_MATRIX_" + name) for name in ("ROWS", "COLS"))
    anodes = (picogame_settings.text("PICOGAME_MATRIX_ANODES") or "cols").lower()
    if anodes not in ("cols", "rows"):
        raise ValueError('PICOGAME_MATRIX_ANODES must be "cols" or "rows"')

    def key_number(text: str) -> int:
        key = [picogame_recipe.number(part) for part in text.split(",")]
        return _key_number(key[0] if len(key) == 1 else key, len(rows), len(cols))

    keys: "dict[int, int]" = {}
    for mask, key in picogame_recipe.assignments(
        "PICOGAME_MATRIX_MAP", key_number, "UP=1,2 or A=7"
    ):
        keys[key] = keys.get(key, 0) | mask
    if not keys:
        raise ValueError("PICOGAME_MATRIX_MAP names no key of the matrix")
    return {"rows": rows, "cols": cols, "map": keys, "cols_to_anodes": anodes == "cols"}


def _words(setting: str) -> "list[str]":
    found = (picogame_settings.text(setting) or "").upper().replace(",", " ").split()
    if not found:
        raise ValueError(setting + " is not set")
    return found


def _key_number(key: "Any", rows: int, cols: int) -> int:
    row, col = divmod(key, cols) if isinstance(key, int) else key
    if not (0 <= row < rows and 0 <= col < cols):
        raise ValueError("the matrix has no key %r" % (key,))
    return int(row * cols + col)
