"""The parts of a game from the editor that its code does not name, but its libraries open."""

import glob
import os
from pathlib import Path

from picogame.assets import Assets
from picogame.assets.editor import Project
from picogame.files import Content, folded
from picogame.workspace.folder import MODULE_SUFFIXES, Reach
from picogame.workspace.references import References

_IMPORTERS = {"picogame_scene", "Game"}, {"picogame_story", "Story"}


def modules(root: Path, references: References) -> set[str]:
    """Patterns for the modules that Game or Story may be given by name, and for the levels."""
    if not any(words <= references.words for words in _IMPORTERS):
        return set()
    found = set()
    for name in references.texts:
        parts = name.split(".")
        stems = [root.joinpath(folder, *parts) for folder in ("", "lib")]
        files = (Path(f"{stem}{suffix}") for stem in stems for suffix in MODULE_SUFFIXES)
        for file in filter(os.path.isfile, files) if all(map(str.isidentifier, parts)) else ():
            levels = (
                path for path in file.parent.glob("level_*") if path.suffix in MODULE_SUFFIXES
            )
            found |= {name, *(".".join([*parts[:-1], glob.escape(path.stem)]) for path in levels)}
    return found


def add_files(data: dict[str, Content], assets: Assets, references: References) -> None:
    """Give each game.json in `data` its pictures and sounds. The pictures' sources stay behind."""
    root = assets.catalog.root
    present = {folded(place): place for place in assets.catalog.places}
    is_opened = Reach(references)
    for name in [place for place in data if place.lower().endswith(".json")]:
        project = Project(root, present.get(folded(name), name))
        pictures, sounds = list(project.pictures()), list(project.sounds())
        made = {place: assets.pal8(place) for place, _, _ in pictures}
        for _, source, _ in pictures:
            if not is_opened(source):
                data.pop(source, None)
        references.texts.update(sounds)  # so that they are converted
        for place in [*made, *sounds]:
            if own := present.get(folded(place)):
                data.pop(own, None)
                data[place] = root / own  # MicroPython tells upper case from lower
        data |= {place: contents for place, contents in made.items() if contents}
