"""Finds a game's modules as a board does, without putting its folder on CPython's path.

One with the name of a module of this computer is kept in `sys.modules` under an alias, so that
each side gets its own.
"""

import builtins
import functools
import sys
from collections.abc import Callable, Collection, Iterator, Mapping, MutableMapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, Protocol

from picogame.assets.catalog import holds_code
from picogame.sim.assets import BoardAssets
from picogame.sim.drive import Drive

_ALIAS = "game:"


class Host(Protocol):
    """What importing needs of the Runtime."""

    assets: BoardAssets | None
    builtins: dict[str, Any]
    drive: Drive | None
    note: Callable[[str], None]

    def adapted(self, code: CodeType, source: str | bytes, mode: str) -> CodeType: ...


class Loader(SourceFileLoader):
    def __init__(self, name: str, path: Path, runtime: Host) -> None:
        super().__init__(name, str(path))
        self._runtime = runtime

    def get_code(self, fullname: str) -> CodeType:
        code = super().get_code(fullname)
        assert code
        return self._runtime.adapted(code, self.get_data(self.path), "exec")

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self._runtime.builtins
        if not hasattr(module, "__path__"):  # a package finds its members by its name
            module.__name__ = self.name.removeprefix(_ALIAS)
        exec(self.get_code(self.name), vars(module))


class AssetLoader(Loader):
    """Its module has no file: `path` is where that would be on the board."""

    def get_data(self, path: str) -> bytes:
        assert self._runtime.assets
        return self._runtime.assets.source(self.name.removeprefix(_ALIAS))

    def get_code(self, fullname: str) -> CodeType:
        source = self.get_data(self.path)
        return self._runtime.adapted(self.source_to_code(source, self.path), source, "exec")


class Importer:
    """`firmware` names the modules that no file replaces. `system` builds the board's variants."""

    def __init__(
        self,
        runtime: Host,
        libraries: Path,
        firmware: Collection[str],
        system: Mapping[str, Callable[[], ModuleType]],
    ) -> None:
        self.path = ["", "/", "/lib"]  # the game's sys.path
        self.modules = _Modules(self)  # and its sys.modules
        self._runtime = runtime
        self._libraries = libraries
        self._firmware = firmware
        self._system = {name: functools.cache(build) for name, build in system.items()}
        self._keys: dict[str, str] = {}
        self._packages: set[str] = set()

    def key(self, name: str) -> str:
        """The name in `sys.modules` of what board code has imported by this one."""
        top, dot, rest = name.partition(".")
        return self._keys.get(top, top) + dot + rest

    def __call__(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Any = (),
        level: int = 0,
    ) -> ModuleType:
        """The board's `__import__`."""
        from_c = fromlist == [] and globals is locals  # as PyImport_Import() calls
        if level or from_c:
            return builtins.__import__(name, globals, locals, fromlist, level)
        top, _, rest = name.partition(".")
        if self._keys.get(top) not in sys.modules:
            self._keys[top] = self._choose_key(top)
        if top in self._system and self._keys[top] == top:
            if not rest:
                return self._system[top]()
            builtins.__import__(name)
            module = self._system[top]()
            return functools.reduce(getattr, rest.split("."), module) if fromlist else module
        return builtins.__import__(self.key(name), globals, locals, fromlist)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        """As a finder in `sys.meta_path`, so that a test can import the game's modules too."""
        package, _, last = name.rpartition(".")
        if package:
            ours = package in self._packages
            found = self._find(last, [*map(Path, path or ())]) if ours else None
            found = self._or_asset(name.removeprefix(_ALIAS), found) if ours else None
        else:
            found = self._find_top(name.removeprefix(_ALIAS))
            if found and self._host_has(name):
                return None
        if not found:
            return None
        if not found.exists():
            return spec_from_file_location(
                name, found, loader=AssetLoader(name, found, self._runtime)
            )
        folder = found.parent if found.name == "__init__.py" else found
        spec: ModuleSpec | None = ModuleSpec(name, None)
        if found.is_file():
            spec = spec_from_file_location(name, found, loader=Loader(name, found, self._runtime))
        if spec and folder.is_dir():
            spec.submodule_search_locations = [str(folder)]
            self._packages.add(name)
        return spec

    def _choose_key(self, name: str) -> str:
        return _ALIAS + name if self._find_top(name) and self._host_has(name) else name

    def _find_top(self, name: str) -> Path | None:
        drive = self._runtime.drive
        folders = [*dict.fromkeys(map(drive.locate, self.path))] if drive else []
        if name not in self._firmware:
            return self._or_asset(name, self._find(name, [*folders, self._libraries]))
        for folder in folders:
            if (folder / f"{name}.py").is_file():
                self._runtime.note(f"{name}.py is not imported: the board has its own `{name}`")
        return None

    def _or_asset(self, name: str, found: Path | None) -> Path | None:
        """Code comes first, then a source file, then a folder without code."""
        assets, drive = self._runtime.assets, self._runtime.drive
        if assets and drive and not (found and holds_code(found)) and assets.has(name):
            return drive.root / f"{name.replace('.', '/')}.py"
        return found

    def _find(self, name: str, folders: Sequence[Path]) -> Path | None:
        """Unlike in CPython, a folder without __init__.py ends the search."""
        for folder in folders:
            candidates = folder / name / "__init__.py", folder / f"{name}.py", folder / name
            for candidate in candidates:
                if self._runtime.drive:
                    self._runtime.drive.watch.add(candidate)
                if candidate.is_file() if candidate.suffix else candidate.is_dir():
                    return candidate
        return None

    def _host_has(self, name: str) -> bool:
        if name in sys.modules:
            return not self.owns(name)
        return name in sys.stdlib_module_names or PathFinder.find_spec(name) is not None

    def owns(self, key: str) -> bool:
        """Whether this entry of `sys.modules` was found here."""
        loader = getattr(getattr(sys.modules.get(key), "__spec__", None), "loader", None)
        return key in self._packages or isinstance(loader, Loader)


class _Modules(MutableMapping[str, ModuleType]):
    def __init__(self, importer: Importer) -> None:
        self._key = importer.key

    def __getitem__(self, name: str) -> ModuleType:
        return sys.modules[self._key(name)]

    def __setitem__(self, name: str, module: ModuleType) -> None:
        sys.modules[self._key(name)] = module

    def __delitem__(self, name: str) -> None:
        del sys.modules[self._key(name)]

    def __iter__(self) -> Iterator[str]:
        names = {key: key.removeprefix(_ALIAS) for key in sys.modules.copy()}
        return (name for key, name in names.items() if self._key(name) == key)

    def __len__(self) -> int:
        return sum(1 for _ in self)
