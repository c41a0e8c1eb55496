"""Starts a game from the template."""

from pathlib import Path

from picogame.workspace.errors import ProjectError

_TEMPLATE = Path(__file__).with_name("template")


def create_game(folder: Path) -> None:
    """Fill `folder`, which must be new or hold hidden files only."""
    if folder.is_file() or any(not path.name.startswith(".") for path in folder.glob("*")):
        raise ProjectError(f"{folder} already exists and is not empty: choose another name")
    files = {
        folder / path.relative_to(_TEMPLATE): path.read_bytes()
        for path in _TEMPLATE.rglob("*")
        if path.suffix in (".md", ".png", ".py", ".toml")
    }
    for path, data in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(data)
