"""Puts a game into a page: see web/page/page.ts for the other side."""

import base64
import gzip
import html
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from picogame.files import digest
from picogame.web import pyodide, runtime
from picogame.web.game import PythonGame

_MARK = b'<meta name="generator" content="picogame">'
_HEAD = 1024  # bytes of a page, within which it has its mark
_TEMPLATE = Path(__file__).with_name("page.html")
_PIECE = 1 << 20  # bytes of Pyodide in one script, which is one step of the progress bar
_NOTICE = f"This folder holds Pyodide {pyodide.VERSION}, unchanged, in pieces.\n\n{pyodide.CREDIT}"


@dataclass
class Page:
    """`home` is the game's program or folder, by which its saves are told from another game's."""

    title: str
    home: Path
    game: dict[str, object]  # as the player's Game, with bytes as text
    archive: bytes | None = None  # for a game in Python

    @classmethod
    def of_python(cls, title: str, game: PythonGame, replay: str | None) -> "Page":
        fields: dict[str, object] = {
            "files": {place: _packed(data) for place, data in sorted(game.files.items())},
            "program": game.program.name,
            "board": game.board,
            **({"replay": replay} if replay else {}),
        }
        return cls(title, game.program, fields, game.archive())

    @classmethod
    def of_c(cls, title: str, folder: Path, wasm: bytes) -> "Page":
        return cls(title, folder.resolve(), {"wasm": _packed(wasm)})

    def html(self, pieces: list[str] | None = None) -> bytes:
        """Without the names of the scripts that hold Pyodide, it fetches that."""
        contents = {
            "id": _hidden(self.home.parts),
            "name": _hidden(self.home.parts[-2 if self.archive else -1 :]),
            "game": self.game,
            "archive": self.archive and _packed(self.archive),
            "pieces": pieces,
        }
        parts = {
            "title": html.escape(self.title),
            "style": (runtime.BUILT / "page.css").read_text("utf-8"),
            "script": (runtime.BUILT / "page.js").read_text("utf-8"),
            "contents": json.dumps(contents).replace("<", "\\u003c"),
        }
        page = re.sub(r"@(\w+)@", lambda found: parts[found[1]], _TEMPLATE.read_text("utf-8"))
        return page.encode(errors="replace")

    def site(self, python: Mapping[str, bytes]) -> dict[str, bytes]:
        """Pyodide goes into scripts, as a page that is opened from a disk can fetch nothing."""
        parts = [
            (name, data[start : start + _PIECE])
            for name, data in python.items()
            for start in range(0, len(data), _PIECE)
        ]
        files = {
            f"python/{pyodide.VERSION}-{number}.js": f"pyodidePiece({number}, {name!r}, "
            f"{_packed(part)!r});\n".encode()
            for number, (name, part) in enumerate(parts)
        }
        notice = {"python/NOTICE.txt": _NOTICE.encode()} if files else {}
        return files | notice | {"index.html": self.html(list(files))}


def is_exported(file: IO[bytes]) -> bool:
    """Whether it is a page, or one of the files that go beside it."""
    head = file.read(_HEAD)
    return _MARK in head or head.startswith((b"pyodidePiece(", b"This folder holds Pyodide "))


def _hidden(path: tuple[str, ...]) -> str:
    """A folder may bear its owner's name."""
    return digest(ascii(path).encode())[:16]


def _packed(data: bytes) -> str:
    return base64.b64encode(gzip.compress(data, 6, mtime=0)).decode()
