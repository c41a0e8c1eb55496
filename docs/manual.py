"""Finds the programs in the manual and plays them, for its pictures and for its tests.

A `python` block is a whole program. Its folder has what the page tells the reader to put there:

- the example of the last `picogame examples NAME --copy` above it, or else the short examples' art;
- each block of its section that is named, as in "```song theme.song";
- each file or folder under docs to which its section links, but for pages and pictures.

A comment after it, such as `<!-- seconds=2 press=0.5:A board=oled -->`, says how to play it. A
picture that follows is the screen at the end.
"""

import re
import shutil
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from picogame.cli import examples
from picogame.sim import Game

DOCS = Path(__file__).resolve().parent
ROOT = DOCS.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md"]
PAGES += sorted({page.resolve() for page in DOCS.rglob("*.md")})

_FENCE = re.compile(r"^ *(```+|~~~+)(\w*) ?(.*)\n((?s:.*?))^ *\1$", re.MULTILINE)
_CAPTION = re.compile(r"\s*(?:<!-- (.*) -->\s*)?(?:!\[.*\]\((.*)\))?")
_BUTTONS = "0.1:A,0.3-0.8:RIGHT,0.6:B,0.9-1.3:LEFT,1:UP,1.4:DOWN"


@dataclass
class Block:
    page: Path
    language: str
    file_name: str
    text: str
    above: str
    below: str

    def __str__(self) -> str:
        line = self.above.count("\n") + 1
        return f"{self.page.relative_to(ROOT)}:{line}"

    @property
    def section(self) -> str:
        """The text around it, from one `##` heading to the next."""
        return self.above.rpartition("\n## ")[2] + "\n" + self.below.partition("\n## ")[0]

    @property
    def picture(self) -> Path | None:
        link = self._caption(2)
        return (self.page.parent / link).resolve() if link else None

    @property
    def how_to_play(self) -> dict[str, str]:
        usual = {"seconds": "1.5", "board": "picopad", "press": "" if self.picture else _BUTTONS}
        return usual | dict(word.split("=") for word in self._caption(1).split())

    def _caption(self, part: int) -> str:
        found = _CAPTION.match(self.below)
        return (found and found[part]) or ""


def blocks(language: str | None = None) -> list[Block]:
    found = []
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        for fence in _FENCE.finditer(text):
            around = text[: fence.start()], text[fence.end() :]
            found.append(Block(page, fence[2], fence[3], textwrap.dedent(fence[4]), *around))
    return [block for block in found if language in (None, block.language)]


def prose(text: str) -> str:
    return _FENCE.sub("", text)


def links(text: str) -> list[str]:
    """The links that stay within the project."""
    text = re.sub(r"`[^`\n]*`", "", prose(text))
    return re.findall(r'(?:\]\(|src="|href="|^\[[^]]+\]: )(?!\w+:)([^)"\s]+)', text, re.MULTILINE)


def make_folder(program: Block, folder: Path) -> Path:
    """Sets the program up as its reader would, and returns its file."""
    if copied := re.findall(r"picogame examples (\w+) --copy", program.above):
        for place, data in examples.files_of(examples.programs()[copied[-1]]).items():
            (folder / place).parent.mkdir(exist_ok=True)
            (folder / place).write_bytes(data)
    else:
        shutil.copytree(ROOT / "examples/art", folder / "art")
        shutil.copy(ROOT / "examples/assets.toml", folder)
    for fence in _FENCE.finditer(program.section):
        if fence[3]:
            with (folder / fence[3]).open("a", encoding="utf-8") as file:
                file.write(textwrap.dedent(fence[4]) + "\n")
    for link in links(program.section):
        sample = (program.page.parent / link.partition("#")[0]).resolve()
        if DOCS not in sample.parents or sample.suffix in (".md", ".png") or link[0] == "#":
            continue
        if sample.is_dir():
            shutil.copytree(sample, folder / sample.name)
        else:
            shutil.copy(sample, folder)
    main = folder / (program.file_name or "main.py")
    main.write_text(program.text, encoding="utf-8")
    return main


@contextmanager
def played(program: Block, folder: Path, sound: bool = False) -> Iterator[Game]:
    how = program.how_to_play
    with Game(make_folder(program, folder), how["board"], press=how["press"], sound=sound) as game:
        game.wait(float(how["seconds"]))
        yield game
