"""A 2D game engine for microcontroller handhelds.

This is the module that a board's firmware has, built from the same C. The desktop adds the
subpackages `sim` and `art`, which load on first use.
"""

import importlib as _importlib

from picogame._engine import *  # noqa: F403


def __getattr__(name: str) -> object:
    if name in ("art", "cli", "sim"):
        return _importlib.import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
