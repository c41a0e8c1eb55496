"""The table of boards: one TOML file for each, in this folder. A user's board is such a file."""

import os
from pathlib import Path

from picogame.boards.advice import warnings
from picogame.boards.board import Board
from picogame.boards.device_files import files
from picogame.boards.reader import TABLE, BoardError, not_among, read

__all__ = ["NAMES", "Board", "BoardError", "files", "find", "warnings", "with_id"]

NAMES = tuple(TABLE)


def find(board: str | os.PathLike[str]) -> Board:
    """The board with this name or CircuitPython id, or the one in this file."""
    name = os.fspath(board)
    if name in TABLE:
        return read(TABLE[name], name)
    if name.lower().endswith(".toml") or os.path.isfile(name):
        return read(Path(name), os.path.abspath(name))
    if found := with_id(name):
        return found
    raise BoardError(f"no board {name!r}: {not_among(name, [*NAMES, 'a .toml file of your own'])}")


def with_id(board_id: str) -> Board | None:
    """The board that CircuitPython calls so, in boot_out.txt and as board.board_id."""
    boards = map(find, sorted(NAMES, key=len))  # a board comes before its variants
    return next((b for b in boards if b.circuitpython and b.circuitpython.id == board_id), None)
