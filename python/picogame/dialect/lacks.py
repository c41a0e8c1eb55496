"""Tells what a board lacks for one piece of code, whatever is around it."""

import ast
import importlib
import re
import sys
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from picogame.dialect.advice import advised
from picogame.dialect.calls import refusal
from picogame.dialect.flow import Lack
from picogame.dialect.interpreter import Interpreter, is_micropythons
from picogame.dialect.names import FUNCTION, Names, last_name
from picogame.sim import bundled

# A method that only these have is theirs, even where the value's type cannot be told.
_TELLING_TYPES = (str, int, float)
# A game that only tries to import one of these must not count on it.
_LANGUAGE = ("abc", "dataclasses", "enum", "functools", "itertools", "typing", "typing_extensions")
_EMITTERS = ("asm_thumb", "native", "viper")
_GENERICS = {f"builtins.{name}" for name in ("dict", "frozenset", "list", "set", "tuple", "type")}
_CLASSES = _GENERICS | {f"builtins.{name}" for name in ("bool", "bytes", "float", "int", "str")}
_STEPLESS = {"array.array()"} | {
    f"builtins.{name}()" for name in ("bytearray", "bytes", "memoryview", "str", "tuple")
}


@dataclass
class Game:
    """What holds for all of a game's modules."""

    interpreter: Interpreter
    own: Collection[str]  # the first names of its modules
    attributes: Collection[str]  # those that it gives to its objects
    probed: Collection[str]  # those that it asks for with hasattr()
    globals: Collection[str]
    has_strangers: bool  # it imports modules whose classes are unknown here

    def has_method(self, name: str) -> bool:
        """Whether a class of the game, the libraries or the engine may have it."""
        return self.has_strangers or name in self.attributes or name in self._library_methods

    @cached_property
    def _library_methods(self) -> set[str]:
        paths = [*bundled("lib").glob("*.py"), Path(__file__).parents[1] / "_engine.pyi"]
        return {
            name for path in paths for name in re.findall(r" def (\w+)", path.read_text("utf-8"))
        }


class Lacks:
    def __init__(self, game: Game, names: Names) -> None:
        self._game = game
        self._names = names
        self._interpreter = game.interpreter
        self._python = game.interpreter.name

    def __call__(self, node: ast.AST) -> Iterator[Lack]:
        match node:
            case ast.Name(name, ast.Load()):
                if not (values := self._names.values(node)):
                    yield from self._unbound(name)
                elif values == [None] and (source := self._names.tried.get(name)) in _LANGUAGE:
                    text = f"{name} is not defined, since {self._python} has no module {source}"
                    yield Lack(NameError, text)
            case ast.Attribute():
                yield from self._attribute(node)
            case ast.Call(ast.Name("__import__"), [ast.Constant(str(module)), *_]):
                yield from self._module(module)
            case ast.Call(function):
                yield from self._call(node, function)
            case ast.Import(aliases):
                for alias in aliases:
                    yield from self._module(alias.name)
            case ast.ImportFrom(str(module), aliases, 0):
                yield from self._module(module)
                for alias in aliases if module not in self._game.own else ():
                    yield from self._member(module, alias.name, ImportError)
            case ast.Subscript():
                yield from self._subscript(node)
            case ast.BinOp(left, ast.BitOr()) if self._names.meaning(left) in _CLASSES:
                yield Lack(TypeError, f"{self._python} has no `|` for types: use a tuple")
            case ast.FormattedValue(value) if self._interpreter.is_circuitpython:
                if any(isinstance(each, ast.JoinedStr) for each in ast.walk(value)):
                    yield Lack(TypeError, "CircuitPython has no f-string inside an f-string")
            case ast.ClassDef(keywords=[keyword, *_]):
                yield Lack(TypeError, f"{self._python} takes no `{keyword.arg}=` for a class")

    def _module(self, dotted: str) -> Iterator[Lack]:
        name, interpreter = dotted.partition(".")[0], self._interpreter
        lack = advised(f"{self._python} has no module {name}", name)
        if name in self._game.own:
            return
        if name in interpreter.modules:
            if dotted != name and name != "asyncio" and interpreter.members(name):
                yield Lack(ImportError, advised(f"{self._python} has no module {dotted}", dotted))
        elif interpreter.is_hopeless(name):
            yield Lack(ImportError, lack, module=name)
        elif is_micropythons(name):  # not refused: a mere folder may be meant for MicroPython
            yield Lack(ImportError, lack)
        elif name in interpreter.on_some_board:
            text = f"stock {self._python} for the {interpreter.title} has no module {name}"
            yield Lack(ImportError, text)
        else:
            text = f"{name} is not in the game or in stock {self._python}"
            yield Lack(ImportError, advised(text, name), is_sure=False)

    def _member(self, owner: str, name: str, error: type[Exception]) -> Iterator[Lack]:
        members = self._interpreter.members(owner)
        if members is not None and name not in members and not name.startswith(("__", "*")):
            full = f"{owner}.{name}".removeprefix("builtins.")
            who = f"the {self._interpreter.title}" if owner == "board" else self._python
            yield Lack(error, advised(f"{who} has no {full}", full))

    def _unbound(self, name: str) -> Iterator[Lack]:
        if self._names.starred_own() and name in self._game.globals:
            return
        starred = self._names.starred
        if any(name in (self._interpreter.members(module) or ()) for module in starred):
            return
        for module in *starred, "builtins":
            if self._interpreter.members(module) and name in _on_the_desktop(module):
                if name not in self._game.attributes or module != "builtins":
                    yield from self._member(module, name, NameError)
                return

    def _attribute(self, node: ast.Attribute) -> Iterator[Lack]:
        owner, parent = self._names.meaning(node.value), self._names.parents[node]
        is_called = getattr(parent, "func", None) is node
        if last_name(node.value) == "micropython" and node.attr in _EMITTERS:
            if self._interpreter.is_circuitpython:
                text = f"stock CircuitPython does not compile @micropython.{node.attr}: remove it"
                yield Lack(TypeError, text, is_sure=False)
        elif not isinstance(node.ctx, ast.Load):
            if owner in ("math", "random", FUNCTION):
                whose = "a function" if owner == FUNCTION else owner
                text = f"{self._python} cannot set an attribute of {whose}: use a variable"
                yield Lack(AttributeError, text)
        elif node.attr in self._game.probed:
            return
        elif owner.endswith("()"):
            # If no Python has the method, then another module gives the variable another type.
            module, _, kind = owner.removesuffix("()").partition(".")
            if is_called and hasattr(_on_the_desktop(module).get(kind), node.attr):
                yield from self._member(f"{module}.{kind}", node.attr, AttributeError)
        elif owner and not owner.startswith("."):
            if owner != "board" or "board_id" not in self._names.uses:  # or it knows other boards
                yield from self._member(owner, node.attr, AttributeError)
        elif is_called and not (owner and node.attr in self._game.globals):
            yield from self._method(node.attr)

    def _method(self, name: str) -> Iterator[Lack]:
        """Of a value whose type cannot be told."""
        owners = [f"builtins.{kind.__name__}" for kind in _TELLING_TYPES if hasattr(kind, name)]
        lacks = [lack for owner in owners for lack in self._member(owner, name, AttributeError)]
        if name in ("_asdict", "_make", "_replace"):
            lacks = [Lack(AttributeError, f"{self._python}'s named tuples have no {name}")]
        if lacks and name not in ("hex", "fromhex") and not self._game.has_method(name):
            yield lacks[0]

    def _call(self, node: ast.Call, function: ast.expr) -> Iterator[Lack]:
        called = self._names.meaning(function).replace("()", "")
        if not called and isinstance(function, ast.Attribute) and node.keywords:
            owner = next((kind for kind in _TELLING_TYPES if hasattr(kind, function.attr)), bytes)
            if hasattr(owner, function.attr) and not self._game.has_method(function.attr):
                called = f"builtins.{owner.__name__}.{function.attr}"
        if text := refusal(called.removeprefix("builtins."), node, self._interpreter):
            yield Lack(TypeError, text)
        match called, node.args:
            case "builtins.open", [ast.Constant(str(path)), *_] if "\\" in path:
                if not self._interpreter.is_circuitpython:
                    yield Lack(OSError, "MicroPython has no `\\` in a path: use `/`")

    def _subscript(self, node: ast.Subscript) -> Iterator[Lack]:
        owner = self._names.meaning(node.value)
        kind = owner.removesuffix("()").rpartition(".")[2]
        if owner in _GENERICS:
            yield Lack(TypeError, f"{self._python} has `{kind}[...]` only in annotations")
        elif isinstance(node.slice, ast.Slice) and _is_stepped(node.slice):
            if owner in _STEPLESS:
                text = f"{self._python} has no slice with a step for `{kind}`: slice a list() of it"
                yield Lack(NotImplementedError, text)
            elif owner == "builtins.list()" and not isinstance(node.ctx, ast.Load):
                text = f"{self._python} cannot change a slice that has a step: write the loop"
                yield Lack(NotImplementedError, text)
        elif owner == "builtins.bytearray()" and isinstance(node.ctx, ast.Del):
            yield Lack(
                TypeError, f'{self._python} has no `del` for a bytearray: assign b"" to a slice'
            )


def _is_stepped(node: ast.Slice) -> bool:
    return bool(node.step and re.fullmatch(r"(?!1$)-?\d+", ast.unparse(node.step)))


def _on_the_desktop(module: str) -> dict[str, object]:
    return vars(importlib.import_module(module)) if module in sys.stdlib_module_names else {}
