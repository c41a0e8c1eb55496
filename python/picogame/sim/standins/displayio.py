"""`displayio`, as far as a game needs it to get the console off the screen."""

CIRCUITPYTHON_TERMINAL = object()


class Group(list[object]):
    """Something to assign to `root_group`. The simulator draws only what the engine sends."""


def release_displays() -> None:
    """The virtual panel stays connected."""
