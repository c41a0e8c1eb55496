"""Works out which of its assets a game can reach."""

import os
import re
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from pathlib import Path

from picogame.assets import Assets
from picogame.assets.catalog import holds_code
from picogame.files import folded
from picogame.workspace.folder import MODULE_SUFFIXES
from picogame.workspace.references import ANYTHING, References

_MODULE_NAME = re.compile(r"[\w -]+(\.\w+)*")


class UsedAssets:
    def __init__(self, assets: Assets, references: References) -> None:
        self.names: dict[str, None] = {}
        self.converted: set[str] = set()
        self.in_maps: set[str] = set()  # the texts of those that are converted
        self._assets = assets
        self._root = assets.catalog.root
        self._references = references

    def next(self) -> list[str]:
        """Those still to convert: what it imports, then by a computed name, then its maps."""
        for look_further in self._want_computed, self._want_maps:
            if self._unconverted():
                break
            look_further()
        return self._unconverted()

    def _unconverted(self) -> list[str]:
        return [name for name in self.names if name not in self.converted]

    def _want_computed(self) -> None:
        patterns = self._references.modules
        names = set(self._assets.names() if patterns else ())
        packages = {pattern.rpartition(".")[0] for pattern in patterns} - {""}
        names |= {f"{package}.{name.rpartition('.')[2]}" for package in packages for name in names}
        names |= {name.lower() for name in names}
        listed = self._references.texts if ANYTHING in patterns else set()
        for name in sorted({*listed, *filter(_exactly(patterns - {ANYTHING}), names)}):
            self._want_by_text(name)

    def _want_maps(self) -> None:
        """`view.go` imports a map that the game names, or that a door of another does."""
        if {"picogame_scene", "go"} <= self._references.words:
            given = {*self._references.texts, *self.in_maps}
            names = {text.rpartition("/")[2].rsplit(".", 1)[0] for text in given}
            names.update(filter(_exactly(self._references.names), self._assets.names()))
            for name in sorted(filter(self._assets.is_map, names), reverse=True):
                if self._assets.sources.isdisjoint(self._assets.matches(name)):  # or a world has it
                    self._want_by_text(name)

    def _want_by_text(self, name: str) -> None:
        is_new = folded(name) not in map(folded, self.names)
        if is_new and _MODULE_NAME.fullmatch(name):
            self.add_import(name.split("."))

    def add_import(self, parts: list[str]) -> bool:
        """Note the asset that an import means, if any. Its last part may be an attribute."""
        for end in range(1, len(parts) + 1):
            name, path = ".".join(parts[:end]), "/".join(parts[:end])
            stems = [self._root / folder / path for folder in ("", "lib")]
            if any(
                os.path.isfile(f"{stem}{suffix}") for stem in stems for suffix in MODULE_SUFFIXES
            ):
                return False
            if self._assets.has(name) and not any(map(holds_code, stems)):
                self.names[name] = None
                return True
            if not any(map(Path.is_dir, stems)):
                return False
        return False


def _exactly(patterns: Iterable[str]) -> Callable[[str], bool]:
    return lambda name: any(fnmatchcase(name, pattern) for pattern in patterns)
