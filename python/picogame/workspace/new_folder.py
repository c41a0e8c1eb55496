"""Fills the folder of a new game."""

from pathlib import Path

from picogame.workspace.errors import ProjectError


def fill_new_folder(folder: Path, files: dict[Path, bytes]) -> None:
    """It must be new, or hold hidden files only."""
    if folder.is_file() or any(not path.name.startswith(".") for path in folder.glob("*")):
        raise ProjectError(f"{folder} already exists and is not empty: choose another name")
    for path, data in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(data)
