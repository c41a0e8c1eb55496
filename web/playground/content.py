"""What the playground offers: the examples, the tutorial's steps and the boards."""

import ast
import inspect
import io
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path

import picogame
from picogame import boards
from picogame.cli.examples import BOARDS, files_of, programs, summary_of
from picogame.files import bundled
from picogame.sim import Game
from picogame.web.runtime import zipped
from picogame.workspace.bundle import Bundle
from picogame.workspace.new import create_game
from python.playground import conversions

_TUTORIAL = Path(__file__).resolve().parents[2] / "docs/tutorial.md"
_STEP = re.compile(r"^## (\d+)\. (.+?)\n(.*?)^```python\n(.*?)^```\n(.*?)(?=^## |\Z)", re.M | re.S)
_POSE = 1.5  # seconds of play before the picture is taken


@dataclass(frozen=True)
class Example:
    name: str
    kind: str  # game, step, example or new
    title: str
    summary: str
    files: dict[str, bytes]
    lesson: str = ""  # in Markdown

    @property
    def board(self) -> str:
        return BOARDS.get(self.name, "picopad")


def examples() -> list[Example]:
    found = [*_steps(), _new_game()]
    for name, program in programs().items():
        kind = "game" if program.name == "main.py" else "example"
        found.append(Example(name, kind, name.capitalize(), summary_of(program), files_of(program)))
    return found


def _steps() -> Iterator[Example]:
    """Each is like a short example, with the art that it imports."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(bundled("examples") / "art", Path(folder, "art"))
        shutil.copy(bundled("examples") / "assets.toml", folder)
        program = Path(folder, "step.py")
        for number, title, before, source, after in _STEP.findall(_TUTORIAL.read_text("utf-8")):
            program.write_text(source, "utf-8")
            lesson = re.sub(r"<!--.*?-->|!\[.*?\)", "", before + after, flags=re.S).strip()
            yield Example(
                f"step-{number}", "step", f"{number}. {title}", "", files_of(program), lesson
            )


def _new_game() -> Example:
    with tempfile.TemporaryDirectory() as folder:
        create_game(Path(folder))
        program = Path(folder, "main.py")
        files = files_of(program)
    wanted = {
        place: data for place, data in files.items() if place not in ("README.md", "test_game.py")
    }
    return Example("new", "new", "New game", "A small game to start from.", wanted)


def files(examples: list[Example], converted: Path) -> dict[str, bytes]:
    """Each example's zip file and picture. Its art, converted for each board, goes to a cache."""
    conversions.keep_in(converted)
    targets = set(map(conversions.target_of, boards.NAMES))
    made = {}
    for example in examples:
        with tempfile.TemporaryDirectory() as folder:
            for place, data in example.files.items():
                Path(folder, place).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, place).write_bytes(data)
            for target in targets:
                Bundle(Path(folder)).convert(target)
            made[f"examples/{example.name}.png"] = _picture(Path(folder), example.board)
        made[f"examples/{example.name}.zip"] = zipped(example.files)
    return made


def _picture(folder: Path, board: str) -> bytes:
    file = io.BytesIO()
    with redirect_stdout(io.StringIO()), Game(folder, board) as game:
        game.wait(_POSE)
        game.picture().save(file, "PNG")
    return file.getvalue()


def catalog(examples: list[Example]) -> dict[str, object]:
    """As catalog.ts describes it."""
    shown = "name", "kind", "title", "summary", "lesson", "board"
    return {
        "examples": [{key: getattr(example, key) for key in shown} for example in examples],
        "boards": [_board(boards.find(name)) for name in boards.NAMES],
        "names": _names(),
    }


def _board(board: boards.Board) -> dict[str, object]:
    can_load = board.chip in ("rp2040", "rp2350")
    firmwares = (
        (can_load and board.circuitpython, "CircuitPython 10.4", "10.4", "loadable"),
        (can_load and board.circuitpython, "CircuitPython 11 or later", "11.0", "loadable"),
        (can_load and board.micropython, "MicroPython 1.24 or later", "1.24", "loadable"),
        (board.circuitpython, "CircuitPython 10.3, with the original engine", "10.3", "original"),
        (board.circuitpython, "CircuitPython with picogame built in", "10.4", "built-in"),
        (
            board.micropython or not board.circuitpython,
            "MicroPython with picogame built in",
            "1.24",
            "built-in",
        ),
    )
    return {
        "name": board.name,
        "title": board.title,
        "firmwares": [
            {"title": title, "interpreter": title.split()[0], "version": version, "engine": engine}
            for suits, title, version, engine in firmwares
            if suits and board.chip != "desktop"
        ],
    }


def _names() -> dict[str, list[str]]:
    """What each module has, for the editor to suggest."""
    found = {"picogame": [n for n, v in vars(picogame).items() if not inspect.ismodule(v)]}
    for library in sorted(bundled("lib").glob("*.py")):
        body = ast.parse(library.read_bytes()).body
        found[library.stem] = [
            n.name for n in body if isinstance(n, ast.FunctionDef | ast.ClassDef)
        ]
    return {module: [n for n in names if n[0] != "_"] for module, names in found.items()}
