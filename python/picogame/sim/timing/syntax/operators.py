"""Arithmetic, logic, comparisons and searches."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from picogame.sim.timing import lookups, values
from picogame.sim.timing.syntax.tally import Tally
from picogame.sim.timing.values import UNKNOWN, attempt, is_plain, length, truth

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


class Operators(Tally):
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
