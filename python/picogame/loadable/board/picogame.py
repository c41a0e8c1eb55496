"""The engine, on firmware that has no module of this name."""

import picogame_engine  # noqa: F401

from _picogame import *  # isort: skip  # noqa: F403
