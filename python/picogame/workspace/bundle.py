"""Works out which files a game needs on a board."""

import ast
import codecs
import os
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path, PurePosixPath

from picogame.assets import AssetError, Assets, Target
from picogame.files import Content, digest, find_program, folded, name_of, read
from picogame.workspace import editor_game
from picogame.workspace.errors import ProjectError
from picogame.workspace.folder import Folder, Reach, module_name
from picogame.workspace.module import Module
from picogame.workspace.references import ANYTHING, Import, References, any_of, imports, texts
from picogame.workspace.target import BOOT, ENGINE_MODULES, SETTINGS
from picogame.workspace.used_assets import UsedAssets

_APP_ROOTS = "demos", "games", "apps"  # as in picogame_launcher
_DATA_FILE = re.compile(
    r"\w.*\.(bin|csv|dat|midi?|mp3|raw|txt|wav)", re.IGNORECASE
)  # as a map names it


class Bundle:
    """A game's modules, its program among them, and its data, by their places on a board.

    With `only_named` it holds just the modules that the code names, which is quicker.
    """

    def __init__(self, game: Path, drive: Path | None = None, only_named: bool = False) -> None:
        program = find_program(game)
        if drive and drive.samefile(program.parent):
            raise ProjectError(
                f"{game} is already on {drive}: keep the game in a folder of its own"
            )
        self.game = game
        self.name = name_of(program)
        self.program = program.name
        self.modules: dict[str, Module] = {}
        self.data: dict[str, Content] = {}
        self.references = References()
        self.imported: set[str] = set()  # the first name of each import, found or not
        self.needs: set[str] = set()  # the modules that the board must have itself
        self.assets = Assets(program.parent, [program])
        self.asset_bytes: dict[str, int] = {}  # the RAM of each converted module's data
        self._used = UsedAssets(self.assets, self.references)
        self._folder = Folder(program.parent, game.is_dir(), drive)
        self._root = program.parent
        self._libraries: Mapping[str, Content] = {}
        self._certain: set[str] = set()
        self._copied: set[str] = set()  # the data, by its names in the game's folder
        self._add(self.program, is_certain=True)
        if (self._root / BOOT).is_file():
            self._add(BOOT, is_certain=True)
        self._add_computed(self._is_named)
        self.named = set(self.modules)  # the others go along in case `exec` or the like needs them
        if only_named:
            return
        if "picogame_launcher" in self.imported:
            self._open_apps()
        self._add_computed(lambda place: True)
        self._add_data()

    @property
    def own_modules(self) -> dict[str, Module]:
        return {place: module for place, module in self.modules.items() if not module.is_library}

    def convert(self, target: Target) -> None:
        """Add the assets that the game uses, in the form that suits this board."""
        try:
            while names := self._used.next():
                for name in names:
                    self._add_asset(name, target)
            if self._used.in_maps:
                self.references.texts.update(filter(_DATA_FILE.fullmatch, self._used.in_maps))
                self._add_data()
            editor_game.add_files(self.data, self.assets, self.references)
            self._convert_sounds(target)
        except AssetError as error:
            raise ProjectError(str(error)) from error

    def link(self, libraries: Mapping[str, Content], *names: str) -> None:
        """Add those of the libraries, by their places, that are imported or named."""
        self._libraries = libraries
        for name in sorted({*self.imported, *names}):
            self._follow(self.program, Import([name], 0, 0, False))
        self.needs = {name for name in self.needs if not (self.has(name) or self._find([name]))}

    def marks(self) -> list[str]:
        """Digests of its name and its modules. One of them outlasts an edit, or a move."""
        sources = (module.source for module in self.own_modules.values() if module.source.strip())
        return sorted({self.name_mark(), *map(_mark, sources)})

    def name_mark(self) -> str:
        return _mark(f"{self._root.name}/{self.program}")

    def loaded_at_start(self) -> dict[str, Module]:
        """The program and all that it is sure to import, but for the engine."""
        places = [self.program]
        for importer in places:
            sure = (found for found in imports(self.modules[importer].tree) if found.is_certain)
            new = {place for found in sure for place in self.resolve(importer, found)} - {*places}
            places += (
                p for p in sorted(new & {*self.modules}) if module_name(p) not in ENGINE_MODULES
            )
        return {place: self.modules[place] for place in places}

    def has(self, name: str) -> bool:
        """Whether an import that starts with this name finds the game's own files."""
        is_folder = any((self._root / folder / name).is_dir() for folder in ("", "lib"))
        places = self.resolve("", Import([name], 0, 0, False))
        return is_folder or any(map(self._is_own, places)) or name in self._used.names

    def resolve(self, importer: str, wanted: Import) -> list[str]:
        """The files that an import runs."""
        if wanted.level:
            package = PurePosixPath(importer).parents[: wanted.level][-1]
            return list(self._files(package, wanted.parts))
        # A game that extends sys.path finds its modules in any of its folders.
        anywhere = self.modules if ANYTHING in self.references.modules else ()
        return self._find(wanted.parts) or [
            place for place in anywhere if wanted.parts[0] in module_name(place).split(".")
        ]

    def left_out(self) -> list[str]:
        """The game's files that stay behind, and that someone might miss."""
        places = self._folder.doubtful(self.references)
        outside = (text for text in self.references.texts if text.startswith("../"))
        going = {*self.modules, *self.data, *self._copied, *self.assets.sources}
        return [place for place in places if place not in going] + sorted(outside)

    def _add_asset(self, name: str, target: Target) -> None:
        made = self.assets.module(name, target)
        self._used.converted.add(name)
        self.asset_bytes[name.replace(".", "/") + ".py"] = made.ram
        for place, data in made.files.items():
            if not place.endswith(".py"):
                self.data[place] = data
            elif place not in self.modules:
                module = self.modules[place] = Module(place, data.decode())
                self.imported.update(found.parts[0] for found in imports(module.tree))
                if self.assets.is_map(name):
                    self._used.in_maps.update(texts(module.tree))

    def _convert_sounds(self, target: Target) -> None:
        """One that is only imported does not go as a file too."""
        is_opened = Reach(self.references)
        places = set(filter(is_opened, self.assets.sounds()))
        places |= {p for p in self._copied - self.assets.sources if p.lower().endswith(".wav")}
        for place, spelt in self._spelt(places).items():
            if data := self.assets.sound(place, target):
                self.data[spelt] = data
        for place in (self.assets.sources & self._copied) - places:
            if not is_opened(place):
                self.data.pop(place, None)

    def _add_data(self) -> None:
        self._copied = self._folder.data(self.references)
        self.data |= {new: self._root / old for old, new in self._spelt(self._copied).items()}
        if SETTINGS in self.data:
            self.data[SETTINGS] = (self._root / SETTINGS).read_bytes().removeprefix(codecs.BOM_UTF8)

    def _spelt(self, places: set[str]) -> dict[str, str]:
        """Each file's path as the code has it: MicroPython tells upper case from lower."""
        references = self.references
        files = (text for text in references.texts if "." in text)
        parts = {part for path in (*references.paths, *files) for part in path.split("/")}
        exact = {*parts, *references.texts, *references.words, SETTINGS, "lib"}
        spelling = {folded(part): part for part in sorted(parts)}
        return {
            place: "/".join(
                part if part in exact else spelling.get(folded(part), part)
                for part in place.split("/")
            )
            for place in places
        }

    def is_computed(self, place: str) -> bool:
        """Whether the game puts this module's name together, or has it as a text, to import it."""
        name, references = module_name(place), self.references
        is_listed = ANYTHING in references.modules and {name, place} & references.texts
        return bool(is_listed or any_of(references.modules - {ANYTHING}).match(name))

    def _is_named(self, place: str) -> bool:
        is_imported = module_name(place).rpartition(".")[2] in self.imported
        return is_imported or self.is_computed(place)

    def _open_apps(self) -> None:
        """A launcher of the user's own opens all that is in its roots, code too."""
        for name in filter(str.isidentifier, {*_APP_ROOTS, *self.references.texts} - {"lib"}):
            if os.path.isdir(self._root / name):
                self.references.paths |= {f"{name}/{ANYTHING}", f"{name}/{ANYTHING}.py"}

    def _add_computed(self, is_wanted: Callable[[str], bool]) -> None:
        count = 0
        while count != len(self.modules):  # a module that is added may compute more names
            count = len(self.modules)
            self.references.modules |= editor_game.modules(self._root, self.references)
            for place in filter(is_wanted, self._folder.modules(self.references)):
                self._add(place, is_certain=False)

    def _add(self, place: str, is_certain: bool) -> None:
        if place.endswith(".mpy"):
            self.data[place] = self._libraries.get(place) or self._root / place
        elif place not in self.modules or (is_certain and place not in self._certain):
            module = self.modules[place] = self.modules.get(place) or self._read(place)
            if is_certain and not module.is_library:
                self._certain.add(place)
            for found in imports(module.tree):
                self._follow(place, found)
                if not module.is_library:
                    self.references.words.update(found.parts)

    def _read(self, place: str) -> Module:
        path = self._root / place
        if not self._is_own(place):
            return Module(place, read(self._libraries[place]).decode(), is_library=True)
        module = Module.read(path, place)
        self.references.add(module.tree)
        return _with_absolute_imports(module) if path.with_suffix("").is_dir() else module

    def _is_own(self, place: str) -> bool:
        return module_name(place) not in ENGINE_MODULES and os.path.isfile(f"{self._root}/{place}")

    def _follow(self, importer: str, wanted: Import) -> None:
        is_certain = wanted.is_certain and importer in self._certain
        places = self.resolve(importer, wanted)
        package = PurePosixPath(importer).parts[: -wanted.level] if wanted.level else ()
        is_the_games = not self.modules[importer].is_library and not self._libraries
        is_asset = is_the_games and self._used.add_import([*package, *wanted.parts])
        if not wanted.level:
            name = wanted.parts[0]
            self.imported.add(name)
            if is_certain and not places and not is_asset and not (self._root / name).is_dir():
                self.needs.add(name)
        for place in places:
            self._add(place, is_certain)

    def _find(self, parts: list[str]) -> list[str]:
        """The game's own modules come before the libraries, in each of the board's two folders."""
        found = (list(self._files(PurePosixPath(folder), parts)) for folder in ("", "lib"))
        return next(filter(None, found), [])

    def _files(self, folder: PurePosixPath, parts: list[str]) -> Iterator[str]:
        """The files that importing a dotted name from `folder` runs."""
        for part in parts:
            if not part or "/" in part or "\\" in part:
                return
            folder /= part
            places = [f"{folder}{end}" for end in ("/__init__.py", "/__init__.mpy", ".py", ".mpy")]
            supplied = [*filter(self._is_own, places), *(p for p in places if p in self._libraries)]
            supplied += (place for place in places if place in self.asset_bytes)
            yield from supplied[:1]


def _mark(text: str) -> str:
    return digest(text.encode(errors="replace"))[:8]


def _with_absolute_imports(module: Module) -> Module:
    """A module beside a folder of its name moves into that, where a dot means something else."""
    package = module_name(module.name).split(".")
    edits: dict[ast.expr | ast.stmt, str] = {}
    for node in ast.walk(module.tree):
        if isinstance(node, ast.ImportFrom) and 0 < node.level < len(package):
            name = ".".join([*package[: -node.level], *filter(None, [node.module])])
            names = ", ".join(map(ast.unparse, node.names))
            edits[node] = f"from {name} import " + (names if names == "*" else f"({names})")
    return module.edited(edits)
