import ast

import pytest
from picogame.sim import bundled
from picogame.workspace import shrink


def test_stripping_leaves_only_what_runs():
    source = '''
"""Module."""
if TYPE_CHECKING:
    from typing import Any
class A:
    """Only words."""
    size: int
def f(a: "Any", *, b: int = 2) -> str:  # why
    text: str = """one
    two"""
    return text
'''
    assert shrink.stripped(shrink.parse(source)) == (
        "class A: pass\ndef f(a, *, b=2): text = 'one\\n    two'; return text\n"
    )


def test_stripping_adds_no_brackets_that_make_a_board_allocate():
    assert shrink.stripped(ast.parse("a, b[0] = b[0], (a, 1)")) == "a, b[0] = b[0], (a, 1)\n"


@pytest.mark.parametrize("path", sorted(bundled("lib").glob("*.py")), ids=lambda path: path.name)
def test_every_library_means_the_same_when_stripped(path):
    tree = shrink.parse(path.read_text("utf-8"))
    assert ast.dump(ast.parse(shrink.stripped(tree))) == ast.dump(tree)
