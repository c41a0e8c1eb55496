"""What deploying needs from a board's storage. Paths are relative, with forward slashes."""

from collections.abc import Collection
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple, Protocol

MANIFEST = ".picogame-deploy.json"
BACKUPS = "picogame-backup"


class Stored(NamedTuple):
    digest: str
    size: int

    @classmethod
    def of(cls, data: bytes) -> "Stored":
        return cls(sha256(data).hexdigest(), len(data))


@dataclass(frozen=True)
class Survey:
    files: dict[str, Stored]  # those of the paths asked for that exist
    manifest: bytes
    backups: list[str]  # the names in BACKUPS
    free: int
    block_size: int


class Target(Protocol):
    interpreter: str
    entry: str  # the file that the board runs

    def survey(self, paths: Collection[str]) -> Survey: ...

    def write(self, path: str, data: bytes) -> None:
        """Replace the file in one step, making the folders above it."""

    def move(self, path: str, new_path: str) -> None:
        """Rename the file, making the folders above its new place."""

    def remove(self, path: str) -> None: ...
