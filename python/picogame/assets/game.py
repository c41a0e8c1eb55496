"""One game's assets, converted for one board when they are asked for."""

import difflib
import os
import posixpath
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice
from keyword import iskeyword
from pathlib import Path, PurePosixPath

from picogame.assets import editor, settings
from picogame.assets.cache import Cache, contents
from picogame.assets.catalog import AssetError, Catalog, full_name, identifier, is_reserved
from picogame.assets.kinds import kind_of
from picogame.assets.program import Program
from picogame.assets.request import Form, Made, Request
from picogame.assets.settings import IN_RAM, SOURCE, Table
from picogame.assets.target import Target
from picogame.files import digest, folded


class Assets:
    """`starts` are the game's first files of code. `note` is told of each file that matters."""

    def __init__(
        self, root: Path, starts: Iterable[Path], note: Callable[[Path], None] = lambda path: None
    ) -> None:
        self.catalog = Catalog(root)
        self.sources: set[str] = set()  # the places of all that was converted, or read for that
        self.warnings: dict[str, None] = {}
        self.run: Callable[[Callable[[], Made]], Made] = lambda convert: convert()
        self._root = root
        self._note = note
        self._program = Program(self.catalog, starts, note)
        self._cache = Cache()

    def has(self, name: str) -> bool:
        """Whether importing this name means an asset, unless the game has code of that name."""
        return not is_reserved(name) and bool(self.matches(name))

    def matches(self, name: str) -> list[str]:
        """The sources that a name could mean."""
        try:
            declared = self._declared(name)
        except AssetError as error:  # the name may have nothing to do with assets
            self.warnings[str(error)] = declared = None
        return [declared] if declared else self.catalog.matches(name)

    def names(self) -> list[str]:
        """The shortest by which each source can be imported, and those from assets.toml."""
        names = {name for name, table in self._tables.items() if SOURCE in table}
        for place in {place for places in self.catalog.by_name.values() for place in places}:
            names.update(islice(self._names_of(place), 1))
        return sorted(names)

    def aliases(self, name: str) -> list[str]:
        """The usual ways to import the same asset."""
        return [name] if self._declared(name) else [*self._names_of(self.source_of(name))]

    def _names_of(self, place: str) -> Iterator[str]:
        path = PurePosixPath(place)
        stem, folders = identifier(path.stem), path.parent.parts
        short = stem, stem.lower(), identifier(path.name).lower()
        longer = full_name(place), ".".join([*folders, stem]), path.stem
        for name in dict.fromkeys([*short, *longer]):
            is_free = not (
                is_reserved(name) or iskeyword(name) or (self._root / f"{name}.py").exists()
            )
            if is_free and self.matches(name) == [place]:
                yield name

    def is_map(self, name: str) -> bool:
        kinds = (kind_of(self._root / place) for place in self.matches(name))
        return any(kind and kind.is_map for kind in kinds)

    def source_of(self, name: str) -> str:
        place = self._declared(name) or self.catalog.find(name)
        if not place:
            raise AssetError(f"no file in the game's folder is called {name}")
        return place

    def hidden(self, name: str) -> str | None:
        """Advice for one who meant a file, and got a module of the same name."""
        found = self.catalog.matches(name)
        return (
            f"{name} is a module: for {found[0]}, import {full_name(found[0])}" if found else None
        )

    def missing(self, name: str) -> str:
        """Advice for one whose import found neither a module nor a file."""
        near = difflib.get_close_matches(name, self.names(), 1, 0.75)
        if self.has(with_suffix := identifier(name)):  # as for `import hero.png`
            near = [with_suffix]
        if near:
            return f"Did you mean: import {near[0]}"
        return f"No picture or other file in the game's folder is called {name}"

    def module(self, name: str, target: Target) -> Made:
        if target.small_formats and self._program.reads_pixels:
            target = target._replace(small_formats=False)
        return self._named(name, "module", target)

    def header(self, name: str, target: Target) -> Made:
        return self._named(name, "header", target)

    def sound(self, place: str, target: Target) -> bytes | None:
        """What a program that opens this WAV file gets, unless it gets the file as it is."""
        if not place.lower().endswith(".wav") or not (source := self._sound_source(place)):
            return None
        options = self._options(source)
        is_there = source.lower().endswith(".wav")
        if is_there and not (options or self._program.plays_by_library):
            return None
        target = Target(target.language, sample_rate=target.sample_rate)
        try:
            made = self._made(Request(source, "", options, "file", target))
        except AssetError:
            if options or not is_there:
                raise
            return None  # the library says what is wrong with it
        (data,) = made.files.values()
        if is_there and digest(data) != contents(self._root / source):
            self.warnings[f"{source} is converted for the board: {made.summary}"] = None
        return data

    def pal8(self, place: str) -> bytes | None:
        """A .pal8 file that a game.json needs, unless the folder has one that is up to date."""
        wanted = editor.pictures_to_make(self.catalog, self._note).get(folded(place))
        if not wanted:
            return None
        source, options, stale = wanted
        if stale:
            self.warnings[f"{source} is newer than {stale}, and is used in its place"] = None
        request = Request(source, "", self._options(source) | options, "file", Target())
        (data,) = self._made(request).files.values()
        return data

    def sounds(self) -> Iterator[str]:
        """The place of the WAV file that each sound can be opened as."""
        kinds = ((place, kind_of(self._root / place)) for place in self.catalog.places)
        for place in (place for place, kind in kinds if kind and kind.reader == "sound"):
            stem, suffix = posixpath.splitext(place)
            yield place if suffix.lower() == ".wav" else f"{stem}.wav"

    def _sound_source(self, place: str) -> str | None:
        stem = folded(place[: -len("wav")])
        alike = (p for p in self.catalog.places if folded(p).rpartition(".")[0] + "." == stem)
        found = [p for p in alike if (kind := kind_of(self._root / p)) and kind.reader == "sound"]
        found = (
            [p for p in found if p == place]
            or [p for p in found if folded(p) == folded(place)]
            or found
        )
        if len(found) > 1:
            raise AssetError(f"{place} could be made from {' or '.join(found)}: rename one")
        return found[0] if found else None

    def _declared(self, name: str) -> str | None:
        place = self._tables.get(name, {}).get(SOURCE)
        return None if place is None else str(place).replace("\\", "/")

    @cached_property
    def _tables(self) -> dict[str, Table]:
        self._note(self._root / settings.FILE)
        return settings.read_tables(self._root)

    @cached_property
    def _options_by_place(self) -> dict[str, Table]:
        """A heading is a name that could be imported, or a file's place."""
        found: dict[str, Table] = {}
        for name, table in self._tables.items():
            if SOURCE in table:
                continue
            spelt = (p for p in self.catalog.places if folded(f"/{p}").endswith(folded(f"/{name}")))
            places = self.catalog.matches(name) or self.catalog.matches(identifier(name).lower())
            places = places or list(spelt)[:1]
            if not places:
                near = difflib.get_close_matches(name, self.catalog.by_name, 1)
                guess = f": did you mean [{near[0]}]?" if near else ""
                self.warnings[f"{settings.FILE}: no file is called {name}{guess}"] = None
            for place in places:
                if place in found:
                    raise AssetError(f"{settings.FILE} has two tables for {place}: join them")
                found[place] = table
        return found

    def _options(self, place: str) -> Table:
        return self._options_by_place.get(place, {})

    def _named(self, name: str, form: Form, target: Target) -> Made:
        place = self.source_of(name)
        options = self._tables[name] if self._declared(name) else self._options(place)
        if not isinstance(in_ram := options.get(IN_RAM), bool | None):
            raise AssetError(f"{settings.FILE}: {IN_RAM} of {place} must be true or false")
        options = {key: value for key, value in options.items() if key not in (SOURCE, IN_RAM)}
        if in_ram is not None:
            target = target._replace(
                maps_files=target.maps_files and not in_ram, copies_pixels=False
            )
        return self._made(Request(place, name, options, form, target))

    def _made(self, request: Request) -> Made:
        key = request, self._contents(request.place)
        made = self._cache.get(key)
        if not made or not self._is_current(made):
            made = self.run(lambda: self._convert(request))
            if made.inputs[request.place] == key[1] and self._is_current(made):  # or it was saved
                self._cache.put(key, made)
        self.sources |= {posixpath.normpath(place) for place in made.inputs}
        self.warnings |= {f"{request.place}: {warning}": None for warning in made.warnings}
        return made

    def _is_current(self, made: Made) -> bool:
        return all(self._contents(place) == was for place, was in made.inputs.items()) and (
            made.characters is None or made.characters == self._program.characters
        )

    def _contents(self, place: str) -> str:
        self._note(self._root / place)
        return contents(self._root / place)

    def _convert(self, request: Request) -> Made:
        from picogame.art.making import make

        inputs = {request.place: self._contents(request.place)}

        def note(path: Path) -> None:
            place = str(path).removeprefix(os.path.join(self._root, "")).replace(os.sep, "/")
            if place not in inputs:
                inputs[place] = self._contents(place)

        made = make(self._root, request, note, lambda: self._program.characters)
        return made._replace(inputs=inputs)
