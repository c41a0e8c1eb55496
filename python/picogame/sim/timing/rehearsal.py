"""Counts what a board's interpreter would do for a statement that is about to run.

It walks the syntax tree, which is the same in every CPython, with the values of the live frame.
These tell an int from a float, and a short list from a long one. None of the game's code is run:
a function that it calls is counted when its lines come, and is taken to return what it last did.
"""

import ast
import itertools
import operator
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from types import (
    BuiltinFunctionType,
    CodeType,
    FrameType,
    FunctionType,
    GetSetDescriptorType,
    MemberDescriptorType,
    MethodDescriptorType,
    MethodType,
    ModuleType,
)
from typing import Any

from picogame.sim.timing import lookups, natives, values
from picogame.sim.timing.values import UNKNOWN, Iterator, Work, attempt, is_plain, length, truth

_MOST_TURNS = 48  # of a comprehension; the rest are taken to be like these
_SEQUENCES = (list, tuple, str, bytes, bytearray)
_ARITHMETIC: dict[type, tuple[Callable[[Any, Any], Any], str, str]] = {
    # the operation, its kind for ints, and for floats
    ast.Add: (operator.add, "int +", "float +"),
    ast.Sub: (operator.sub, "int +", "float +"),
    ast.Mult: (operator.mul, "int *", "float *"),
    ast.Div: (operator.truediv, "int /", "float /"),
    ast.FloorDiv: (operator.floordiv, "int //", "float //"),
    ast.Mod: (operator.mod, "int %", "float %"),
    ast.Pow: (operator.pow, "int **", "float **"),
    ast.LShift: (operator.lshift, "int +", "int +"),
    ast.RShift: (operator.rshift, "int +", "int +"),
    ast.BitAnd: (operator.and_, "int +", "int +"),
    ast.BitOr: (operator.or_, "int +", "int +"),
    ast.BitXor: (operator.xor, "int +", "int +"),
    ast.MatMult: (operator.matmul, "int *", "float *"),
}
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_FRACTIONAL = ("fx", "fy", "angle", "scale", "anchor")  # of a Sprite


class Rehearsal:
    """`returned` has what each function last gave, and `constants` the names made by const()."""

    def __init__(
        self,
        frame: FrameType,
        returned: Mapping[CodeType, Any],
        constants: Collection[str],
        is_board_class: Callable[[type], bool],
    ) -> None:
        self.work: defaultdict[str, float] = defaultdict(float)
        self.turn: defaultdict[str, float] = defaultdict(float)  # each time a `for` comes round
        self.varies = False  # whether the next time may well be far more or less work
        self._frame = frame
        self._globals = frame.f_globals
        self._locals = {} if frame.f_locals is frame.f_globals else frame.f_locals
        self._assigned: dict[str, Any] = {}
        self._returned = returned
        self._constants = constants
        self._is_board_class = is_board_class
        self._weight = 1.0  # how often the part in hand runs
        self._nested = False  # within a comprehension, whose variables are local

    def add(self, kind: str, amount: float = 1) -> None:
        self.work[kind] += amount * self._weight

    def _add_all(self, work: Work) -> None:
        for kind, amount in work.items():
            self.add(kind, amount)

    def _allocate(self, size: float) -> None:
        self.add("allocation")
        self.add("allocated byte", size + 8)

    def run(self, node: ast.AST | None) -> Any:
        """Counts a statement or an expression, and returns the value."""
        method = getattr(self, "_" + type(node).__name__, None)
        if method:
            return method(node)
        for child in ast.iter_child_nodes(node) if node else ():
            if isinstance(child, ast.expr):
                self.run(child)
        return UNKNOWN if node else None

    def _perhaps(self, chance: float, *nodes: ast.AST) -> Any:
        before, value = self._weight, UNKNOWN
        self._weight *= chance
        for node in nodes if chance else ():
            value = self.run(node)
        self._weight = before
        return value

    def _chance(self, value: Any) -> float:
        self.add("branch")
        known = truth(value)
        return 0.5 if known is None else float(known)

    # Statements. A body is rehearsed only if it shares its header's line.

    def _Assign(self, node: ast.Assign) -> None:
        source = node.value
        if isinstance(source, ast.Tuple) and isinstance(node.targets[0], ast.Tuple):
            value = tuple(map(self.run, source.elts))  # it stays on the stack
        else:
            value = self.run(source)
        for target in node.targets:
            self._store(target, value)

    def _AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self._store(node.target, self.run(node.value))

    def _AugAssign(self, node: ast.AugAssign) -> None:
        target = node.target
        if isinstance(target, ast.Attribute):
            owner = self.run(target.value)
            self._arithmetic(node.op, self._get(owner, target.attr), self.run(node.value))
            self._set(owner, target.attr)
        elif isinstance(target, ast.Subscript):
            owner, index = self.run(target.value), self.run(target.slice)
            self._arithmetic(node.op, self._item(owner, index), self.run(node.value))
            self._item(owner, index)
        else:
            self._store(target, self._arithmetic(node.op, self.run(target), self.run(node.value)))

    def _If(self, node: ast.If | ast.While) -> None:
        chance = 1 if isinstance(node.test, ast.Constant) else self._chance(self.run(node.test))
        if node.body[0].lineno == node.test.end_lineno:
            self._perhaps(chance, *node.body)

    _While = _If

    def _For(self, node: ast.For) -> None:
        items = self._iterable(node.iter)
        if node.body[0].lineno == node.iter.end_lineno:
            self._turns(node.iter, node.target, items, lambda: self._perhaps(1, *node.body))
        else:
            start, self.work = self.work, self.turn
            self._next(node.iter, node.target, items, UNKNOWN)
            self.work = start

    def _Import(self, node: ast.AST) -> None:
        self.add("import")

    _ImportFrom = _Import

    def _Try(self, node: ast.AST) -> None:
        self.add("try")

    def _Lambda(self, node: ast.AST) -> Any:
        self._allocate(24)
        return UNKNOWN

    _FunctionDef = _Lambda

    def _store(self, target: ast.expr, value: Any) -> None:
        if isinstance(target, ast.Name):
            code, name = self._frame.f_code, target.id
            local = self._frame.f_locals is not self._globals and (
                name in code.co_varnames or name in code.co_cellvars or name in code.co_freevars
            )
            self.add("local" if local or self._nested else "global =")
            if local or self._nested:
                self._assigned[name] = value
        elif isinstance(target, ast.Attribute):
            self._set(self.run(target.value), target.attr)
        elif isinstance(target, ast.Subscript):
            self._item(self.run(target.value), self.run(target.slice))
        elif isinstance(target, ast.Tuple | ast.List):
            self.add("unpack")
            parts = itertools.chain(values.members(value), itertools.repeat(UNKNOWN))
            for each, part in zip(target.elts, parts, strict=False):
                self._store(each, part)

    # Loops

    def _is_counting(self, node: ast.expr) -> bool:
        """The board's compiler turns `for i in range(...)` into a plain count."""
        return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "range"

    def _iterable(self, node: ast.expr) -> Any:
        if isinstance(node, ast.Call) and self._is_counting(node):
            return attempt(range, *map(self.run, node.args))
        self.add("loop")
        return self.run(node)

    def _next(self, source: ast.expr, target: ast.expr, items: Any, item: Any) -> None:
        self.add("counted turn" if self._is_counting(source) else "turn")
        if type(items) is Iterator:
            self._allocate(16)
        self._store(target, item)

    def _turns(
        self, source: ast.expr, target: ast.expr, items: Any, body: Callable[[], Any]
    ) -> None:
        """`body` returns True to end the loop."""
        stride, before = -(-length(items) // _MOST_TURNS) or 1, self._weight
        self._weight *= stride
        for item in itertools.islice(values.members(items), 0, None, stride):
            self._next(source, target, items, item)
            if body() is True:
                break
        self._weight = before

    def _ListComp(self, node: Any, until: bool | None = None) -> Any:
        """`until` is the truth of the first member that any() or all() stops at."""
        made: list[Any] = []
        outer, start = (self._assigned.copy(), self._nested), self._weight or 1
        lazy = isinstance(node, ast.GeneratorExp)

        def clause(index: int) -> bool:
            if index == len(node.generators):
                if isinstance(node, ast.DictComp):
                    self.run(node.key)
                value = self.run(node.value if isinstance(node, ast.DictComp) else node.elt)
                self.add("yielded item" if lazy else "listed item")
                self.add("allocated byte", 0 if lazy else 8)
                made.extend([value] * max(round(self._weight / start), 1))
                return until is not None and truth(value) == until
            loop, stopped = node.generators[index], False

            def body() -> bool:
                nonlocal stopped
                if all(self._chance(self.run(test)) for test in loop.ifs):
                    stopped = clause(index + 1)
                return stopped

            self.add("loop")
            items = self.run(loop.iter)
            self._nested = True
            self._turns(loop.target, loop.target, items, body)
            return stopped

        self.add("comprehension")
        self.add("allocated byte", 96)
        clause(0)
        self._assigned, self._nested = outer
        return made

    _SetComp = _DictComp = _GeneratorExp = _ListComp

    # Names, attributes and items

    def _Constant(self, node: ast.Constant) -> Any:
        self.add("local")
        return node.value

    def _Name(self, node: ast.Name) -> Any:
        name = node.id
        for scope in self._assigned, self._locals:
            if name in scope:
                self.add("local")
                return scope[name]
        if name in self._globals:
            self.add("local" if name in self._constants else "global")
            return self._globals[name]
        self.add("built-in")
        self.add("passed name", lookups.probes(lookups.global_count(self._globals)))
        return self._frame.f_builtins.get(name, UNKNOWN)

    def _NamedExpr(self, node: ast.NamedExpr) -> Any:
        value = self.run(node.value)
        self._store(node.target, value)
        return value

    def _Attribute(self, node: ast.Attribute) -> Any:
        value = self._get(self.run(node.value), node.attr)
        if isinstance(value, MethodType):
            self._allocate(8)
        return value

    def _get(self, owner: Any, name: str) -> Any:
        kind, own = type(owner), lookups.own(owner)
        if owner is UNKNOWN:
            self.add("attribute")
            return UNKNOWN
        if issubclass(kind, ModuleType):
            self.add("module's attribute")
            return own.get(name, UNKNOWN)
        if issubclass(kind, type):
            self.add("class's attribute")
            found = lookups.in_class(owner, name)
            return found.__func__ if isinstance(found, staticmethod | classmethod) else found
        ours, found = self._is_board_class(kind), lookups.in_class(kind, name)
        if name in own or isinstance(found, MemberDescriptorType):
            self.add("attribute" if ours else "native attribute")
            return own[name] if name in own else attempt(found.__get__, owner)
        if isinstance(found, property):
            self.add("property" if ours else "native attribute")
            return self._returned.get(getattr(found.fget, "__code__", None), UNKNOWN)  # type: ignore[arg-type]
        if isinstance(found, GetSetDescriptorType):
            self.add("native attribute")
            self.add("fraction", name in _FRACTIONAL)
            return attempt(found.__get__, owner)
        self.add("class's attribute" if ours else "native method")
        self.add("passed name", lookups.probes(len(own)) * ours)
        if isinstance(found, staticmethod | classmethod):
            return found.__func__
        binds = callable(found) and not isinstance(found, type) and hasattr(type(found), "__get__")
        return attempt(found.__get__, owner, kind) if binds else found

    def _set(self, owner: Any, name: str) -> None:
        if owner is UNKNOWN or self._is_board_class(type(owner)) or type(owner) is ModuleType:
            self.add("attribute =")
            self.add("guarded attribute =", lookups.has_properties(type(owner)))  # type: ignore[arg-type]
            if self._frame.f_code.co_name == "__init__":
                self.add("new attribute")
                self.add("allocated byte", 16)
        else:
            self.add("native attribute =")
            self.add("fraction =", name in _FRACTIONAL)
            if name == "text":  # the new text is taken to be as long as the old
                self.add("letter", natives.laid_out(getattr(owner, name, ""))["letter"])

    def _Subscript(self, node: ast.Subscript) -> Any:
        return self._item(self.run(node.value), self.run(node.slice))

    def _Slice(self, node: ast.Slice) -> slice:
        return slice(*map(self.run, (node.lower, node.upper, node.step)))

    def _item(self, owner: Any, index: Any) -> Any:
        if isinstance(owner, dict):
            self.add("key")
            self._add_all(lookups.search(owner, index))
            return dict.get(owner, index, UNKNOWN) if is_plain(index) else UNKNOWN
        built_in = values.is_sized(owner) and not self._is_board_class(type(owner))
        if not isinstance(index, slice):
            kind = "letter of" if type(owner) is str else "number of"
            self.add("item" if owner is UNKNOWN or isinstance(owner, list | tuple) else kind)
            return (
                attempt(operator.getitem, owner, index) if built_in and is_plain(index) else UNKNOWN
            )
        self.add("slice")
        known = built_in and is_plain([index.start, index.stop, index.step])
        part = attempt(operator.getitem, owner, index) if known else UNKNOWN
        if not isinstance(part, memoryview):
            self._copy(part)
        return part

    def _copy(self, made: Any) -> None:
        size = length(made) * (4 if isinstance(made, list | tuple) else 1)
        self.add("new text", type(made) is str and size > 1)
        self.add("copied byte", size)
        self.add("allocated byte", size + 24)

    # Operators

    def _BinOp(self, node: ast.BinOp) -> Any:
        return self._arithmetic(node.op, self.run(node.left), self.run(node.right))

    def _arithmetic(self, op: ast.operator, left: Any, right: Any) -> Any:
        operate, for_ints, for_floats = _ARITHMETIC[type(op)]
        kinds = type(left), type(right)
        if kinds[0] is str and isinstance(op, ast.Mod):
            return self._format(right if type(right) is tuple else (right,), left)
        if any(kind in _SEQUENCES for kind in kinds):
            safe = all(kind in (*_SEQUENCES, int) for kind in kinds)
            made = attempt(operate, left, right) if safe else UNKNOWN
            self.add("joined")
            self._copy(made)
            return made
        if self._is_board_class(kinds[0]):
            self.add("class's attribute")
            return UNKNOWN
        value = attempt(operate, left, right) if is_plain(left) and is_plain(right) else UNKNOWN
        if float in kinds or for_ints == "int /":
            self.add("float")
            self.add(for_floats if float in kinds else for_ints)
            return 0.5 if value is UNKNOWN else value
        if any(map(values.is_long, (left, right, value))):
            self.add("long int")
            self.add("long //", isinstance(op, ast.FloorDiv | ast.Mod))
            self.add("allocated byte", 32)
        else:
            self.add(for_ints)
        return value

    def _UnaryOp(self, node: ast.UnaryOp) -> Any:
        value = self.run(node.operand)
        if isinstance(node.op, ast.Not):
            known = truth(value)
            return UNKNOWN if known is None else not known
        self.add("sign", not isinstance(node.operand, ast.Constant))
        operate = operator.invert if isinstance(node.op, ast.Invert) else operator.neg
        if isinstance(node.op, ast.UAdd) or not is_plain(value):
            return value
        return attempt(operate, value)

    def _BoolOp(self, node: ast.BoolOp) -> Any:
        before, value = self._weight, self.run(node.values[0])
        for other in node.values[1:]:
            chance = self._chance(value)
            goes_on = chance if isinstance(node.op, ast.And) else 1 - chance
            if not goes_on:
                break
            self._weight *= goes_on
            value = self.run(other)
        self._weight = before
        return value

    def _IfExp(self, node: ast.IfExp) -> Any:
        chance = self._chance(self.run(node.test))
        first, second = self._perhaps(chance, node.body), self._perhaps(1 - chance, node.orelse)
        return first if chance else second

    def _Compare(self, node: ast.Compare) -> Any:
        left, value = self.run(node.left), UNKNOWN
        for op, other in zip(node.ops, node.comparators, strict=True):
            right = self.run(other)
            value = self._compare(op, left, right)
            if value is False:
                break
            left = right
        return value

    def _compare(self, op: ast.cmpop, left: Any, right: Any) -> Any:
        if isinstance(op, ast.In | ast.NotIn):
            found = self._search(left, right)
            return found if found is UNKNOWN else found == isinstance(op, ast.In)
        if isinstance(op, ast.Is | ast.IsNot):
            self.add("local")
            known = left is not UNKNOWN and right is not UNKNOWN
            return (left is right) == isinstance(op, ast.Is) if known else UNKNOWN
        if float in (type(left), type(right)):
            self.add("float")
            self.add("float <")
        elif isinstance(left, _SEQUENCES):
            self.add("searched item", 1 if type(left) is str else length(left))
        else:
            self.add("int ==" if isinstance(op, ast.Eq | ast.NotEq) else "int <")
        plain = is_plain(left) and is_plain(right)
        return attempt(_COMPARISONS[type(op)], left, right) if plain else UNKNOWN

    def _search(self, wanted: Any, among: Any) -> Any:
        plain = is_plain(wanted)
        if isinstance(among, dict | set | frozenset | str | bytes | range):
            self.add("key")
            self._add_all(lookups.search(among, wanted))
            safe = plain and not self._is_board_class(type(among))
            return attempt(operator.contains, among, wanted) if safe else UNKNOWN
        self.add("loop")
        for count, each in enumerate(values.members(among), 1):
            if each is wanted or (plain and is_plain(each) and each == wanted):
                self.add("searched item", count)
                return UNKNOWN if wanted is UNKNOWN else True
        self.add("searched item", length(among) * (2 if type(wanted) is tuple else 1))
        return False if values.is_sized(among) else UNKNOWN

    # New objects

    def _Tuple(self, node: ast.Tuple) -> Any:
        if all(isinstance(each, ast.Constant) for each in node.elts):  # made by the compiler
            self.add("local")
            return ast.literal_eval(node)
        self._allocate(8 + 4 * len(node.elts))
        return tuple(map(self.run, node.elts))

    def _List(self, node: ast.List | ast.Set) -> Any:
        self._allocate(8)
        self._allocate(4 * len(node.elts))
        return list(map(self.run, node.elts))

    _Set = _List

    def _Dict(self, node: ast.Dict) -> Any:
        self._allocate(8)
        self._allocate(8 * len(node.keys))
        for part in (*node.keys, *node.values):
            self.run(part)
        self.add("key", len(node.keys))
        return UNKNOWN

    def _JoinedStr(self, node: ast.JoinedStr) -> str:
        fields = [each.value for each in node.values if isinstance(each, ast.FormattedValue)]
        words = [str(each.value) for each in node.values if isinstance(each, ast.Constant)]
        return self._format([*map(self.run, fields)], "".join(words) + "    " * len(fields))

    def _format(self, fields: Collection[Any], template: str) -> str:
        """Returns a text of about the right length."""
        self.add("format")
        self.add("new text")
        for field in fields:
            self.add("formatted float" if type(field) is float else "formatted field")
        text = template + "".join(each for each in fields if type(each) is str)
        self.add("allocated byte", 48 + len(text))
        return text

    # Calls

    def _Call(self, node: ast.Call) -> Any:
        source = node.func
        if isinstance(source, ast.Attribute):
            function = self._get(self.run(source.value), source.attr)
        else:
            function = self.run(source)
        spelt = getattr(source, "attr", None) or getattr(source, "id", "")
        if spelt in ("any", "all") and node.args and isinstance(node.args[0], ast.GeneratorExp):
            arguments = [self._ListComp(node.args[0], until=spelt == "any")]
        else:
            arguments = [value for each in node.args for value in self._argument(each)]
        keywords = {each.arg or "": self.run(each.value) for each in node.keywords}
        self.add("keyword", len(keywords))

        plain = function.__func__ if isinstance(function, MethodType) else function
        scope = plain.__globals__ if isinstance(plain, FunctionType) else {}
        if scope.get("__builtins__") is self._frame.f_builtins:
            return self._returned.get(plain.__code__, UNKNOWN)
        if isinstance(function, type) and self._is_board_class(function):
            self.add("instance")
            self.add("allocated byte", 32)
            return UNKNOWN
        return self._native(function, spelt, arguments, keywords)

    def _argument(self, node: ast.expr) -> Iterable[Any]:
        if not isinstance(node, ast.Starred):
            return [self.run(node)]
        self.add("spread")
        return values.members(self.run(node.value))

    def _native(self, function: Any, name: str, arguments: list[Any], named: dict[str, Any]) -> Any:
        self.add("native call")
        if function is UNKNOWN:
            return UNKNOWN
        if isinstance(function, BuiltinFunctionType | MethodType | type):
            owner = getattr(function, "__self__", None)
            name = name if isinstance(function, MethodType) else function.__name__
            if name == "format" and type(owner) is str:
                return self._format([*arguments, *named.values()], owner)
            if values.is_sized(owner) or type(owner).__module__ == "picogame":
                name, arguments = f"{type(owner).__name__}.{name}", [owner, *arguments]
        elif isinstance(function, MethodDescriptorType):  # as picogame3d.mode7 is
            name = function.__qualname__
        if name == "Tilemap.tile" and len(arguments) > 3:
            name = "Tilemap.set_tile"
        if name == "str":
            self._format(arguments, "")
        self.add(f"{name}()")
        self._add_all(natives.size(name, arguments))
        self.varies |= name in natives.SIZED and name.startswith(("Canvas", "tcolumns"))
        made = natives.result(name, function, arguments, named)
        if name.startswith("str.") and type(made) is str:
            self._copy(made)
        return made
