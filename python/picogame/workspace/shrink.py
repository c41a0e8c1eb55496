"""Makes modules smaller for a board: stripped source, or bytecode."""

import ast
import copy
import re
import subprocess
import tempfile
from pathlib import Path

from picogame.workspace.errors import ProjectError

_MPY_VERSION = 6  # CircuitPython 9 and later, MicroPython 1.19 and later


class _Stripper(ast.NodeTransformer):
    def generic_visit(self, node: ast.AST) -> ast.AST:
        blocks = [name for name in ("body", "finalbody") if getattr(node, name, None)]
        super().generic_visit(node)
        for name in blocks:
            setattr(node, name, getattr(node, name) or [ast.Pass()])
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        return node.value and ast.copy_location(ast.Assign([node.target], node.value), node)

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        return node.orelse if ast.unparse(node.test) == "TYPE_CHECKING" else node


class _BareTuples(ast.NodeTransformer):
    """ast.unparse() writes `a, b = (b, a)`. With those brackets a board allocates the tuple."""

    def visit_Assign(self, node: ast.Assign) -> ast.Assign:
        match node:
            case ast.Assign([ast.Tuple([_, _, *_]) as names], ast.Tuple([_, _, *_]) as values):
                node.targets, node.value = [self._bare(names)], self._bare(values)
        return node

    @staticmethod
    def _bare(node: ast.Tuple) -> ast.Name:
        return ast.Name(", ".join(map(ast.unparse, node.elts)))


def parse(path: Path) -> ast.AST:
    """The module as a board runs it: no docstrings, annotations or imports for type checkers."""
    try:
        return _Stripper().generic_visit(ast.parse(path.read_bytes(), str(path)))
    except (SyntaxError, ValueError) as error:
        raise ProjectError(f"{path} is not valid Python: {error}") from error


def stripped(tree: ast.AST) -> bytes:
    text = ast.unparse(_BareTuples().visit(copy.deepcopy(tree)))
    text = re.sub(r"(?m)^ +", lambda indent: indent[0][::4], text)
    return re.sub(r"\n+", "\n", text + "\n").encode()


def compiled(path: Path, mpy_cross: str, interpreter: str) -> bytes:
    """The module's bytecode, if `mpy_cross` is the one that `interpreter` needs."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "module.mpy")
        command = [mpy_cross, "-o", str(output), "-s", path.name, str(path.absolute())]
        try:
            done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        except OSError as error:
            raise ProjectError(f"cannot run {mpy_cross}: {error.strerror}") from error
        if done.returncode or not output.exists():
            raise ProjectError(f"mpy-cross failed on {path}: {' '.join(done.stderr.split())}")
        bytecode = output.read_bytes()
    if bytecode[:2] != bytes([ord(interpreter[0]), _MPY_VERSION]):
        raise ProjectError(
            f"{mpy_cross} writes bytecode that {interpreter} cannot load: "
            f"use the mpy-cross of your {interpreter} release"
        )
    return bytecode
