"""Everything that a run depends on besides the game itself, as a JSON file."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from picogame.sim.buttons import Change

_VERSION = 2  # the keys of version 1, whose games ran with CPython's sets and hashes


@dataclass
class Recording:
    board: str
    seed: int
    nvm: bytes = b""
    changes: list[Change] = field(default_factory=list)
    end: int | None = None  # when the run was stopped, unless the game ended by itself
    version: int = _VERSION

    def encode(self) -> bytes:
        document = {
            "picogame_recording": self.version,
            "board": self.board,
            "seed": self.seed,
            "nvm": self.nvm.rstrip(b"\xff").hex(),
            "end_ns": self.end,
            "buttons": self.changes,
        }
        return json.dumps(document).encode() + b"\n"

    @classmethod
    def read(cls, path: Path) -> "Recording":
        try:
            document = json.loads(path.read_bytes())
            if document["picogame_recording"] in (1, _VERSION):
                return cls(
                    board=str(document["board"]),
                    seed=int(document["seed"]),
                    nvm=bytes.fromhex(document["nvm"]),
                    changes=[
                        Change(int(time), str(button), bool(down))
                        for time, button, down in document["buttons"]
                    ],
                    end=None if document["end_ns"] is None else int(document["end_ns"]),
                    version=int(document["picogame_recording"]),
                )
        except (ValueError, TypeError, KeyError, OverflowError):
            raise ValueError(f"{path} is not a recording made with --record") from None
        raise ValueError(f"{path} was recorded by a newer picogame")
