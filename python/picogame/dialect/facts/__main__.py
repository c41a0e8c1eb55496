"""Writes an interpreter's facts from what ask.py printed on a board, and from wheels of stubs.

The stubs are no dependency: CircuitPython's would hide this package's own from type checkers.
"""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

import click

from picogame import boards

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


class _Build(NamedTuple):
    id: str
    modules: list[str]
    frozen: list[str]
    pins: list[str]


def _words(names: Iterable[str]) -> str:
    return " ".join(sorted({name for name in names if not name.startswith("picogame")}))


def _listed(heading: str, text: str) -> list[str]:
    return re.findall(r"(?:^|, )(\w+)", "".join(re.findall(f"{heading}: (.*)", text)))


def _circuitpython_builds(wheel: ZipFile) -> Iterator[_Build]:
    for path in wheel.namelist():
        if found := re.fullmatch(r"board_definitions/(.+)/__init__\.pyi", path):
            text = wheel.read(path).decode()
            modules, frozen = _listed("Included modules", text), _listed("Frozen libraries", text)
            pins = re.findall(r"(?m)^(?:def )?(\w+)(?:: |\()", text)
            yield _Build(found[1], modules, frozen, pins)


def _micropython_builds(wheel: ZipFile) -> Iterator[_Build]:
    modules = re.findall(r"(?m)^(_?[a-z]\w*)(?:\.pyi|/)", "\n".join(wheel.namelist()))
    yield _Build("", modules, [], [])


@click.command()
@click.argument("interpreter", type=click.Choice(["circuitpython", "micropython"]))
@click.argument("console", type=_FILE)
@click.argument("wheels", type=_FILE, nargs=-1, required=True)
def main(interpreter: str, console: Path, wheels: tuple[Path, ...]) -> None:
    """CONSOLE holds the output of ask.py."""
    said = console.read_text("utf-8")
    listed = said.partition("<modules>")[2].partition("Plus any")[0].split()
    asked = {re.split("[./]", name)[0] for name in listed}
    members = {
        name: _words(word for word in words.split() if not word.startswith("__"))
        for name, words in re.findall(r"<members> (\S+)(.*)", said)
    }
    read = _circuitpython_builds if interpreter == "circuitpython" else _micropython_builds
    builds = [build for wheel in wheels for build in read(ZipFile(wheel))]
    ids = {found.id for name in boards.NAMES if (found := getattr(boards.find(name), interpreter))}
    ours = {name: {"modules": "", "board": ""} for name in sorted(ids)}
    for name, modules, frozen, pins in builds:
        if name in ours:
            ours[name] = {"modules": _words({*modules, *frozen} - asked), "board": _words(pins)}
    if interpreter == "circuitpython":
        ours = {name: facts for name, facts in ours.items() if facts["board"]}
    facts = {
        "sources": [wheel.name for wheel in wheels],
        "modules": _words(asked),
        "elsewhere": _words({name for build in builds for name in build.modules} - asked),
        "builds": ours,
        "members": members,
    }
    Path(__file__).with_name(f"{interpreter}.json").write_text(json.dumps(facts, indent=1) + "\n")


if __name__ == "__main__":
    main()
