"""Importing this makes the count of RAM use the answers that game.py found on the desktop.

They come from mpy-cross and from `deploy`, which an exported page lacks. A game can tell how much
RAM is free, so with other figures it might not play as it does on the desktop.
"""

import json
from dataclasses import replace
from pathlib import Path

from picogame.boards import Board
from picogame.files import digest
from picogame.sim.memory import Install, code, modules

_ANSWERS = Path(__file__).with_name("answers")


def _compile_module(source: bytes) -> bytes | None:
    path = _ANSWERS / f"{digest(source)[:16]}.mpy"
    return path.read_bytes() if path.exists() else None


def _as_deployed(program: Path, board: Board, install: Install) -> tuple[dict[str, bytes], Install]:
    answer = json.loads((_ANSWERS / "deployed.json").read_bytes())
    libraries = {name: source.encode() for name, source in answer["libraries"].items()}
    return libraries, replace(install, image=answer["image"])


code.compile_module = _compile_module
modules.as_deployed = _as_deployed
