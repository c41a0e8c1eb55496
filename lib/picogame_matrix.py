"""For picogame_input: buttons that are wired in rows and columns."""

import picogame_settings
from picogame_keys import Keys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def start(matrix: "dict[str, Any]", names: "dict[str, int]", interval: float) -> Keys:
    import keypad

    rows = [picogame_settings.required_pin(name) for name in matrix["rows"]]
    cols = [picogame_settings.required_pin(name) for name in matrix["cols"]]
    masks = [0] * (len(rows) * len(cols))
    for key, mask in matrix["map"].items():
        masks[key if isinstance(key, int) else key[0] * len(cols) + key[1]] = names.get(mask, mask)
    return Keys(keypad.KeyMatrix(rows, cols, interval=interval), masks)
