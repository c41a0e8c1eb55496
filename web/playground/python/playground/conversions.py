"""The cache of converted assets, which the site's build fills with those of the examples."""

import os
from pathlib import Path

from picogame.assets import cache
from picogame.assets.target import Target, python_target
from picogame.sim import boards
from picogame.sim.memory import Install


def target_of(board: str) -> Target:
    """What the simulator converts for."""
    install = Install().on(boards.find(board))
    return python_target(install.interpreter, install.engine)


def keep_in(folder: Path) -> None:
    """The cache and its converter come from one build, so no entry can be another converter's."""
    os.environ["PICOGAME_CACHE"] = str(folder)
    vars(cache)["_converter"] = lambda: "playground"
