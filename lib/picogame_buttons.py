"""For picogame_input: finds the buttons' pins, and opens them as sources."""

import picogame_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from picogame_input import Profile


def board_profile(names: "dict[str, int]", profiles: "dict[str, Any] | None") -> "Profile":
    is_set = picogame_settings.text("PICOGAME_BUTTONS")
    if not is_set and profiles:
        import picogame_profiles

        found: "Profile | None" = picogame_profiles.of_this_board(profiles)
        if found is not None:
            return found
    profile = []
    for button, wire in picogame_settings.pairs("PICOGAME_BUTTONS", names):
        pin, *pull = wire.split(":")
        if pull not in ([], ["UP"], ["DOWN"]):
            raise ValueError("setting PICOGAME_BUTTONS has %s: a pull is up or down" % wire)
        if is_set:
            pin = picogame_settings.required_pin(pin, "PICOGAME_BUTTONS")
        profile.append((pin, names[button]) + tuple(pull))
    return profile or [("SW_" + name, names[name]) for name in names]


def board_stick() -> "list[Any]":
    if not picogame_settings.text("PICOGAME_STICK", True):
        return []
    import picogame_stick

    return [picogame_stick.from_settings()]


def open_all(profile: "Profile", pull: "Any", scan: bool, interval: float) -> "list[Any]":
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
