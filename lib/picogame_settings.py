"""The PICOGAME_* values of settings.toml, and the pins that they name."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def text(name: str) -> "str | None":
    """The setting as text, or None if it is unset. MicroPython boards have no settings."""
    value = os.getenv(name) if hasattr(os, "getenv") else None
    return None if value is None else str(value).strip() or None


def number(name: str) -> "int | None":
    """The setting as an int: decimal, 0x hexadecimal, or true and false as 1 and 0."""
    value = text(name)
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
    if isinstance(name, str):
        try:
            import board
            import microcontroller

            return getattr(board, name, None) or getattr(microcontroller.pin, name, None)
        except ImportError:
            pass
    elif not isinstance(name, int):
        return name
    try:
        import machine

        return machine.Pin(name)
    except (ImportError, AttributeError, TypeError, ValueError):
        return None


def gpio(name: str) -> "Any":
    return pin(int(name.lstrip("GPIO")))


def required_pin(name: "Any") -> "Any":
    found = pin(name)
    if found is None:
        raise ValueError("this board has no pin %r" % name)
    return found


def is_machine_pin(pin: object) -> bool:
    """Whether this is MicroPython's machine.Pin, as opposed to one of CircuitPython's pins."""
    return hasattr(pin, "PULL_UP")
