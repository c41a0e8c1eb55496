"""For picogame_input: the sources besides plain pins. Only a board that has some loads this."""

import os

import picogame_settings
from picogame_recipe import tell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_DIRECTIONS = 15


def matrix(given: "dict[str, Any] | None", interval: float) -> "list[Any]":
    """That of the argument, or else of the settings."""
    if not (given or any(_is_on("MATRIX_" + key) for key in ("ROWS", "COLS", "MAP"))):
        return []
    import picogame_matrix

    if given:
        return [picogame_matrix.start(given, interval)]
    return _tried(
        "MATRIX_*", lambda _: [picogame_matrix.start(picogame_matrix.from_settings(), interval)], ""
    )


def configured(with_the_boards: bool) -> "list[Any]":
    """Those that the settings name, and perhaps the board's own."""
    found = []
    if with_the_boards and _is_on("STICK", True):
        import picogame_stick

        found.append(picogame_stick.from_settings())
    for key, start in ("SHIFTPAD", _shift), ("I2CPAD", _i2c), ("TILTPAD", _tilt), ("TOUCH", _touch):
        if _is_on(key, with_the_boards):
            found += _tried(key, start, picogame_settings.text("PICOGAME_" + key, True) or "")
    return found


def usb_devices(others: "list[Any]") -> "list[Any]":
    """A pad and a keyboard, which may yet be plugged in."""
    if not _is_wanted("USB"):
        return []
    import picogame_usb
    import picogame_usbpad

    found = [picogame_usb.Awaited(picogame_usbpad.UsbPad)]
    if _is_wanted("KBD"):
        import picogame_usbkbd

        found.append(picogame_usb.Awaited(picogame_usbkbd.UsbKbd))
    has_directions = any(source.mapped & _DIRECTIONS for source in others)
    if not (has_directions or any(source.mapped for source in found)):
        ids = ", ".join(picogame_usb.plugged_in())
        advice = "to use %s, see PICOGAME_USBPAD_ID" % ids if ids else "plug one in"
        tell("no known USB pad or keyboard yet: " + advice)
    return found


def usb_pads(vid: "int | None", pid: "int | None") -> "list[Any]":
    if not _is_wanted("USB"):
        return []
    import picogame_usbpad

    return picogame_usbpad.find_pads(vid, pid)


def explain_absence(is_boards: bool) -> None:
    cause = "this board has none of the profile's pins"
    if is_boards:
        cause = "deploy with --board, or name this board's in PICOGAME_BUTTONS in settings.toml"
    tell("no button was found: " + cause)


def _is_on(key: str, of_board: bool = False) -> bool:
    value = picogame_settings.text("PICOGAME_" + key, of_board)
    return (value or "0").lower() not in ("0", "false", "no", "off")


def _is_wanted(key: str) -> bool:
    """On, unless it is set to something that is off."""
    name = "PICOGAME_" + key
    is_set = name in picogame_settings.FILE or (
        hasattr(os, "getenv") and os.getenv(name) is not None
    )
    return not is_set or _is_on(key)


def _tried(key: str, start: "Callable[[str], list[Any]]", spec: str) -> "list[Any]":
    """A source that fails does not stop the game, which may have other buttons."""
    try:
        return start(spec)
    except (ImportError, OSError, RuntimeError, ValueError) as error:
        tell("PICOGAME_%s: %s" % (key, error))
        return []


def _shift(spec: str) -> "list[Any]":
    import picogame_shiftpad

    return picogame_shiftpad.attach(spec)


def _i2c(spec: str) -> "list[Any]":
    import picogame_i2cpad

    return picogame_i2cpad.attach(spec)


def _tilt(spec: str) -> "list[Any]":
    import picogame_tiltpad

    return picogame_tiltpad.attach(spec)


def _touch(spec: str) -> "list[Any]":
    import picogame_touch

    return [picogame_touch.screen()]
