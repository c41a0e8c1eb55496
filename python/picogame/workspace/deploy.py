"""Brings a board up to date with a game, and loses nothing that is on it.

A manifest on the board lists the digests of the files that were written there by deploying.
Any other file is the user's, and is moved to a backup folder before its place is taken. The
manifest is written ahead of the files, with old and new digests, so it is true at every step.
"""

from dataclasses import dataclass, replace
from itertools import count

from picogame.files import Content, digest, folded, size
from picogame.workspace.bundle import Bundle
from picogame.workspace.errors import NoRoom
from picogame.workspace.folder import MODULE_SUFFIXES, module_name
from picogame.workspace.layout import Layout, folders_of
from picogame.workspace.manifest import Manifest
from picogame.workspace.references import ANYTHING, any_of
from picogame.workspace.target import BACKUPS, CODE_FILES, MANIFEST, SETTINGS, Target

_CODE_FILE = any_of([CODE_FILES])


@dataclass(frozen=True)
class Step:
    """Writes `content` to `path`, moves the file to `backup`, or with neither removes it."""

    path: str
    content: Content | None = None
    backup: str | None = None

    def __str__(self) -> str:
        if self.content is not None:
            return f"copy    {self.path} ({size(self.content):,} bytes)"
        return f"back up {self.path} as {self.backup}" if self.backup else f"remove  {self.path}"

    def apply(self, target: Target) -> None:
        if self.content is not None:
            target.write(self.path, self.content)
        elif self.backup:
            target.move(self.path, self.backup)
        else:
            target.remove(self.path)


class Plan:
    """The steps that put `files` on `target`, in their order. Making it changes nothing."""

    def __init__(
        self, files: dict[str, Content], bundle: Bundle, manifest: Manifest, target: Target
    ) -> None:
        target.check_names(files)
        self.kept: list[str] = []  # the board's own versions of these stay
        self._target = target
        marks = bundle.marks()
        self._is_other_game = bool(manifest.game) and set(marks).isdisjoint(manifest.game)
        # A write to an unknown name does not claim the files of a board that is new to us.
        self._written = bundle.references.written - (set() if manifest.files else {ANYTHING})
        tops = {path.partition("/")[0] for path in [*files, *manifest.files]}
        modules = {module_name(path).partition(".")[0] for path in files}
        self._survey = target.survey({"lib", *tops, *modules, *bundle.imported})
        self._sizes = self._survey.sizes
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
        layout = Layout(files, bundle, self._sizes, self._claims, self._is_ours)
        self._clearing = [self._clear(path, layout.is_spare(path)) for path in layout.in_the_way]
        self._clearing += map(Step, layout.emptied)
        self.staying = self._sizes.keys() - layout.in_the_way
        places = map(self._on_board, layout.files) if self._survey.ignores_case else layout.files
        wanted = dict(zip(places, layout.files.values(), strict=True))
        writing = [Step(path, new) for path, new in wanted.items() if self._admit(path, new)]
        # A game that is still running executes its code file where it lies.
        outdated = [
            Step(path)
            for path in self._claims
            if _CODE_FILE.match(path) and path not in wanted and self._is_ours(path)
        ]
        self.steps = [*self._clearing, *writing, *outdated]
        stored = Manifest.read(target.manifest)
        if self.steps or (manifest.engine, manifest.board) != (stored.engine, stored.board):
            record = Step(MANIFEST, bytes(replace(manifest, files=self._claims, game=marks)))
            self.steps.insert(len(self._clearing), record)
        self._check_space(self._space_needed(), files)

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
        return Step(path, backup=backup)

    def _admit(self, path: str, content: Content) -> bool:
        """Whether to write the file. If so, its place is cleared and claimed."""
        old, digests = self._on_board(path), [digest(content)]
        if old in self.staying:
            if old == path and self._digests.get(old) == digests[0]:
                return False
            if old == path and self._is_ours(old):
                digests.append(self._digests[old])
            elif (
                self._sizes[old] and not self._is_ours(old) and self._is_the_boards(path, *digests)
            ):
                self.kept.append(path)
                return False
            else:
                self._clearing.append(self._clear(old))
        self._claims[path] = digests
        return True

    def _is_the_boards(self, path: str, new_digest: str) -> bool:
        """Its settings hold wiring and passwords, and what this game wrote is the player's."""
        if self._is_other_game and new_digest not in self._claims.get(path, ()):
            return folded(path) == SETTINGS
        if path.endswith(MODULE_SUFFIXES) or _CODE_FILE.match(path):
            return path in self._written
        return folded(path) == SETTINGS or bool(any_of(self._written).match(path))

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
        sizes = {path: n for path, n in self._sizes.items() if not path.endswith("/")}
        places = (step.backup or step.path for step in self.steps)
        used = peak = len(folders_of(places) - set(self._sizes))
        for step in self.steps:
            used += -(-size(step.content or b"") // block)
            peak = max(peak, used)
            old_size = sizes.pop(step.path, 0)
            used -= 0 if step.backup else -(-old_size // block)
        return peak * block
