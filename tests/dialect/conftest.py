import pytest
from picogame import boards
from picogame.dialect.check import check
from picogame.dialect.interpreter import Interpreter


@pytest.fixture
def game(tmp_path):
    """Makes a game's folder from its main.py, or from all its files."""

    def make(files):
        for name, text in (files if isinstance(files, dict) else {"main.py": files}).items():
            (tmp_path / "game" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "game" / name).write_text(text, "utf-8")
        return tmp_path / "game"

    return make


@pytest.fixture
def findings(game):
    def find(files, interpreter="CircuitPython", board="picopad"):
        return check(game(files), Interpreter(interpreter, boards.find(board)))

    return find
