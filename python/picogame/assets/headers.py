"""Keeps a folder of the headers that a game in C includes."""

import re
from collections.abc import Iterable
from pathlib import Path

from picogame.assets.catalog import Catalog
from picogame.assets.game import Assets
from picogame.assets.target import Target
from picogame.files import replace_files

LIST = "headers.txt"  # it is written anew whenever one of them is, so a build can depend on it

_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"', re.MULTILINE)


def update(root: Path, sources: Iterable[Path], folder: Path) -> Iterable[str]:
    """Returns the warnings, if anything has changed."""
    code, missing = _includes(root, sources)
    assets = Assets(root, code)
    wanted = {}
    for header in sorted(missing):
        name = header.removesuffix(".h").replace("/", ".")
        if header.endswith(".h") and ".." not in name and assets.matches(name):
            (wanted[header],) = assets.header(name, Target("c")).files.values()
    listed = (folder / LIST).read_text("utf-8").splitlines() if (folder / LIST).exists() else None
    changed = {
        folder / header: text
        for header, text in wanted.items()
        if not (folder / header).is_file() or (folder / header).read_bytes() != text
    }
    if not changed and listed == [*wanted]:
        return []
    for header in set(listed or ()) - wanted.keys():
        (folder / header).unlink(missing_ok=True)
    replace_files({folder / LIST: "\n".join(wanted).encode()} | changed)
    return assets.warnings


def _includes(root: Path, sources: Iterable[Path]) -> tuple[list[Path], set[str]]:
    """The game's own code, and what that includes beside it."""
    places = Catalog(root).places
    code, missing = [path for path in sources if path.is_file()], set()
    for path in code:
        for header in _INCLUDE.findall(path.read_text("utf-8", "replace")):
            elsewhere = (root / place for place in places if f"/{place}".endswith(f"/{header}"))
            found = next(filter(Path.is_file, [path.parent / header, *elsewhere]), None)
            if not found:
                missing.add(header)
            elif found.resolve() not in code:
                code.append(found.resolve())
    return code, missing
