"""picogame_input.PROFILES: each board's buttons, as (pin, mask).

Written by picogame.boards.libraries from the boards' files: edit those.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PICOPAD = (
    ("SW_UP", 1),
    ("SW_DOWN", 2),
    ("SW_LEFT", 4),
    ("SW_RIGHT", 8),
    ("SW_A", 16),
    ("SW_B", 32),
    ("SW_X", 64),
    ("SW_Y", 128),
)
UGAME = (
    ("BUTTON_UP", 1),
    ("BUTTON_DOWN", 2),
    ("BUTTON_LEFT", 4),
    ("BUTTON_RIGHT", 8),
    ("BUTTON_O", 16),
    ("BUTTON_X", 32),
    ("BUTTON_Z", 64),
)
THUMBY_COLOR = (
    ("BUTTON_UP", 1),
    ("BUTTON_DOWN", 2),
    ("BUTTON_LEFT", 4),
    ("BUTTON_RIGHT", 8),
    ("BUTTON_A", 16),
    ("BUTTON_B", 32),
    ("BUTTON_BUMPER_LEFT", 64),
    ("BUTTON_BUMPER_RIGHT", 128),
    ("BUTTON_MENU", 4096),
)
THUMBY = (
    ("BUTTON_UP", 1),
    ("BUTTON_DOWN", 2),
    ("BUTTON_LEFT", 4),
    ("BUTTON_RIGHT", 8),
    ("BUTTON_2", 16),
    ("BUTTON_1", 32),
)
PROFILES = {
    "deshipu_ugame_s3": UGAME,
    "pajenicko_picopad": PICOPAD,
    "pimoroni_picosystem": PICOPAD,
    "tinycircuits_thumby": THUMBY,
    "tinycircuits_thumby_color": THUMBY_COLOR,
    "ugame22": UGAME,
}


def of_this_board(profiles: "dict[str, Any]") -> "Any":
    try:
        from board import board_id
    except ImportError:
        return None
    return profiles.get(board_id)
