"""Finds the parts of the libraries that a game's code can reach.

Types are not known, so `thing.tick` reaches every `tick` in the libraries that the game loads.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from picogame.workspace.module import called_name
from picogame.workspace.references import imports
from picogame.workspace.remembering import per_node

LAZY_NAMES = "__getattr__"


class Reach:
    """`parts` has each reached statement and method, and `loaded` names the reached libraries."""

    def __init__(self, game: Iterable[ast.Module], libraries: Mapping[str, ast.Module]) -> None:
        self.parts: set[ast.AST] = set()
        self.loaded: set[str] = set()
        self._libraries = libraries
        self._asked: set[tuple[str, str]] = set()  # a name, and the library or "" for anywhere
        self._waiting: dict[tuple[str, str], list[tuple[str, ast.stmt]]] = defaultdict(list)
        self._queue: list[tuple[str, ast.AST]] = [("", tree) for tree in game]
        words = {word for _, tree in self._queue for word in _words(tree) | _all_texts(tree)}
        self._divisible = words - {
            name
            for tree in libraries.values()
            for node in tree.body
            if isinstance(node, ast.ClassDef) and node.bases
            for name in [node.name, *(ast.unparse(base).split(".")[-1] for base in node.bases)]
        }
        while self._queue:
            self._visit(*self._queue.pop())

    def optional_methods(self, node: ast.AST) -> list[ast.FunctionDef | ast.AsyncFunctionDef]:
        """Only in a class that the game names and that has no kin, lest an override go missing."""
        if not isinstance(node, ast.ClassDef) or node.name not in self._divisible:
            return []
        in_use = {name.id for name in _outside_methods(node) if isinstance(name, ast.Name)}
        return [
            method
            for method in node.body
            if isinstance(method, ast.FunctionDef | ast.AsyncFunctionDef)
            and not (method.decorator_list or method.name.startswith("__") or method.name in in_use)
        ]

    def _visit(self, library: str, part: ast.AST) -> None:
        if part in self.parts:
            return
        self.parts.add(part)
        if isinstance(part, ast.ClassDef):
            optional = self.optional_methods(part)
            for method in optional:
                self._offer(library, method, [("", method.name)])
            self._queue += [(library, n) for n in ast.iter_child_nodes(part) if n not in optional]
            return
        for word in _words(part):
            self._ask("", word)
        for name in _variables(part) if library else _all_texts(part):
            self._ask(library, name)
        for found in imports(part):
            self._load(found.parts)

    def _load(self, path: list[str]) -> None:
        library = path[0]
        if library not in self._libraries:
            return
        body = self._libraries[library].body
        if path[-1] == "*" or any(isinstance(statement, ast.Delete) for statement in body):
            self._queue += [(library, statement) for statement in body]
        if path[-1] == "*":  # which would ask a hook for __all__, and so load the rest
            self._queue += [(library, m) for each in body for m in self.optional_methods(each)]
        if library not in self.loaded:
            self.loaded.add(library)
            for statement in body:
                names = bound_names(statement)
                is_import = isinstance(statement, ast.Import | ast.ImportFrom)
                scopes = [library] if is_import and not _is_export(statement) else [library, ""]
                self._offer(library, statement, [(s, name) for s in scopes for name in names])

    def _offer(self, library: str, part: ast.stmt, keys: list[tuple[str, str]]) -> None:
        if not keys or self._asked.intersection(keys):
            self._queue.append((library, part))
        for key in keys:
            self._waiting[key].append((library, part))

    def _ask(self, scope: str, name: str) -> None:
        self._asked.add((scope, name))
        self._queue += self._waiting.pop((scope, name), [])


def bound_names(statement: ast.stmt) -> list[str]:
    """The names that a statement is there to give. With none, it always has to run."""
    match statement:
        case ast.FunctionDef(name) if name == LAZY_NAMES:
            return list(_texts(statement))
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return [name]
        case ast.Import(names) | ast.ImportFrom(_, names):
            return [alias.asname or alias.name.split(".")[0] for alias in names]
        case ast.Assign([ast.Name(name)]):
            return [name]
        case ast.Assign([ast.Tuple(targets)]) if all(isinstance(t, ast.Name) for t in targets):
            return list(map(ast.unparse, targets))
    return []


@per_node
def _is_export(statement: ast.AST) -> bool:
    """As in `from picogame_font import Label as Label`."""
    return any(isinstance(n, ast.alias) and n.asname == n.name for n in ast.walk(statement))


@per_node
def _variables(part: ast.AST) -> frozenset[str]:
    return frozenset(node.id for node in ast.walk(part) if isinstance(node, ast.Name))


@per_node
def _all_texts(part: ast.AST) -> frozenset[str]:
    return frozenset(_texts(part))


@per_node
def _words(part: ast.AST) -> frozenset[str]:
    return frozenset(_each_word(part))


def _each_word(part: ast.AST) -> Iterator[str]:
    """The names that code may ask of another module or of an object."""
    for node in ast.walk(part):
        match node:
            case ast.Attribute(_, word):
                yield word
            case ast.ImportFrom(_, names):
                yield from (alias.name for alias in names)
            case ast.Call(_, [_, name, *_]) if called_name(node) in ("getattr", "hasattr"):
                yield from _texts(name)
            case ast.Assign([ast.Name("__all__")], exported):
                yield from _texts(exported)


def _texts(part: ast.AST) -> Iterator[str]:
    for node in ast.walk(part):
        match node:
            case ast.Constant(str(text)) if text.isidentifier():
                yield text


def _outside_methods(node: ast.ClassDef) -> Iterator[ast.AST]:
    for statement in node.body:
        if not isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef):
            yield from ast.walk(statement)
