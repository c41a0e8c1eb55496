"""What to tell a user before a game runs on a board, which cannot find it out cheaply itself."""

import difflib
import re
from collections.abc import Collection, Iterable

from picogame.boards.board import Board

# fmt: off
SETTINGS = (
    "DISPLAY", "PINS", "SIZE", "BAUD", "FLIP", "BGR", "OFFSET", "MADCTL", "INVERT", "BRIGHTNESS",
    "RGB444", "BUTTONS", "PULL", "STICK", "MATRIX_ROWS", "MATRIX_COLS", "MATRIX_MAP",
    "MATRIX_ANODES", "USB", "KBD", "USBPAD_ID", "USBPAD", "USBKBD", "USBKBD_EP", "USBPAD_TIMEOUT",
    "USBKBD_TIMEOUT", "I2CPAD", "SHIFTPAD", "TILTPAD", "TOUCH", "I2C", "AUDIO", "AUDIO_ENABLE",
    "AUDIO_OUT", "DAC_VOLUME", "HP_VOLUME", "SPK_VOLUME", "GAME", "DEBUG",
)
# fmt: on
_PREFIX = "PICOGAME_"


def warnings(board: Board | None, settings: str, modules: Collection[str]) -> list[str]:
    """`settings` is the text of settings.toml, and `modules` names those on the board."""
    found = unknown_settings(re.findall(r"(?m)^[ \t\ufeff]*(\w+)[ \t]*=", settings))
    needs_driver = board and board.sound.output == "tlv320" and "picogame_audioout" in modules
    if needs_driver and "adafruit_tlv320" not in modules:
        found.append("this board is silent without a driver: run `circup install adafruit_tlv320`")
    return found


def unknown_settings(keys: Iterable[str]) -> list[str]:
    """A message for each key that looks like one of ours, but that nothing reads."""
    found = []
    for key in keys:
        name = key.upper().removeprefix(_PREFIX)
        if name != key.upper() and not (name in SETTINGS and key.isupper()):
            close = difflib.get_close_matches(name, SETTINGS, 1)
            advice = f": did you mean {_PREFIX}{close[0]}?" if close else ""
            found.append(f"picogame has no setting {key}{advice}")
    return found
