"""Starts a game from the template."""

from pathlib import Path

from picogame.workspace.new_folder import fill_new_folder

_TEMPLATE = Path(__file__).with_name("template")


def create_game(folder: Path) -> None:
    """Fill `folder`, which must be new or hold hidden files only."""
    files = {
        folder / path.relative_to(_TEMPLATE): path.read_bytes()
        for path in _TEMPLATE.rglob("*")
        if path.suffix in (".md", ".png", ".py", ".toml")
    }
    fill_new_folder(folder, files)
