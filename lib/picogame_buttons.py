"""For picogame_input: finds the board's buttons, and opens them as sources."""

import sys

import picogame_settings
from picogame_board import FACTS
from picogame_pairs import pairs

del sys.modules["picogame_pairs"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from picogame_input import Profile

# One long text, because a board keeps short ones for good.
_OTHER_SOURCES = "MATRIX_ROWS MATRIX_COLS MATRIX_MAP STICK SHIFTPAD I2CPAD TILTPAD TOUCH"


def find(
    names: "dict[str, Any]",
    profile: "Profile | None",
    pull: "Any",
    scan: bool,
    interval: float,
    matrix: "dict[str, Any] | None",
    usb: "bool | None",
    sources: object,
) -> "list[Any]":
    """The sources for these arguments of Buttons. `names` are those of picogame_input."""
    if usb is None and sources is None:
        usb = sys.implementation.name == "circuitpython" or "USB" in FACTS
    usb = usb and _has_usb_host()
    is_set = sources is None and any(
        picogame_settings.text("PICOGAME_" + key, True) for key in _OTHER_SOURCES.split()
    )
    found = []
    if matrix or is_set or usb:
        import picogame_sources

        found = picogame_sources.matrix(matrix, interval) if matrix or is_set else []
    if found and not matrix:  # that of the settings overrides any profile
        profile = ()
    is_boards = profile is None and sources is None
    if is_boards:
        profile = _board_profile(names["NAMES"], names.get("PROFILES"))
    if profile:
        found += _open_all(profile, pull, scan, interval)
    if is_set:
        found += picogame_sources.configured(is_boards)
    if usb:
        found += picogame_sources.usb_devices(found)
    if (profile or is_boards) and not found and sources is None:
        import picogame_sources

        picogame_sources.explain_absence(is_boards)
    return found


def _has_usb_host() -> bool:
    try:
        import usb.core

        any(usb.core.find(find_all=True))
    except (ImportError, RuntimeError):  # the firmware has none, or the board no port for it
        return False
    return True


def _board_profile(names: "dict[str, int]", profiles: "dict[str, Any] | None") -> "Profile":
    is_set = picogame_settings.text("PICOGAME_BUTTONS")
    if not is_set and profiles:
        import picogame_profiles

        found: "Profile | None" = picogame_profiles.of_this_board(profiles)
        if found is not None:
            return found
    profile = []
    for button, wire in pairs("PICOGAME_BUTTONS", names):
        pin, *pull = wire.split(":")
        if pull not in ([], ["UP"], ["DOWN"]):
            raise ValueError("setting PICOGAME_BUTTONS has %s: a pull is up or down" % wire)
        if is_set:
            pin = picogame_settings.required_pin(pin, "PICOGAME_BUTTONS")
        profile.append((pin, names[button]) + tuple(pull))
    if profile or "SHIFTPAD" in FACTS:
        return profile
    return [("SW_" + name, names[name]) for name in names]


def _open_all(profile: "Profile", pull: "Any", scan: bool, interval: float) -> "list[Any]":
    if pull is None:
        pull = (picogame_settings.text("PICOGAME_PULL") or "up").lower()
        if pull not in ("up", "down"):
            raise ValueError('setting PICOGAME_PULL must be "up" or "down"')
    low: "list[Any]" = []
    high: "list[Any]" = []
    for entry in profile:
        pulled_down = str(entry[2] if len(entry) > 2 else pull).lower().endswith("down")
        (high if pulled_down else low).append(entry[:2])
    return _open_pins(low, False, scan, interval) + _open_pins(high, True, scan, interval)


def _open_pins(profile: "Profile", active_high: bool, scan: bool, interval: float) -> "list[Any]":
    pins: "list[Any]" = []
    masks: "list[int]" = []
    for name, mask in profile:
        pin = picogame_settings.pin(name)
        if pin in pins:
            masks[pins.index(pin)] |= mask
        elif pin is not None:
            pins.append(pin)
            masks.append(mask)
    if not pins:
        return []
    if scan and not any(map(picogame_settings.is_machine_pin, pins)):
        try:
            import keypad
            from picogame_keys import Keys

            keys = keypad.Keys(pins, value_when_pressed=active_high, pull=True, interval=interval)
            return [Keys(keys, masks)]
        except ImportError:
            pass
    from picogame_pins import Pins

    return [Pins(pins, masks, active_high)]
