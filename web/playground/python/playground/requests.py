"""What the page asks of Python. Each function gets a folder that holds the project."""

import io
import shutil
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from picogame.assets import AssetError, Assets
from picogame.assets.catalog import full_name
from picogame.assets.kinds import kind_of
from picogame.boards import BoardError
from picogame.files import find_program
from picogame.workspace.errors import ProjectError
from picogame.workspace.target import Engine, Firmware

from playground import conversions

_BOARD_FOLDER = ".board"  # no project has a hidden folder
_OF_COPYING = "copy ", "Deployed to "


def describe(folder: Path, asked: dict[str, str]) -> dict[str, str | list[str]]:
    """How to import an asset, and what the board gets."""
    place, assets = asked["place"], Assets(folder, [find_program(folder)])
    if not kind_of(folder / place):
        return {"error": f"{place} is not UTF-8 text, so it cannot be edited. A game can open it."}
    try:
        *_, name = in_full = full_name(place).split(".")
        name = name if assets.matches(name) == [place] else ".".join(in_full)
        made = assets.module(name, conversions.target_of(asked["board"]))
    except AssetError as error:
        return {"error": str(error)}
    return {"name": name, "summary": made.summary, "warnings": made.warnings}


def board_files(folder: Path, choice: dict[str, str]) -> dict[str, str]:
    """Deploy to an empty drive, which then goes into the folder."""
    from picogame.cli.deploy import deploy
    from picogame.workspace.drive import Drive

    said = io.StringIO()
    with tempfile.TemporaryDirectory() as root:
        game = Path(shutil.copytree(folder, Path(root, "games", choice["name"])))
        Path(root, "drive").mkdir()
        board = Drive(Path(root, "drive"))
        board.firmware = Firmware(
            choice["interpreter"], choice["version"], engine=Engine(choice["engine"])
        )
        try:
            with redirect_stdout(said), redirect_stderr(said):
                deploy([game], board, choice["board"])
        except (BoardError, ProjectError, OSError) as error:
            return {"error": str(error)}
        shutil.move(board.root, folder / _BOARD_FOLDER)
    lines = said.getvalue().splitlines()
    return {"report": "\n".join(line for line in lines if not line.startswith(_OF_COPYING))}
