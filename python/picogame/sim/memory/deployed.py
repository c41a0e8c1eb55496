"""Asks `picogame deploy` what it would write."""

from dataclasses import replace
from pathlib import Path, PurePosixPath

from picogame.boards import Board
from picogame.files import Content, read
from picogame.sim.memory.install import Install
from picogame.workspace.bundle import Bundle
from picogame.workspace.compiler import Compiler
from picogame.workspace.errors import ProjectError
from picogame.workspace.parts import least_image
from picogame.workspace.payload import payload
from picogame.workspace.route import Route
from picogame.workspace.target import Engine, Firmware


def files(
    program: Path, board: Board, install: Install, compiler: Compiler | None = None
) -> dict[str, Content]:
    """By their places, the entry last."""
    return payload(Bundle(program), _route(board, install), compiler)


def libraries(program: Path, board: Board, install: Install) -> tuple[dict[str, bytes], Install]:
    """The source of each by its file's name, and the install with the image that the game gets.

    There are none for a game that `deploy` would refuse.
    """
    try:
        bundle = Bundle(program)
        found = payload(bundle, _route(board, install), None)
    except (ProjectError, OSError):
        return {}, install
    if install.compiled:
        install = replace(install, image=least_image(bundle, _route(board, install)).size)
    sources = {
        PurePosixPath(place).name: read(content)
        for place, content in found.items()
        if PurePosixPath(place).match("lib/picogame[_3]*.py")
    }
    return sources, install


def _route(board: Board, install: Install) -> Route:
    return Route(Firmware(install.interpreter), Engine(install.engine), board, is_chosen=True)
