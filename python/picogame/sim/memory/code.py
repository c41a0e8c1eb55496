"""What a module's code takes on a board, read from the bytecode that mpy-cross makes of it."""

import array
import builtins
import functools
import io
import math
import re
from dataclasses import dataclass, field

import picogame as pg
from picogame.sim.memory import sizes
from picogame.sim.memory.sizes import BLOCK, WORD, blocks

# Fitted to the smallest heaps in which the compiler gets through modules of many kinds.
_TREE_PER_INSTRUCTION = 12
_TREE_PER_FUNCTION = 130
_TREE_PER_CONSTANT = 4
_BYTES_PER_CHARACTER = 0.5  # for source that no board can compile

_NAME_ENTRY = 9  # in the pools of names, which are two thirds full on average
_NAMES_NOT_IN_FIRMWARE = 0.85  # of those that _names_in_firmware() does not know

_BYTECODE, _NATIVE, _VIPER, _ASSEMBLER = range(4)
_STR, _BYTES, _INT, _FLOAT, _TUPLE = 5, 6, 7, 8, 10  # constants; those below take no heap
_LOAD_NAME = b"\x11"  # a class's body starts with it, and no function has it

# By its first byte, an instruction has a jump, a number of any length or no operand. Four of
# the first two sorts have one byte more.
_NUMBER, _JUMP = rb"[\x80-\xff]*[\0-\x7f]", rb"(?:[\0-\x7f]|..)"
_INSTRUCTION = re.compile(
    rb"[\x20\x21]%b.|[\x10-\x3f]%b|[\x40\x41]%b.|[\x42-\x4f]%b|." % (*[_NUMBER] * 2, *[_JUMP] * 2),
    re.DOTALL,
)


@dataclass
class Code:
    functions: int = 0  # their bytecode, and the module's tables
    constants: int = 0
    floats: int = 0  # how many constants are floats, which only MicroPython keeps on the heap
    top_level: int = 0  # freed when the module has run
    tree: int = 0  # what compiling it on the board takes for a moment
    longest: int = 0  # of the constants, each of which needs one block
    names: set[str] = field(default_factory=set)
    literals: set[str | bytes] = field(default_factory=set)

    def lasting(self, micropython: bool) -> int:
        return self.functions + self.constants + BLOCK * self.floats * micropython


def names_size(names: set[str]) -> int:
    """Each name and short string is kept once, for good, unless the firmware has it."""
    size = sum(len(name) + 1 + _NAME_ENTRY for name in names - _names_in_firmware())
    return round(size * _NAMES_NOT_IN_FIRMWARE)


@functools.cache
def _names_in_firmware() -> frozenset[str]:
    owners = builtins, math, array, str, list, dict, set, pg, *sizes.ENGINE
    return frozenset(name for owner in owners for name in dir(owner))


def compile_module(source: bytes) -> bytes | None:
    """Its .mpy file, if it compiles. An exported page brings these along, and replaces this."""
    from picogame.workspace.compiler import own_compiler
    from picogame.workspace.errors import ProjectError

    try:
        return own_compiler().run(source, "module.py", "-march=armv6m")
    except ProjectError:
        return None


@functools.lru_cache(maxsize=256)
def measure(source: bytes) -> Code:
    mpy = compile_module(source.removeprefix(b"\xef\xbb\xbf"))
    if mpy is None:
        return Code(functions=blocks(round(len(source) * _BYTES_PER_CHARACTER)))
    return _Reader(mpy).code


class _Reader:
    """Reads version 6 of the .mpy format: names, constants, then a tree of functions."""

    def __init__(self, mpy: bytes) -> None:
        self._read = io.BytesIO(mpy[4:]).read
        self._longest_text = 0
        code = self.code = Code()
        names, constants = self._number(), self._number()
        code.functions = blocks(2 * names + WORD * constants)
        for _ in range(names):
            self._name()
        for _ in range(constants):
            self._constant()
        self._function(is_module=True, is_kept=False)
        code.literals |= code.names
        code.tree += blocks(self._longest_text)  # the lexer's copy
        code.longest = max(code.longest, self._longest_text)

    def _number(self) -> int:
        value = 0
        while (byte := self._read(1)[0]) & 0x80:
            value = (value | byte & 0x7F) << 7
        return value | byte

    def _name(self) -> None:
        length, is_built_in = divmod(self._number(), 2)
        if not is_built_in:
            self.code.names.add(self._read(length + 1)[:-1].decode(errors="replace"))

    def _constant(self, in_tuple: bool = False) -> None:
        code, kind = self.code, self._read(1)[0]
        code.tree += _TREE_PER_CONSTANT
        if kind < _STR:
            return
        length = self._number()
        if kind == _TUPLE:
            code.constants += sizes.row(length)
            code.longest = max(code.longest, sizes.row(length))
            for _ in range(length):
                self._constant(in_tuple=True)
        elif kind in (_STR, _BYTES):
            data = self._read(length + 1)[:-1]
            value = data if kind == _BYTES else data.decode(errors="replace")
            if isinstance(value, str) and in_tuple and length <= 10:  # as short strings are
                code.names.add(value)
            else:
                code.literals.add(value)
                code.constants += sizes.text(length)
                self._longest_text = max(self._longest_text, length)
        elif kind == _INT:
            from decimal import Decimal  # which reads any number of digits

            code.constants += sizes.integer(int(Decimal(self._read(length).decode())))
        else:
            self._read(length)
            code.floats += 1

    def _function(self, is_module: bool, is_kept: bool) -> None:
        """`is_kept`: it lies within a function, which must be able to make it again."""
        header = self._number()
        kind, has_children, body = header & 3, header & 4, self._read(header >> 3)
        for _ in range({_NATIVE: 1, _VIPER: 1, _ASSEMBLER: 3}.get(kind, 0)):
            self._number()
        children = self._number() if has_children else 0
        steps = _instructions(body) if kind == _BYTECODE else []
        runs_once = not is_kept and (is_module or any(each[:1] == _LOAD_NAME for each in steps[:1]))
        size = blocks(len(body)) + blocks(WORD * children) + BLOCK * children
        if runs_once:
            self.code.top_level += size
        else:
            self.code.functions += size
        self.code.tree += _TREE_PER_FUNCTION + _TREE_PER_INSTRUCTION * len(steps)
        for _ in range(children):
            self._function(is_module=False, is_kept=not runs_once)


def _instructions(body: bytes) -> list[bytes]:
    at = 0
    while body[at] & 0x80:  # the signature
        at += 1
    lines = cells = 0
    for shift, byte in enumerate(body[at + 1 :]):  # the sizes of the two tables that follow
        lines |= (byte >> 1 & 0x3F) << 6 * shift
        cells |= (byte & 1) << shift
        if not byte & 0x80:
            break
    return _INSTRUCTION.findall(body, at + shift + 2 + lines + cells)
