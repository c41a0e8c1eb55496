"""Finds the conditions with which a game asks where it runs, and answers those that it can."""

import ast
from collections.abc import Collection, Iterator

from picogame.dialect.interpreter import Interpreter
from picogame.dialect.names import FUNCTIONS, Names, last_name

# fmt: off
_TELLTALES = {
    "board.board_id", "os.environ", "os.getenv", "os.name", "os.uname", "platform.platform",
    "platform.python_implementation", "platform.system", "supervisor.runtime.usb_connected",
    "sys.argv", "sys.implementation", "sys.modules", "sys.platform", "sys.version",
    "sys.version_info", "builtins.globals", "storage.getmount",
}
# fmt: on
_PROBES = ("dir", "getattr", "hasattr")
_LOGIC = (ast.BoolOp, ast.Compare, ast.UnaryOp)
_LOOKUPS = (ast.Attribute, ast.Call, ast.Subscript)


def is_trial(node: ast.Try) -> bool:
    """Whether it tries something out that not every Python has."""
    caught = (each for handler in node.handlers for each in ast.walk(handler.type or ast.Pass()))
    return any(isinstance(each, ast.Import | ast.ImportFrom) for each in node.body) or any(
        last_name(each) in ("AttributeError", "ImportError", "NameError") for each in caught
    )


class Questions:
    """The expressions of a game whose values depend on the Python that runs it."""

    def __init__(self, modules: Collection[Names]) -> None:
        self.probed: set[str] = set()  # the attributes that it asks for by name
        self._found: set[ast.AST] = set()
        flags = [flag for names in modules for flag in self._first_flags(names)]
        seen = set()
        while flags:
            if (flag := flags.pop()) not in seen:
                seen.add(flag)
                for names in modules:
                    for use in names.uses.get(flag, ()):
                        flags += self._spread(use, names, _LOGIC)

    def __contains__(self, node: ast.AST) -> bool:
        return node in self._found

    def _first_flags(self, names: Names) -> Iterator[str]:
        for word in {name.rpartition(".")[2] for name in _TELLTALES}:
            for use in names.uses.get(word, ()):
                if names.meaning(use) in _TELLTALES or ast.unparse(use) in _TELLTALES:
                    yield from self._spread(use, names, _LOGIC + _LOOKUPS)
        for use in (use for probe in _PROBES for use in names.uses.get(probe, ())):
            match names.parents[use]:
                case ast.Call(_, [owner, *rest]) as call:
                    if rest and (last_name(use) == "hasattr" or rest[1:]):
                        self.probed.add(str(getattr(rest[0], "value", "")))
                    if names.meaning(owner).isidentifier():
                        yield from self._spread(call, names, _LOGIC)
        for node in filter(is_trial, names.tries):
            yield from _flags_set_in(node)

    def _spread(self, node: ast.AST, names: Names, through: tuple[type, ...]) -> Iterator[str]:
        """Mark all that is made from `node`. Gives the variables and functions that pass it on."""
        while node not in self._found:
            self._found.add(node)
            parent = names.parents[node]
            if isinstance(parent, through) or getattr(parent, "func", None) is node:
                node = parent
            elif isinstance(parent, ast.Assign):
                yield from map(last_name, parent.targets)
            elif isinstance(parent, ast.If):
                yield from _flags_set_in(parent)
            elif isinstance(parent, ast.Return):
                yield from _function_around(parent, names)


def _flags_set_in(statement: ast.If | ast.Try) -> Iterator[str]:
    handled = (each for handler in getattr(statement, "handlers", ()) for each in handler.body)
    for node in *statement.body, *handled, *statement.orelse:
        match node:
            case ast.Assign(targets, ast.Constant(None | bool() | str())):
                yield from map(last_name, targets)


def _function_around(node: ast.AST, names: Names) -> Iterator[str]:
    while node in names.parents and not isinstance(node, FUNCTIONS):
        node = names.parents[node]
    if isinstance(node, FUNCTIONS):
        yield node.name


class Answers:
    """What the conditions of one module come to on the board."""

    def __init__(self, names: Names, interpreter: Interpreter, is_program: bool) -> None:
        self._names = names
        self._interpreter = interpreter
        self._is_program = is_program

    def truth(self, test: ast.expr, may_follow: bool = True) -> bool | None:
        """None if it cannot be told."""
        match test:
            case ast.Constant(constant):
                return bool(constant)
            case ast.Name("TYPE_CHECKING") | ast.Attribute(_, "TYPE_CHECKING"):
                return False
            case ast.Name() if may_follow:
                match self._names.values(test):
                    case [ast.expr() as value] if not isinstance(value, ast.Constant) or isinstance(
                        value.value, bool
                    ):
                        return self.truth(value, may_follow=False)
            case ast.UnaryOp(ast.Not(), operand):
                truth = self.truth(operand, may_follow)
                return None if truth is None else not truth
            case ast.BoolOp(operator, operands):
                deciding = isinstance(operator, ast.Or)
                truths = {self.truth(operand, may_follow) for operand in operands}
                return deciding if deciding in truths else None if None in truths else not deciding
            case ast.Compare(left, [ast.Eq() | ast.NotEq() as operator], [ast.Constant(text)]):
                if known := self._text(left):
                    return (known == text) == isinstance(operator, ast.Eq)
            case ast.Call(ast.Name("hasattr"), [owner, ast.Constant(str(name))]):
                if members := self._interpreter.members(self._names.meaning(owner)):
                    return name in members
        return None

    def _text(self, node: ast.expr) -> str:
        if last_name(node) == "__name__" and isinstance(node, ast.Name):
            return "__main__" if self._is_program else "a module"
        is_ours = self._names.meaning(node) == "sys.implementation.name"
        return self._interpreter.name.lower() * is_ours
