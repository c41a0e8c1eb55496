"""Asks MicroPython's own compiler about a module. CircuitPython's grammar is the same."""

import ast
import re
from collections.abc import Iterator

from picogame.workspace.compiler import CompileError, own_compiler
from picogame.workspace.module import Module

_MOST_ERRORS = 10  # in one file, since each takes a run of the compiler


def errors(module: Module) -> Iterator[tuple[int, str]]:
    """The line and the cause of each. The compiler names one, which is then taken out."""
    lines: set[int] = set()
    while len(lines) < _MOST_ERRORS and (error := _first_error(module)):
        line, cause = error
        try:
            statement = _statement_at(ast.parse(module.source), line)
        except SyntaxError:  # more went with the last one than should have
            return
        if line in lines:
            return
        lines.add(line)
        yield line, (statement and _construct(statement, line)) or f"cannot compile this ({cause})"
        module = module.edited({statement: "0"} if statement else {})


def _first_error(module: Module) -> tuple[int, str] | None:
    try:
        own_compiler().compile(module, "-march=armv6m")  # for any native code
    except CompileError as error:
        said = re.search(r"line (\d+)(?:, in \S+)? (.*)", error.cause)
        return (int(said[1]), said[2]) if said else (_line_of_escape(module), error.cause)
    return None


def _line_of_escape(module: Module) -> int:
    """The compiler gives no line for `\\N{...}`."""
    before, found, _ = module.source.partition("\\N{")
    return before.count("\n") + 1 if found else 0


def _statement_at(tree: ast.Module, line: int) -> ast.stmt | None:
    """The outermost of those that start last."""
    statements = (node for node in ast.walk(tree) if isinstance(node, ast.stmt))
    around = (node for node in statements if node.lineno <= line <= (node.end_lineno or 0))
    return max(around, key=lambda node: node.lineno, default=None)


def _construct(statement: ast.stmt, line: int) -> str:
    """Names the usual ones, of which the compiler says only "invalid syntax"."""
    for node in ast.walk(statement):
        if getattr(node, "lineno", line + 1) > line:
            continue
        match node:
            case ast.Match():
                return "has no `match`: use `if` and `elif`"
            case ast.Tuple(items, ast.Load()) | ast.List(items, ast.Load()) | ast.Set(items) if any(
                isinstance(item, ast.Starred) for item in items
            ):
                return "has no `*` inside a tuple, list or set: join the parts with `+`"
            case ast.Dict(keys) if None in keys:
                return "has no `**` inside a dict: use `a | b`"
            case ast.FunctionDef(args=ast.arguments([_, *_])):
                return "has no `/` among parameters: leave it out"
            case ast.With([_, _, *_]) if node is statement:
                return "has no brackets around the items of `with`: leave them out"
    return ""
