"""Reading and writing names, attributes and items."""

import ast
import itertools
import operator
from types import (
    GetSetDescriptorType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
)
from typing import Any

from picogame.sim.timing import lookups, natives, values
from picogame.sim.timing.syntax.tally import Tally
from picogame.sim.timing.values import UNKNOWN, attempt, is_plain

_FRACTIONAL = ("fx", "fy", "angle", "scale", "anchor")  # of a Sprite


class Access(Tally):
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
