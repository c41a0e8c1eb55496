"""What a game's code asks of its assets. It looks at words, and errs on the safe side."""

import ast
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from picogame.assets.catalog import Catalog
from picogame.assets.kinds import kind_of

_CONVERTED = re.compile(r"(#|//) Written by picogame convert")
_ANY_MODULE = {"__import__", "exec"}
_PIXELS = re.compile(r"\b(DATA|FORMAT|STRIDE)\b|\.(stride|format)\b(?!\s*\()")
_OWN_SOUND = re.compile(r"""audiocore|\bAudio\(\s*[^\s)]|\bopen\(.*(\.wav|["']rb)""", re.I)
_PARTS_OF_MAPS = (".ldtkl", ".tiled-project", ".tj", ".tsj", ".tsx", ".tx")
_C_STRING = re.compile(r'"((?:[^"\\\n]|\\.)*)"')


class Program:
    """`starts` are the files that the game begins with. `note` is told of each one that is read."""

    def __init__(self, catalog: Catalog, starts: Iterable[Path], note: Callable[[Path], None]):
        self._catalog = catalog
        self._starts = list(starts)
        self._note = note

    @cached_property
    def reads_pixels(self) -> bool:
        """Whether it might notice another format."""
        return self._has(_PIXELS)

    @cached_property
    def plays_by_library(self) -> bool:
        """Whether its WAV files go to picogame_audio's usual mixer, and nowhere else."""
        return self._has(re.compile("picogame_(audio|scene)")) and not self._has(_OWN_SOUND)

    @cached_property
    def characters(self) -> str:
        """Those in its strings, and in the maps and text files that it may read."""
        texts = [text for path, code in self._code.items() for text in _strings(path, code)]
        paths = [self._catalog.root / place for place in self._catalog.places]
        kinds = {path: kind_of(path) for path in paths}
        for path, kind in kinds.items():
            if kind.is_map if kind else path.suffix.lower() in _PARTS_OF_MAPS:
                texts.append(_unescaped(self._read(path)))
        mentioned = set(re.findall(r"\.\w+", " ".join(texts).lower())) - {".py", *_PARTS_OF_MAPS}
        for path in (p for p, kind in kinds.items() if not kind and p.suffix.lower() in mentioned):
            if "\0" not in (text := self._read(path)):
                texts.append(_unescaped(text))
        return "".join(sorted(filter(str.isprintable, set("".join(texts)) - {"\ufffd"})))

    def _has(self, pattern: re.Pattern[str]) -> bool:
        return any(map(pattern.search, self._code.values()))

    @cached_property
    def _code(self) -> dict[Path, str]:
        """The starts, and each module whose name is a word in them or in such a module."""
        is_python = all(path.suffix == ".py" for path in self._starts)
        places = self._catalog.with_suffix([".py"] if is_python else [])
        others = {path: _name(path) for path in (self._catalog.root / place for place in places)}
        code, paths = {}, self._starts.copy()
        for path in paths:
            others.pop(path, None)
        for path in paths:
            if not _CONVERTED.match(text := self._read(path)):
                code[path], words = text, set(re.findall(r"\w+", text))
                takes_any = words & _ANY_MODULE
                for found in sorted(p for p in others if takes_any or others[p] in words):
                    paths.append(found)
                    del others[found]
        return code

    def _read(self, path: Path) -> str:
        self._note(path)
        try:
            return path.read_text("utf-8-sig", "replace")
        except OSError:
            return ""


def _name(module: Path) -> str:
    return module.parent.name if module.stem == "__init__" else module.stem


def _strings(path: Path, code: str) -> Iterator[str]:
    if path.suffix != ".py":
        yield from map(_unescaped, _C_STRING.findall(re.sub(r"(?m)^\s*#\s*include.*", "", code)))
        return
    with suppress(SyntaxError, ValueError, RecursionError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        nodes = list(ast.walk(ast.parse(code)))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            if isinstance(node, ast.Constant) and node not in docstrings:
                yield node.value if isinstance(node.value, str) else ""


def _unescaped(text: str) -> str:
    """JSON, C and XML may write any letter as a number."""
    escapes = r"\\u([0-9a-fA-F]{4})|&#x([0-9a-fA-F]{1,5});|&#([0-9]{1,6});"
    text = re.sub(escapes, lambda m: chr(int(m[3]) if m[3] else int(m[1] or m[2], 16)), text)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # joins JSON's pairs
