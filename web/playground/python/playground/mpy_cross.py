"""MicroPython 1.19's compiler, which Pybricks has built as WebAssembly."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from picogame.workspace.compiler import CompileError, Compiler, heap_options
from picogame.workspace.errors import ProjectError
from picogame.workspace.module import Module


class WasmCompiler(Compiler):
    def run(self, text: bytes, name: str, *flags: str) -> bytes:
        with suppress(ProjectError, UnicodeError):  # the compiler says what is wrong
            if any(start in text.lower() for start in (b'f"', b"f'", b'fr"', b"fr'")):
                text = without_f_strings(Module(name, text.decode())).source.encode()
        options = [*flags, "-s", name, *heap_options(len(text))]
        result = _compile()(text.decode(errors="replace"), *options)
        if isinstance(result, str):
            raise CompileError(name, result)
        return bytes(result.to_bytes())


@cache
def _compile() -> Any:
    from pyodide.code import run_js
    from pyodide.ffi import to_js

    script, wasm = (Path(__file__).with_suffix(end).read_bytes() for end in (".js", ".wasm"))
    run_js(script.decode())
    return run_js("mpyCross")(to_js(wasm))


def without_f_strings(module: Module) -> Module:
    """Each becomes the call of format() that today's compiler makes of it. 1.19 misreads some."""
    strings = (node for node in ast.walk(module.tree) if isinstance(node, ast.JoinedStr))
    return module.edited({node: _call(node) for node in strings})


def _call(string: ast.JoinedStr) -> str:
    values: list[str] = []
    form = "".join(_pieces(string, values))
    return f"{form!r}.format({', '.join(values)})"


def _pieces(string: ast.JoinedStr, values: list[str]) -> Iterator[str]:
    for part in string.values:
        if isinstance(part, ast.FormattedValue):
            (value,) = without_f_strings(Module("", f"({ast.unparse(part.value)})")).tree.body
            values.append(f"({ast.unparse(value)})")
            yield "{" + (f"!{chr(part.conversion)}" if part.conversion > 0 else "")
            if isinstance(part.format_spec, ast.JoinedStr):
                yield ":"
                yield from _pieces(part.format_spec, values)
            yield "}"
        else:
            yield ast.literal_eval(part).replace("{", "{{").replace("}", "}}")
