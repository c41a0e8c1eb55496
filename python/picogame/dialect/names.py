"""Works out what a module's names stand for, where its code leaves no doubt.

A meaning is a dotted name: "math" or "math.sin", "builtins.str" for that type, and "builtins.str()"
for a string. What comes from the game's own modules starts with a dot. The unknown is "".
"""

import ast
import builtins
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
STR, FUNCTION = "builtins.str()", "builtins.function()"

# An expression, the meaning of an import, or None for what adds no type: `+=`, a failed import.
_Value: TypeAlias = ast.expr | str | None

_DISPLAYS: dict[type, str] = {
    ast.JoinedStr: "str",
    ast.Tuple: "tuple",
    ast.List: "list",
    ast.ListComp: "list",
    ast.Dict: "dict",
    ast.DictComp: "dict",
    ast.Set: "set",
    ast.SetComp: "set",
}
_SEQUENCES = {f"builtins.{name}()" for name in ("bytearray", "bytes", "list", "str", "tuple")}
_TYPES = ("bytearray", "bytes", "dict", "float", "int", "list", "memoryview", "set", "str", "tuple")
_RESULTS = {
    **{f"builtins.{name}": f"builtins.{name}()" for name in _TYPES},
    **{name: f"{name}()" for name in ("array.array", "collections.deque")},
    **{f"builtins.{name}": STR for name in ("bin", "chr", "hex", "input", "oct", "repr")},
    **{
        f"{STR}.{name}": STR
        for name in ("format", "join", "lower", "lstrip", "replace", "rstrip", "strip", "upper")
    },
    f"{STR}.encode": "builtins.bytes()",
    "builtins.len": "builtins.int()",
    "builtins.sorted": "builtins.list()",
}


@dataclass
class _Scope:
    outer: "_Scope | None"
    is_class: bool = False
    values: dict[str, list[_Value]] = field(default_factory=lambda: defaultdict(list))
    homes: dict[str, "_Scope"] = field(default_factory=dict)  # as `global` and `nonlocal` say

    def bind(self, name: str, value: _Value) -> None:
        self.homes.get(name, self).values[name].append(value)

    def find(self, name: str) -> list[_Value]:
        return self.values.get(name) or (self.outer.find(name) if self.outer else [])


class Names:
    """`locate` gives the meaning of an absolute import's module: "" if the board has none."""

    def __init__(self, tree: ast.Module, locate: Callable[[str], str]) -> None:
        self.parents: dict[ast.AST, ast.AST] = {}
        self.uses: dict[str, list[ast.Name | ast.Attribute]] = defaultdict(list)
        self.attributes: dict[str, list[_Value]] = defaultdict(list)  # that it gives to anything
        self.starred: list[str] = []  # the modules of `from m import *`
        self.tries: list[ast.Try] = []
        self.tried: dict[str, str] = {}  # the module of each name that is imported in a `try`
        self._locate = locate
        self._top = _Scope(None)
        self._scopes: dict[ast.Name, _Scope] = {}
        self._meanings: dict[int, str] = {}
        self._read(tree, self._top)

    @property
    def globals(self) -> set[str]:
        return set(self._top.values)

    def values(self, name: ast.Name) -> list[_Value]:
        """All that the module assigns to it."""
        return self._scopes[name].find(name.id) if name in self._scopes else []

    def meaning(self, node: ast.AST) -> str:
        match node:
            case ast.Name(name):
                values = self.values(node)
                is_built_in = not values and hasattr(builtins, name) and not self.starred_own()
                return f"builtins.{name}" if is_built_in else self._agreed(values)
            case ast.Attribute(ast.Name("self"), name):
                return self._agreed(self.attributes.get(name, []))
            case ast.Attribute(value, name):
                owner = self.meaning(value)
                return owner and f"{owner}.{name}"
            case ast.Call(ast.Name("__import__"), [ast.Constant(str(name))]):
                return self._locate(name.partition(".")[0])
            case ast.Call(function):
                return _RESULTS.get(self.meaning(function), "")
            case ast.Constant(value):
                return f"builtins.{type(value).__name__}()"
            case ast.BinOp(kept, ast.Add() | ast.Mod() | ast.Mult()) | ast.Subscript(
                kept, ast.Slice()
            ):
                return kind if (kind := self.meaning(kept)) in _SEQUENCES else ""
        return f"builtins.{_DISPLAYS[type(node)]}()" if type(node) in _DISPLAYS else ""

    def starred_own(self) -> bool:
        return any(module.startswith(".") for module in self.starred)

    def _agreed(self, values: list[_Value]) -> str:
        if not values:
            return ""
        if id(values) not in self._meanings:
            self._meanings[id(values)] = ""  # for a value that is made from itself
            found = {
                value if isinstance(value, str) else self.meaning(value)
                for value in values
                if value is not None
            } - {"builtins.NoneType()"}
            found -= {name[1:] for name in found if name.startswith("u")}  # `ujson`, or else `json`
            self._meanings[id(values)] = found.pop() if len(found) == 1 else ""
        return self._meanings[id(values)]

    def _read(self, node: ast.AST, scope: _Scope) -> None:
        inner = scope
        match node:
            case ast.Name(name, ast.Load()):
                self._scopes[node] = scope
                self.uses[name].append(node)
                return
            case ast.Attribute(_, name, ast.Load()):
                self.uses[name].append(node)
            case ast.Attribute(_, name):
                self.attributes[name].append(self._assigned(node))
            case ast.Name(name):
                self._bind(scope, name, self._assigned(node))
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() | ast.Lambda():
                inner = self._enter(node, scope)
            case ast.Import() | ast.ImportFrom():
                self._import(node, scope)
            case ast.Global(names):
                scope.homes |= dict.fromkeys(names, self._top)
            case ast.Nonlocal(names):
                scope.homes |= dict.fromkeys(names, scope.outer or scope)
            case ast.ExceptHandler(_, str(name)) | ast.MatchAs(_, str(name)):
                scope.bind(name, "")
            case ast.Try():
                self.tries.append(node)
        for part, child in children(node):
            self.parents[child] = node
            self._read(child, inner if part == "body" else scope)

    def _enter(
        self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Lambda, at: _Scope
    ) -> _Scope:
        inner = _Scope(at.outer if at.is_class else at, isinstance(node, ast.ClassDef))
        if not isinstance(node, ast.Lambda):
            is_plain = not (inner.is_class or at.is_class or node.decorator_list)
            self._bind(at, node.name, FUNCTION * is_plain)
        if not isinstance(node, ast.ClassDef):
            for child in ast.iter_child_nodes(node.args):
                if isinstance(child, ast.arg):
                    inner.bind(child.arg, "")
        return inner

    def _bind(self, scope: _Scope, name: str, value: _Value) -> None:
        scope.bind(name, value)
        if scope.is_class:
            self.attributes[name].append(value)

    def _assigned(self, target: ast.expr) -> _Value:
        match self.parents[target]:
            case ast.Assign(_, value) | ast.NamedExpr(_, value):
                return value
            case ast.AugAssign():
                return None
        return ""

    def _import(self, node: ast.Import | ast.ImportFrom, scope: _Scope) -> None:
        for alias in node.names:
            if isinstance(self.parents[node], ast.Try):
                self.tried[alias.asname or alias.name] = getattr(node, "module", "") or alias.name
            if isinstance(node, ast.Import):
                name = alias.asname or alias.name.partition(".")[0]
                scope.bind(name, self._locate(alias.name if alias.asname else name) or None)
                continue
            module = f".{node.module or ''}" if node.level else self._locate(node.module or "")
            if alias.name == "*":
                self.starred.append(module or ".")
            else:
                scope.bind(alias.asname or alias.name, f"{module}.{alias.name}" if module else None)


def children(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """Each with the name of its field, but for constants and operators, which hold nothing."""
    for part in node._fields:
        value = getattr(node, part)
        for child in value if type(value) is list else (value,):
            if getattr(child, "_fields", None) and type(child) is not ast.Constant:
                yield part, child


def last_name(node: ast.AST) -> str:
    """Of a name or an attribute."""
    match node:
        case ast.Name(name) | ast.Attribute(_, name):
            return name
    return ""
