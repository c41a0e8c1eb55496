"""MicroPython's `os`, with CircuitPython's getenv."""

from uos import *  # type: ignore[import-not-found]  # noqa: F403


def getenv(key: str, default: object = None) -> object:
    """A value of settings.toml, as text."""
    import picogame_settings

    return picogame_settings.FILE.get(key, default)
