"""Makes board code tell the heap of each buffer or list that it makes, so that it fails there."""

import ast
import re

HOOK = "__on_heap__"  # the built-in that is Heap.on_new

_MAKERS = {"array", "bytearray", "bytes", "list", "read", "readlines", "tuple"}
_LIKELY = re.compile(rb"(array|bytes|list|read|readlines|tuple)\(|[]\"'] ?\*|\* ?\[|\[[^]]*\sfor\s")


def are_likely(source: bytes) -> bool:
    """A quick look, which spares most modules of data a slower compilation."""
    return bool(_LIKELY.search(source))


class Reported(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node.func:
            case ast.Name(name) | ast.Attribute(_, name) if name in _MAKERS:
                return _reported(node, name == "list")
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        repeats = isinstance(node.op, ast.Mult) and any(map(_is_sequence, (node.left, node.right)))
        self.generic_visit(node)
        return _reported(node) if repeats else node

    def visit_ListComp(self, node: ast.ListComp) -> ast.AST:
        self.generic_visit(node)
        return _reported(node, True)

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return node  # the inherited method is slow


def _is_sequence(node: ast.expr) -> bool:
    match node:
        case ast.List() | ast.Tuple() | ast.Constant(str() | bytes()):
            return True
        case ast.BinOp(left, ast.Mult(), right):
            return _is_sequence(left) or _is_sequence(right)
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name in _MAKERS
    return False


def _reported(node: ast.expr, grows: bool = False) -> ast.AST:
    """`grows`: a board makes this list item by item."""
    hook, flag, unshared = ast.Name(HOOK, ast.Load()), ast.Constant(grows), ast.List([], ast.Load())
    call = ast.Call(hook, [node, flag, unshared], [])
    for part in hook, flag, unshared, call:
        ast.copy_location(part, node)
    return call
