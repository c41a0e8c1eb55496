"""What a page needs of a game in Python: the files that a board would get, and no others."""

import json
import re
import sys
import zipfile
from pathlib import Path

from picogame.assets.catalog import is_reserved
from picogame.assets.target import python_target
from picogame.files import bundled, digest, find_program, read
from picogame.sim import CIRCUITPYTHON, boards
from picogame.sim.game import read_settings
from picogame.sim.memory import Install, code, modules
from picogame.web import runtime
from picogame.workspace.bundle import Bundle
from picogame.workspace.errors import ProjectError
from picogame.workspace.target import SETTINGS

_ANSWERS = "picogame/web/answers"
_MOST_NAMED = 8


class PythonGame:
    """`board` is a name, or a board's file."""

    def __init__(self, game: Path, board: str) -> None:
        self.program = find_program(game)
        settings = read_settings(self.program.parent)
        self._board = boards.find(board, settings)
        self._install = Install().on(self._board)
        bundle = Bundle(game)
        bundle.convert(python_target(self._install.interpreter, self._install.engine))
        self.files = {place: read(content) for place, content in bundle.data.items()}
        self.files |= {place: each.text.encode() for place, each in bundle.own_modules.items()}
        self.warnings = list(bundle.assets.warnings)
        if left_out := bundle.left_out():
            names = ", ".join(left_out[:_MOST_NAMED]) + " and more" * (len(left_out) > _MOST_NAMED)
            self.warnings.append(f"left out, as unused or private: {names}")
        known = {*sys.stdlib_module_names, *CIRCUITPYTHON}
        if unknown := sorted(name for name in bundle.needs - known if not is_reserved(name)):
            raise ProjectError(f"the game imports {', '.join(unknown)}, which a page does not have")
        if SETTINGS in self.files:
            self.files[SETTINGS] = self._public(settings, bundle.references.texts)
        self.board = self._board.name
        if Path(self.board).is_absolute():
            path, self.board = Path(self.board), f".board/{Path(self.board).stem}.toml"
            self.files[self.board] = path.read_bytes()

    def archive(self) -> bytes:
        """The simulator, the libraries that the game may load, and the answers for recall.py."""
        trimmed, install = modules.as_deployed(self.program, self._board.entry, self._install)
        whole = _libraries_named_in([*self.files.values(), " ".join(trimmed).encode()])
        sources = {*trimmed.values(), *map(Path.read_bytes, whole)}
        sources.update(data for place, data in self.files.items() if place.endswith(".py"))
        compiled = {digest(source)[:16]: code.compile_module(source) for source in sources}
        texts = {name: source.decode() for name, source in trimmed.items()}
        deployed = json.dumps({"libraries": texts, "image": install.image}).encode()
        files = {f"{_ANSWERS}/{name}.mpy": mpy for name, mpy in compiled.items() if mpy}
        files[f"{_ANSWERS}/deployed.json"] = deployed
        return runtime.archive(files, whole, zipfile.ZIP_STORED)  # it packs better as a whole

    def _public(self, settings: dict[str, object], texts: set[str]) -> bytes:
        """A board's file also holds such things as the password of a network."""
        lines = []
        for key, value in settings.items():
            is_used = key.startswith("PICOGAME_") or key in texts
            if is_used and not key.startswith("CIRCUITPY_"):
                name, text = (json.dumps(x, ensure_ascii=False, default=str) for x in (key, value))
                lines.append(f"{name} = {text}\n")
                if not key.startswith("PICOGAME_"):
                    self.warnings.append(f"anyone can read {key} of {SETTINGS} in the page")
        return "".join(lines).encode()


def _libraries_named_in(texts: list[bytes]) -> list[Path]:
    """And those that they name in turn."""
    unseen = {path.stem.encode(): path for path in bundled("lib").glob("*.py")}
    found = []
    for text in texts:
        for name in unseen.keys() & set(re.findall(rb"picogame\w+", text)):
            found.append(unseen.pop(name))
            texts.append(found[-1].read_bytes())
    return found
