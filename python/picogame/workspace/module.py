"""A module's source, and changes to it that move no line."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from importlib.util import decode_source
from itertools import accumulate
from pathlib import Path
from typing import TypeAlias

from picogame.workspace import shrink
from picogame.workspace.errors import ProjectError

Edits: TypeAlias = Mapping[ast.expr | ast.stmt, str]

_LARGEST = 64 << 20  # as source, the art that fills the largest flash chip
_LONGEST_SHARED = 100_000

_shared_tree = lru_cache(256)(shrink.parse)


@dataclass(frozen=True)
class Module:
    name: str  # its file, as the user knows it
    source: str
    is_library: bool = False

    @classmethod
    def read(cls, path: Path, name: str) -> "Module":
        """A board reads only UTF-8, and stumbles over a byte-order mark."""
        if (size := path.stat().st_size) > _LARGEST:
            raise ProjectError(f"{name} has {size:,} bytes, which no board can import")
        try:
            return cls(name, decode_source(path.read_bytes()))
        except (SyntaxError, ValueError) as error:
            raise ProjectError(f"{name} is not valid Python: {error}") from error

    @cached_property
    def tree(self) -> ast.Module:
        """Modules with the same source may share it, so it is never changed."""
        parse = _shared_tree if len(self.source) <= _LONGEST_SHARED else shrink.parse
        try:
            return parse(self.source)
        except (SyntaxError, ValueError) as error:
            cause = str(error).replace("<unknown>, ", "")
            raise ProjectError(f"{self.name} is not valid Python: {cause}") from error

    @property
    def text(self) -> str:
        """As it goes to a board. Only the user's own lines need to keep their numbers."""
        return shrink.stripped(self.tree) if self.is_library else self.source

    def edited(self, edits: Edits) -> "Module":
        """Each node gives way to a line of text, unless it lies within another that does."""
        old = self.source.encode()
        starts = [0, 0, *accumulate(len(line) + 1 for line in old.split(b"\n"))]
        spans = (
            (
                starts[node.lineno] + node.col_offset,
                starts[node.end_lineno or 0] + (node.end_col_offset or 0),
                text,
            )
            for node, text in edits.items()
        )
        parts, done = [], 0
        for start, end, text in sorted(spans, key=lambda span: (span[0], -span[1])):
            if start >= done:
                parts += [old[done:start].decode(), _padded(text, old.count(b"\n", start, end))]
                done = end
        return replace(self, source="".join(parts) + old[done:].decode())


def _padded(text: str, line_breaks: int) -> str:
    if not line_breaks:
        return text
    opened = text[:-1] if text.endswith(")") else f"({text}"
    return opened + "\n" * line_breaks + ")"


def called_name(node: ast.AST) -> str:
    """The last name of what a call calls."""
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name
    return ""
