"""Reads from a game's code which modules and files it can reach."""

import ast
import fnmatch
import glob
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from picogame.workspace.module import called_name
from picogame.workspace.remembering import per_node

ANYTHING = "*"

_LONGEST_PATH = 255
_TEXTS = (ast.Constant, ast.JoinedStr, ast.BinOp)
_PLACEHOLDER = re.compile(r"%(\(\w+\))?[-+ #\d.]*[a-zA-Z]|\{[^{}]*\}")


class Import(NamedTuple):
    parts: list[str]  # the last may be an attribute
    level: int
    line: int
    is_certain: bool  # it runs whenever its module does


def _walk(tree: ast.AST) -> list[ast.AST]:
    """As ast.walk(), in a third of the time and without operators. Every run waits for this."""
    nodes = [tree]
    for node in nodes:
        for part in node._fields:
            value = getattr(node, part, None)
            if type(value) is list:
                nodes += [each for each in value if isinstance(each, ast.AST)]
            elif getattr(value, "_fields", None):
                nodes.append(value)  # type: ignore[arg-type]
    return nodes


@per_node
def imports(tree: ast.AST) -> tuple[Import, ...]:
    return tuple(_imports(tree))


def _imports(tree: ast.AST) -> Iterator[Import]:
    certain = set(tree.body if isinstance(tree, ast.Module) else ())
    for node in _walk(tree):
        match node:
            case ast.Import(names):
                for alias in names:
                    yield Import(alias.name.split("."), 0, node.lineno, node in certain)
            case ast.ImportFrom(module, names, level):
                package = module.split(".") if module else []
                for alias in names:
                    yield Import([*package, alias.name], level, node.lineno, node in certain)
            case ast.Call(ast.Name("__import__"), [ast.Constant(str(name)), *_]):
                yield Import(name.split("."), 0, node.lineno, False)


def texts(tree: ast.AST) -> Iterator[str]:
    for node in _walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield _from_root(node.value[:_LONGEST_PATH])


class References:
    """Paths and module names are shell patterns, with * for a part that the game computes."""

    def __init__(self) -> None:
        self.words: set[str] = set()  # the names of modules and attributes
        self.texts: set[str] = set()
        self.modules: set[str] = set()  # beyond those that imports() gives
        self.names: set[str] = set()  # texts such as "level%d"
        self.paths: set[str] = set()
        self.written: set[str] = set()

    def add(self, tree: ast.Module) -> None:
        nodes = _walk(tree)
        known = constants(nodes)
        callees = {node.func for node in nodes if isinstance(node, ast.Call)}
        for node in nodes:
            match node:
                case ast.Attribute(ast.Name("sys"), "path") | ast.Name("exec"):
                    self.modules.add(ANYTHING)
                case ast.Name("__import__") if node not in callees:
                    self.modules.add(ANYTHING)
                case ast.Attribute(_, word):
                    self.words.add(word)
                case ast.Call():
                    self._add_call(node, known)
                case ast.Constant(str(text)) if len(text) <= _LONGEST_PATH:
                    self.texts.add(_from_root(text))
            if isinstance(node, _TEXTS) and isinstance(getattr(node, "value", ""), str):
                self._add_path(_from_root(pattern(node, known)))

    def _add_path(self, text: str) -> None:
        """Only a type or a folder makes a text look like a path."""
        if re.fullmatch(r"\.\w+", text):
            self.paths.add(ANYTHING + text)
        elif ANYTHING in text and re.search(r"\.\w+$|^[^*]+/", text):
            self.paths.add(text)
        elif ANYTHING in text and re.fullmatch(r"[\w*]*\w[\w*]*", text):
            self.names.add(text)

    def _add_call(self, call: ast.Call, known: Mapping[str, str]) -> None:
        named = {word.arg: word.value for word in call.keywords}
        given = [*call.args, *(named[word] for word in ("file", "mode") if word in named)]
        match called_name(call), [_from_root(pattern(value, known)) for value in given]:
            case "__import__", [name, *_]:
                self.modules.add(name)
            case "open", [path, mode, *_] if set(mode) & set("wax+*"):
                self.written.add(path)
            case "rename", [_, path]:
                self.written.add(path)
            case "open", [path, *_] if path.strip("*/"):
                self.paths.add(path)
            case "listdir" | "ilistdir", [] | ["" | "."]:
                self.paths.add(ANYTHING)
            case "listdir" | "ilistdir", [folder] if folder.strip("*/"):
                self.paths.add(f"{folder.rstrip('/')}/{ANYTHING}")


def any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    """Matches without regard to case, as a board's drive does."""
    return re.compile("|".join(map(fnmatch.translate, patterns)) or "(?!)", re.IGNORECASE)


def _from_root(path: str) -> str:
    return path.replace("\\", "/").removeprefix("./").lstrip("/")


def constants(nodes: list[ast.AST]) -> dict[str, str]:
    """The pattern of each name that gets its value in one place only."""
    stores = Counter(
        node.arg if isinstance(node, ast.arg) else node.id
        for node in nodes
        if isinstance(node, ast.arg)
        or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    )
    found: dict[str, str] = {}
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], value) if stores[name] == 1:
                found[name] = pattern(value, found)
            case ast.Assign([ast.Tuple(names)], ast.Tuple(values)) if len(names) == len(values):
                for target, value in zip(names, values, strict=True):
                    if isinstance(target, ast.Name) and stores[target.id] == 1:
                        found[target.id] = pattern(value, found)
    return found


def pattern(node: ast.AST, known: Mapping[str, str]) -> str:
    """The texts that an expression may give."""
    parts: list[ast.expr] = []
    match node:
        case ast.Constant(str(text)) if len(text) <= _LONGEST_PATH:
            return _PLACEHOLDER.sub(ANYTHING, glob.escape(text))
        case ast.Name(name):
            return known.get(name, ANYTHING)
        case ast.JoinedStr(values):
            parts = values
        case ast.BinOp(left, ast.Add(), right):
            parts = [left, right]
        case (
            ast.FormattedValue(text, _, None)
            | ast.BinOp(text, ast.Mod())
            | ast.Call(ast.Attribute(text, "format"))
        ):
            parts = [text]
    joined = re.sub(r"\*+", ANYTHING, "".join(pattern(part, known) for part in parts))
    return joined if 0 < len(joined) <= _LONGEST_PATH else ANYTHING
