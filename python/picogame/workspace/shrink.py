"""Takes from a module's source all that a board does not run."""

import ast
import pickle
import re

from picogame.workspace.remembering import per_node

_SIMPLE_RUN = r"(?m)^( +)[^ @].*[^:\n](?:\n\1[^ @].*[^:\n]$)+"


class _Stripper(ast.NodeTransformer):
    def generic_visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.expr):
            return node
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


def parse(source: str) -> ast.Module:
    """The module as a board runs it: no docstrings, annotations or imports for type checkers."""
    tree = ast.parse(source)
    _Stripper().generic_visit(tree)
    return tree


@per_node
def stripped(tree: ast.AST) -> str:
    copy = pickle.loads(pickle.dumps(tree))  # in a fraction of deepcopy()'s time
    text = ast.unparse(_BareTuples().visit(copy))
    text = re.sub(r"(?m)^ +", lambda indent: indent[0][::4], text)
    return _with_fewer_lines(re.sub(r"\n+", "\n", text + "\n"))


def _with_fewer_lines(text: str) -> str:
    """A board keeps a byte or two for each line, so simple statements share theirs."""
    text = re.sub(_SIMPLE_RUN, lambda run: run[0].replace("\n" + run[1], "; "), text)
    return re.sub(r"(?m)^( *)(.*:)\n\1 (\S.*[^:\n])$(?!\n\1 )", r"\1\2 \3", text)
