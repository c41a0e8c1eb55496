"""Brings a board up to date with a game, and loses nothing that is on it.

A manifest on the board lists the digests of the files that were written there by deploying.
Any other file is the user's, and is moved to a backup folder before its place is taken. The
manifest is written first, with both the old and the new digests, so it is true at every step.
"""

import json
from dataclasses import dataclass
from itertools import count
from pathlib import PurePosixPath

from picogame.workspace.bundle import SETTINGS
from picogame.workspace.errors import ProjectError
from picogame.workspace.target import BACKUPS, MANIFEST, Stored, Survey, Target

_MANIFEST_VERSION = 1


@dataclass(frozen=True)
class Step:
    """Writes `data` to `path`, moves the file to `backup`, or with neither removes it."""

    path: str
    data: bytes | None = None
    backup: str | None = None

    def __str__(self) -> str:
        if self.data is not None:
            return f"copy    {self.path} ({len(self.data):,} bytes)"
        return f"back up {self.path} as {self.backup}" if self.backup else f"remove  {self.path}"

    def apply(self, target: Target) -> None:
        if self.data is not None:
            target.write(self.path, self.data)
        elif self.backup:
            target.move(self.path, self.backup)
        else:
            target.remove(self.path)


class Plan:
    """The steps that put `files` on `target`, in their order. Making it changes nothing."""

    def __init__(self, files: dict[str, bytes], target: Target) -> None:
        self.steps: list[Step] = []
        self.kept_settings = False
        rivals = {path: [name for name in _rivals(path) if name not in files] for path in files}
        self._survey = target.survey({*files, MANIFEST}.union(*rivals.values()))
        self._written = _read_manifest(self._survey)
        self._backups = next(
            f"{BACKUPS}/{n}" for n in count(1) if str(n) not in self._survey.backups
        )
        for path, data in files.items():
            for rival in rivals[path]:
                self._clear(rival)
            self._put(path, data)
        if self.steps:
            manifest = {"version": _MANIFEST_VERSION, "files": self._written}
            self.steps.insert(0, Step(MANIFEST, json.dumps(manifest).encode()))
        if (needed := self._space_needed()) > self._survey.free:
            raise ProjectError(
                f"the game needs {needed:,} bytes on {target}, which has {self._survey.free:,} "
                "free: remove some files there, or use --mpy-cross"
            )

    def _is_ours(self, path: str) -> bool:
        return self._survey.files[path].digest in self._written.get(path, ())

    def _clear(self, path: str) -> None:
        if path in self._survey.files:
            backup = None if self._is_ours(path) else f"{self._backups}/{path}"
            self.steps.append(Step(path, backup=backup))

    def _put(self, path: str, data: bytes) -> None:
        old, new = self._survey.files.get(path), Stored.of(data)
        if old == new:
            return
        digests = [new.digest]
        if old and self._is_ours(path):
            digests.append(old.digest)
        elif old and path == SETTINGS and old.size:
            self.kept_settings = True  # they hold the board's wiring and passwords
            return
        else:
            self._clear(path)
        self._written[path] = digests
        self.steps.append(Step(path, data))

    def _space_needed(self) -> int:
        """The most that is in use at once: a file is written before its old version is freed."""
        block = self._survey.block_size
        sizes = {path: stored.size for path, stored in self._survey.files.items()}
        places = (PurePosixPath(step.backup or step.path) for step in self.steps)
        used = peak = len({folder for place in places for folder in place.parents[:-1]})
        for step in self.steps:
            used += -(-len(step.data or b"") // block)
            peak = max(peak, used)
            old_size = sizes.pop(step.path, 0)
            used -= 0 if step.backup else -(-old_size // block)
        return peak * block


def _rivals(path: str) -> list[str]:
    """The files that a board would load in place of this one."""
    if path == "code.py":
        return ["code.txt"]
    stem, _, suffix = path.rpartition(".")
    if suffix not in ("py", "mpy"):
        return []
    stems = dict.fromkeys([stem.removeprefix("lib/"), stem])
    names = [f"{stem}.{suffix}" for stem in stems for suffix in ("py", "mpy")]
    return names[: names.index(path)]


def _read_manifest(survey: Survey) -> dict[str, list[str]]:
    """A manifest that cannot be read claims nothing, so everything gets a backup."""
    try:
        return {
            path: list(digests) for path, digests in json.loads(survey.manifest)["files"].items()
        }
    except (AttributeError, KeyError, TypeError, ValueError):
        return {}
