"""Works out which files a game needs on a board."""

import ast
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from picogame.sim.game import find_program
from picogame.workspace import shrink
from picogame.workspace.additions import additions_used
from picogame.workspace.errors import ProjectError

SETTINGS = "settings.toml"
_BOOT = "boot.py"
_MODULE_SUFFIXES = (".py", ".mpy")

# Left on the desktop unless the game's code names them.
# fmt: off
_SOURCE_SUFFIXES = {
    ".ase", ".aseprite", ".bmp", ".c", ".gif", ".h", ".ini", ".jpeg", ".jpg", ".lock", ".md",
    ".png", ".psd", ".pyc", ".tiled-project", ".tiled-session", ".tmj", ".tmx", ".toml", ".tsj",
    ".tsx", ".tx", ".uf2", ".xcf", ".zip",
}
# fmt: on
_DESKTOP_FOLDERS = {"__pycache__", "node_modules", "test", "tests"}


@dataclass(frozen=True)
class _Module:
    path: Path
    tree: ast.AST
    is_library: bool


class Bundle:
    """A game's program, the modules that it imports, and its data, by their places on a board."""

    def __init__(self, game: Path, libraries: Path, drive: Path | None = None) -> None:
        self._program = find_program(game)
        self._folder = self._program.parent
        self._libraries = libraries
        self._modules: dict[str, _Module] = {}
        self._data: dict[str, Path] = {}
        self.unknown_libraries: set[str] = set()
        if drive and drive.samefile(self._folder):
            raise ProjectError(
                f"{game} is already on {drive}: keep the game in a folder of its own"
            )
        own_files = list(_own_files(self._folder, drive)) if game.is_dir() else []
        self._add_module(self._program, self._folder)
        if self._folder / _BOOT in own_files:
            self._add_module(self._folder / _BOOT, self._folder)
        if any(isinstance(node, ast.Name) and node.id == "__import__" for node in self._nodes()):
            for path in own_files:  # any of them may be the one imported
                if path.suffix in _MODULE_SUFFIXES:
                    self._add_module(path, self._folder)
        self._add_data(own_files)

    def files(self, entry: str, interpreter: str, mpy_cross: str | None) -> dict[str, bytes]:
        """The contents of each file. The program is named `entry`, and is last."""
        files = {place: path.read_bytes() for place, path in sorted(self._data.items())}
        for place, module in sorted(self._modules.items()):
            if module.path == self._program:
                continue
            if place == entry:
                raise ProjectError(f"{self._program} imports {entry}, the name it gets on a board")
            if mpy_cross and place != _BOOT:
                bytecode = shrink.compiled(module.path, mpy_cross, interpreter)
                files[place.removesuffix(".py") + ".mpy"] = bytecode
            elif module.is_library:
                files[place] = shrink.stripped(module.tree)
            else:
                files[place] = _source(module.path)
        return files | {entry: _source(self._program)}

    def additions(self) -> dict[str, str]:
        """What the game uses that the original firmware lacks, each with a module that uses it."""
        return {
            name: place
            for place, module in self._modules.items()
            if not module.is_library
            for name in additions_used(module.tree)
        }

    def _nodes(self) -> list[ast.AST]:
        own = (module for module in self._modules.values() if not module.is_library)
        return [node for module in own for node in ast.walk(module.tree)]

    def _place(self, path: Path, root: Path) -> str:
        return ("lib/" if root == self._libraries else "") + path.relative_to(root).as_posix()

    def _add_data(self, own_files: list[Path]) -> None:
        values = (node.value for node in self._nodes() if isinstance(node, ast.Constant))
        texts = {value.lstrip("/") for value in values if isinstance(value, str)}
        named = {
            text
            for text in texts | {SETTINGS}
            if ".." not in PurePosixPath(text).parts and os.path.isfile(self._folder / text)
        }
        # The rest may be parts of names that the game puts together, such as "title%d.bmp".
        wanted = {"." + text.rpartition(".")[2].lower() for text in texts - named if "." in text}
        left_behind = _SOURCE_SUFFIXES - wanted
        data = [path for path in own_files if path.suffix.lower() not in left_behind]
        for path in data + [self._folder / text for text in named]:
            if path.suffix not in _MODULE_SUFFIXES:
                self._data[self._place(path, self._folder)] = path

    def _add_module(self, path: Path, root: Path) -> None:
        place = self._place(path, root)
        if path.suffix == ".mpy":
            self._data[place] = path
        elif place not in self._modules:
            tree = shrink.parse(path)
            self._modules[place] = _Module(path, tree, root == self._libraries)
            for level, parts in _imports(tree):
                self._add_import(path, level, parts)

    def _add_import(self, importer: Path, level: int, parts: list[str]) -> None:
        folders = [self._folder, self._folder / "lib", self._libraries]
        if level:
            package = importer.parents[:level][-1]
            folders = [package] if package.is_relative_to(self._folder) else []
        for folder in folders:
            if found := list(_module_files(folder, parts)):
                for path in found:
                    self._add_module(path, folder if folder == self._libraries else self._folder)
                return
        if parts[0].startswith("picogame_"):
            self.unknown_libraries.add(parts[0])


def _source(path: Path) -> bytes:
    return path.read_bytes().removeprefix(b"\xef\xbb\xbf")  # a board cannot parse the mark


def _own_files(folder: Path, drive: Path | None) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "test_", "conftest.")):
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink() and path.name not in _DESKTOP_FOLDERS:
            is_drive = drive is not None and drive.samefile(path)
            if not is_drive and not (path / "pyvenv.cfg").exists():
                yield from _own_files(path, drive)


def _imports(tree: ast.AST) -> Iterator[tuple[int, list[str]]]:
    """The level and the parts of each name that may be a module."""
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                yield from ((0, alias.name.split(".")) for alias in names)
            case ast.ImportFrom(module, names, level):
                package = module.split(".") if module else []
                yield from ((level, [*package, alias.name]) for alias in names)
            case ast.Call(ast.Name("__import__"), [ast.Constant(str(name)), *_]):
                yield 0, name.split(".")


def _module_files(folder: Path, parts: list[str]) -> Iterator[Path]:
    """The files that importing a dotted name from `folder` runs."""
    for part in parts:
        if not part.isidentifier():
            return
        names = (f"{part}/__init__.py", f"{part}/__init__.mpy", f"{part}.py", f"{part}.mpy")
        yield from [folder / name for name in names if (folder / name).is_file()][:1]
        folder /= part
