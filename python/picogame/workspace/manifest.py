"""The board's record of what was deployed to it, and of the choices that were made for it."""

import json
import re
from dataclasses import asdict, dataclass, field, fields

VERSION = 3


@dataclass(frozen=True)
class Record:
    """A game that is or was behind the launcher. Keys and paths are shell patterns."""

    marks: list[str] = field(default_factory=list)
    written: list[str] = field(default_factory=list)  # the files that it writes
    keys: list[str] = field(default_factory=list)  # those of its saves
    apart: list[str] = field(default_factory=list)  # those of them that another game had first


@dataclass(frozen=True)
class Manifest:
    version: int = VERSION
    files: dict[str, list[str]] = field(default_factory=dict)  # the digests that each may have
    engine: str | None = None  # these three came with version 2
    board: str | None = None
    game: list[str] = field(default_factory=list)  # marks, of which one tells a lone game again
    games: dict[str, Record] = field(default_factory=dict)  # by their folders; version 3

    @classmethod
    def read(cls, data: bytes) -> "Manifest":
        """One that cannot be read claims nothing, so everything gets a backup."""
        try:
            stored = json.loads(data)
            files = {path: list(digests) for path, digests in stored["files"].items()}
            engine, board = (stored.get(key) and str(stored[key]) for key in ("engine", "board"))
            game = list(map(str, stored.get("game", ())))
            games = {
                name: Record(*(list(map(str, record[part.name])) for part in fields(Record)))
                for name, record in stored.get("games", {}).items()
                if re.fullmatch(r"\w+", name)
            }
            return cls(int(stored["version"]), files, engine, board, game, games)
        except (AttributeError, KeyError, TypeError, ValueError):
            return cls()

    def __bytes__(self) -> bytes:
        return json.dumps(asdict(self)).encode()
