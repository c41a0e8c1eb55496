"""Which statements each line of a file starts."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from picogame.sim.timing.values import Work


@dataclass(eq=False)
class Step:
    """The statements on one line, or one statement on several. A body is not part of it."""

    file: str
    line: int
    nodes: list[ast.AST]
    runs: int = 0
    work: Work = field(default_factory=dict)  # at its last rehearsal
    varies: bool = False
    body: range = range(0)  # the lines of a loop, its header's too
    turn: Work = field(default_factory=dict)  # what a `for` does each time that it comes round


class Source:
    def __init__(self, file: str) -> None:
        self.steps: dict[int, Step] = {}
        self.lambdas: dict[int, Step] = {}
        self.constants: set[str] = set()
        self._file = file
        try:
            tree = ast.parse(Path(file).read_bytes())
        except (OSError, SyntaxError, ValueError):  # made by exec(), or edited since
            return
        for node in ast.walk(tree):  # a statement comes before those inside it
            if isinstance(node, ast.stmt):
                self._add(node)
            elif isinstance(node, ast.Lambda):
                self.lambdas.setdefault(node.lineno, Step(file, node.lineno, [node.body]))
            if isinstance(node, ast.Assign) and _calls(node.value) == "const":
                self.constants.update(getattr(each, "id", "") for each in node.targets)

    def _add(self, node: ast.stmt) -> None:
        last = max(_header_ends(node), default=node.lineno)
        body = getattr(node, "body", None)
        inline = bool(body and body[0].lineno == last)
        if inline and isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            return
        if known := self.steps.get(node.lineno):
            if not hasattr(known.nodes[0], "body"):  # after a semicolon
                known.nodes.append(node)
            return
        step = Step(self._file, node.lineno, [node])
        if isinstance(node, ast.For | ast.While) and not inline:
            step.body = range(node.lineno, (node.body[-1].end_lineno or 0) + 1)
        self.steps.update(dict.fromkeys(range(node.lineno, last + 1), step))


def _calls(node: ast.expr) -> str:
    function = getattr(node, "func", None)
    return str(getattr(function, "id", None) or getattr(function, "attr", ""))


def _header_ends(node: ast.stmt) -> Iterator[int]:
    if not hasattr(node, "body"):
        yield node.end_lineno or node.lineno
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.expr):
            yield child.end_lineno or child.lineno
