"""The PICOGAME_* values of settings.toml, and the pins that they name."""

import os
import sys

from picogame_board import FACTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FILE: "dict[str, str]" = {}  # settings.toml, where the interpreter does not read it itself
if sys.implementation.name == "micropython":
    for _key in "/", "./":  # behind the launcher, a game's folder is not the root
        if "settings.toml" in os.listdir(_key):
            FILE.update(__import__("picogame_toml").read(_key + "settings.toml"))
    sys.modules.pop("picogame_toml", None)


def text(name: str, of_board: bool = False) -> "str | None":
    """The setting as text, or None if it is unset. With `of_board`, the board's fact stands in."""
    value: object = FILE.get(name, os.getenv(name) if hasattr(os, "getenv") else None)
    if of_board and value in (None, ""):
        value = FACTS.get(name[9:])
    return None if value is None else str(value).strip() or None


def number(name: str, of_board: bool = False) -> "int | None":
    """The setting as an int: decimal, 0x hexadecimal, or true and false as 1 and 0."""
    value = text(name, of_board)
    if value is None:
        return None
    value = value.lower()
    if value in ("true", "yes", "on"):
        return 1
    if value in ("false", "no", "off"):
        return 0
    try:
        return int(value, 16 if value.startswith("0x") else 10)
    except ValueError:
        raise ValueError("setting %s must be a whole number, not %r" % (name, value))


def pin(name: "Any") -> "Any":
    """The pin of this name or number, or None if there is none. A pin is returned as it is."""
    if isinstance(name, int):
        return _machine_pin(name) or _named_pin("GPIO%d" % name)
    if not isinstance(name, str):
        return name
    name = name.split(".")[-1]  # as in board.GP2
    digits = name[4:] if name.startswith("GPIO") else name[2:] if name.startswith("GP") else name
    if not digits.isdigit():
        return _named_pin(name) or _machine_pin(name)
    if sys.implementation.name == "micropython":
        return _machine_pin(int(digits))
    return _named_pin("GP" + digits) or _named_pin("GPIO" + digits) or _machine_pin(int(digits))


def required_pin(name: "Any", setting: str = "") -> "Any":
    found = pin(name)
    if found is None:
        raise ValueError("this board has no pin %r%s" % (name, setting and ": see " + setting))
    return found


def is_machine_pin(pin: object) -> bool:
    """Whether this is MicroPython's machine.Pin, as opposed to one of CircuitPython's pins."""
    return hasattr(pin, "PULL_UP")


def _named_pin(name: str) -> "Any":
    try:
        import board

        if hasattr(board, name):
            return getattr(board, name)
        import microcontroller

        return getattr(microcontroller.pin, name, None)
    except ImportError:
        return None


def _machine_pin(name: "int | str") -> "Any":
    try:
        import machine

        return machine.Pin(name)
    except (ImportError, AttributeError, TypeError, ValueError):
        return None


if text("PICOGAME_DISPLAY"):  # a screen of the user's own: forget the board's
    for _key in ("DISPLAY", "SIZE", "BAUD", "FIRMWARE_BAUD", "MADCTL", "OFFSET"):
        FACTS.pop(_key, None)
    FACTS["INVERT"] = 0
