"""Brings a board up to date with its games, and loses nothing that is on it.

A manifest on the board lists the digests of the files that were written there by deploying.
Any other file is the user's, and is moved to a backup folder before its place is taken. The
manifest is written ahead of the files, with old and new digests, so it is true at every step.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count

from picogame.files import Content, digest, folded, size
from picogame.workspace import moving
from picogame.workspace.errors import NoRoom
from picogame.workspace.folder import MODULE_SUFFIXES, module_name
from picogame.workspace.layout import Layout, folders_of
from picogame.workspace.manifest import Manifest
from picogame.workspace.programs import Arrangement, Program
from picogame.workspace.references import ANYTHING, any_of
from picogame.workspace.target import (
    ASSET_FILES,
    BACKUPS,
    CODE_FILES,
    ICON,
    MANIFEST,
    RECORD,
    SETTINGS,
    Target,
)

_CODE_FILE = any_of([CODE_FILES])
_ASSET_FILE = any_of([ASSET_FILES])


@dataclass(frozen=True)
class Step:
    """Writes `content` to `path`, moves the file to `new_path`, or with neither removes it."""

    path: str
    content: Content | None = None
    new_path: str | None = None

    def __str__(self) -> str:
        if self.content is not None:
            return f"copy    {self.path} ({size(self.content):,} bytes)"
        if not self.new_path:
            return f"remove  {self.path}"
        if self.new_path.startswith(BACKUPS):
            return f"back up {self.path} as {self.new_path}"
        return f"move    {self.path} to {self.new_path}"

    def apply(self, target: Target) -> None:
        if self.content is not None:
            target.write(self.path, self.content)
        elif self.new_path:
            target.move(self.path, self.new_path)
        else:
            target.remove(self.path)


class Plan:
    """The steps that put the programs on `target`, in their order. Making it changes nothing."""

    def __init__(self, arrangement: Arrangement, target: Target) -> None:
        programs, manifest = arrangement.programs, arrangement.manifest
        files = {each.folder + p: content for each in programs for p, content in each.files.items()}
        target.check_names(files)
        self.kept: list[str] = []  # the board's own versions of these stay
        self._target = target
        self._old = old = Manifest.read(target.manifest)
        tops = {path.partition("/")[0] for path in [*files, *manifest.files]}
        modules = {module_name(path).partition(".")[0] for path in files}
        imported = programs[-1].bundle.imported
        self._survey = target.survey(
            {"lib", *tops, *modules, *imported, *moving.folders(arrangement)}
        )
        self._sizes = dict(self._survey.sizes)
        self._check_space(sum(map(size, files.values())) - sum(self._sizes.values()), files)

        self._spelling = {folded(path): path for path in self._sizes}
        self._claims = {
            self._on_board(path): digests
            for path, digests in manifest.files.items()
            if self._on_board(path) in self._sizes
        }
        self._digests = target.digests(
            [*self._claims, *(p for p in self._alike(files) if p not in self._claims)]
        )
        self._backups = next(
            f"{BACKUPS}/{n}" for n in count(1) if str(n) not in self._survey.backups
        )
        self._clearing: list[Step] = []
        self._rearrange(arrangement, files)
        self.staying = set(self._sizes)
        wanted: dict[str, Content] = {}
        writing: list[Step] = []
        for program in programs:
            its = self._lay_out(program)
            wanted |= its
            writing += [
                Step(path, new) for path, new in its.items() if self._admit(path, new, program)
            ]
        # The files that are used in place go first, while there is room for each in one piece.
        writing.sort(
            key=lambda step: (not _CODE_FILE.match(step.path), not _ASSET_FILE.match(step.path))
        )
        # A game that is still running executes its code file where it lies.
        outdated = [
            Step(path)
            for path in self._claims
            if _CODE_FILE.match(path) and path not in wanted and self._is_ours(path)
        ]
        self.steps = [*self._clearing, *writing, *outdated]
        choices = [(each.engine, each.board, each.games) for each in (manifest, old)]
        if self.steps or choices[0] != choices[1]:
            record = Step(MANIFEST, bytes(replace(manifest, files=self._claims)))
            self.steps.insert(len(self._clearing), record)
        self._check_space(self._space_needed(), files)

    def _rearrange(self, arrangement: Arrangement, files: dict[str, Content]) -> None:
        """Follow the games into their folders or out of them, and clear up behind them."""
        before = set(self._sizes)
        users = {path for path in before if not path.endswith("/") and not self._is_ours(path)}
        moves = dict(moving.moves(arrangement, self._old, users))
        self._moved = set(moves.values())
        for path, new_path in moves.items():
            if self._on_board(new_path) in self._sizes:
                self._drop(self._on_board(new_path))
            self._clearing.append(Step(path, new_path=new_path))
            self._claims.pop(path, None)
            self._digests.pop(new_path, None)
            self._sizes[new_path] = self._sizes.pop(path)
            self._sizes |= dict.fromkeys(folders_of([new_path]), 0)
        is_outdated, places = moving.outdated(arrangement, self._old), set(map(folded, files))
        for path in [p for p in self._claims if is_outdated(p) and folded(p) not in places]:
            if self._is_ours(path) or path.endswith(MODULE_SUFFIXES):
                self._drop(path)
        in_use = folders_of([*files, *(path for path in self._sizes if not path.endswith("/"))])
        for folder in sorted(folders_of(before - set(self._sizes)) - in_use, reverse=True):
            if not any(path != folder and path.startswith(folder) for path in self._sizes):
                self._clearing.append(Step(folder))
                self._sizes.pop(folder, None)
        self._spelling = {folded(path): path for path in self._sizes}

    def _drop(self, path: str) -> None:
        self._clearing.append(self._clear(path, is_spare=True))
        del self._sizes[path]

    def _lay_out(self, program: Program) -> dict[str, Content]:
        """Clear its way, and return its files by their paths on the board."""
        home = self._on_board(program.folder)

        def within(paths: Iterable[str]) -> set[str]:
            return {path.removeprefix(home) for path in paths if path.startswith(home)} - {""}

        layout = Layout(
            program.files,
            program.bundle,
            within(self._sizes),
            within(self._claims),
            lambda place: self._is_ours(home + place),
        )
        self._clearing += [self._clear(home + p, layout.is_spare(p)) for p in layout.in_the_way]
        self._clearing += [Step(home + folder) for folder in layout.emptied]
        self.staying -= {home + place for place in layout.in_the_way}
        files = {home + place: content for place, content in layout.files.items()}
        if self._survey.ignores_case:
            return {self._on_board(path): content for path, content in files.items()}
        return files

    def _on_board(self, path: str) -> str:
        """A drive keeps the case that a name was first given, and finds it by any."""
        return path if path in self._sizes else self._spelling.get(folded(path), path)

    def _alike(self, files: dict[str, Content]) -> list[str]:
        """The files on the board that may be right already."""
        places = {self._on_board(path): content for path, content in files.items()}
        return [path for path, content in places.items() if self._sizes.get(path) == size(content)]

    def _is_ours(self, path: str) -> bool:
        return path in self._claims and self._digests[path] in self._claims[path]

    def _clear(self, path: str, is_spare: bool = False) -> Step:
        backup = None if is_spare and self._is_ours(path) else f"{self._backups}/{path}"
        self._claims.pop(path, None)
        return Step(path, new_path=backup)

    def _admit(self, path: str, content: Content, program: Program) -> bool:
        """Whether to write the file. If so, its place is cleared and claimed."""
        old, digests = self._on_board(path), [digest(content)]
        if old in self.staying:
            if old == path and self._digests.get(old) == digests[0]:
                return False
            if old == path and self._is_ours(old):
                digests.append(self._digests[old])
            elif (
                self._sizes[old]
                and not self._is_ours(old)
                and self._is_the_boards(path, digests[0], program)
            ):
                self.kept.append(path)
                return False
            else:
                self._clearing.append(self._clear(old))
        self._claims[path] = digests
        return True

    def _is_the_boards(self, path: str, new_digest: str, program: Program) -> bool:
        """Its settings hold wiring and passwords, and what this game wrote is the player's."""
        is_its_own = program.was_alone or program.folder or path in self._moved
        if self._old.game and not is_its_own and new_digest not in self._claims.get(path, ()):
            return folded(path) == SETTINGS
        # A write to an unknown name does not claim the files of a board that is new to us.
        written = program.bundle.references.written - (set() if self._old.files else {ANYTHING})
        place = path[len(program.folder) :]
        if path.endswith(MODULE_SUFFIXES) or _CODE_FILE.match(path):
            return place in written
        is_card = bool(program.folder) and place in (ICON, RECORD)
        return folded(path) == SETTINGS or bool(any_of(written).match(place) and not is_card)

    def _check_space(self, needed: int, files: dict[str, Content]) -> None:
        if needed > self._survey.free:
            largest = max(files, key=lambda path: size(files[path]))
            raise NoRoom(
                f"the game needs {needed:,} bytes on {self._target}, which has "
                f"{self._survey.free:,} free: remove some files there, or make the game smaller "
                f"({largest} has {size(files[largest]):,} bytes)"
            )

    def _space_needed(self) -> int:
        """The most that is in use at once: a file is written before its old version is freed."""
        block = self._survey.block_size
        sizes = {path: n for path, n in self._survey.sizes.items() if not path.endswith("/")}
        places = (step.new_path or step.path for step in self.steps)
        used = peak = len(folders_of(places) - set(self._survey.sizes))
        for step in self.steps:
            used += -(-size(step.content or b"") // block)
            peak = max(peak, used)
            old_size = sizes.pop(step.path, 0)
            used -= 0 if step.new_path else -(-old_size // block)
        return peak * block
