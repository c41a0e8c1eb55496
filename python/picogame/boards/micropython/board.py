"""CircuitPython's `board` for MicroPython. Deploying appends `board_id` and `_PINS`."""

import picogame_settings

_PINS = ""  # such as " LED=22 A0=26"


def __getattr__(name: str) -> object:
    """A pin, or the display, which starts on first use."""
    if name == "DISPLAY":
        import picogame_game

        return picogame_game.display()
    _, named, rest = _PINS.partition(" " + name + "=")
    if named or (name.startswith("GP") and name[2:].isdigit()):
        pin = picogame_settings.pin(rest.split()[0] if named else name)
        if pin is not None:
            return pin
    raise AttributeError("this board has no pin " + name)
