"""The board's record of what was deployed to it, and of the choices that were made for it."""

import json
from dataclasses import asdict, dataclass, field

VERSION = 2


@dataclass(frozen=True)
class Manifest:
    version: int = VERSION
    files: dict[str, list[str]] = field(default_factory=dict)  # the digests that each may have
    engine: str | None = None  # these three are absent from version 1
    board: str | None = None
    game: list[str] = field(default_factory=list)  # marks, of which one tells the game again

    @classmethod
    def read(cls, data: bytes) -> "Manifest":
        """One that cannot be read claims nothing, so everything gets a backup."""
        try:
            stored = json.loads(data)
            files = {path: list(digests) for path, digests in stored["files"].items()}
            engine, board = (stored.get(key) and str(stored[key]) for key in ("engine", "board"))
            game = list(map(str, stored.get("game", ())))
            return cls(int(stored["version"]), files, engine, board, game)
        except (AttributeError, KeyError, TypeError, ValueError):
            return cls()

    def __bytes__(self) -> bytes:
        return json.dumps(asdict(self)).encode()
