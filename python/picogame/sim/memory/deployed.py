"""Asks `picogame deploy` what it would write."""

from pathlib import Path, PurePosixPath

from picogame.boards import Board
from picogame.files import Content, read
from picogame.sim.memory.install import Install
from picogame.workspace.bundle import Bundle
from picogame.workspace.compiler import Compiler
from picogame.workspace.errors import ProjectError
from picogame.workspace.payload import payload
from picogame.workspace.route import Route
from picogame.workspace.target import Engine, Firmware


def files(
    program: Path, board: Board, install: Install, compiler: Compiler | None = None
) -> dict[str, Content]:
    """By their places, the entry last."""
    route = Route(Firmware(install.interpreter), Engine(install.engine), board, is_chosen=True)
    return payload(Bundle(program), route, compiler)


def libraries(program: Path, board: Board, install: Install) -> dict[str, bytes]:
    """The source of each, by its file's name. None of a game that `deploy` would refuse."""
    try:
        found = files(program, board, install)
    except (ProjectError, OSError):
        return {}
    return {
        PurePosixPath(place).name: read(content)
        for place, content in found.items()
        if PurePosixPath(place).match("lib/picogame_*.py")
    }
