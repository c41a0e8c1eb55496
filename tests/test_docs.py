"""Every program in the manual runs or compiles, and every link leads somewhere."""

import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from picogame.art import Conversion
from picogame.sim import Game

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted({page.resolve() for page in ROOT.glob("docs/**/*.md")})]
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
BUTTONS = "0.1:A,0.3-0.8:RIGHT,0.6:B,0.9-1.3:LEFT,1:UP,1.4:DOWN"


def blocks(language):
    return [
        pytest.param(textwrap.dedent(block[2]), id=f"{page.name}:{line}")
        for page in PAGES
        for block in FENCE.finditer(page.read_text(encoding="utf-8"))
        for line in [block.string.count("\n", 0, block.start()) + 1]
        if block[1] == language
    ]


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


def succeeds(*command):
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize("source", blocks("python"))
def test_python_runs(source, tmp_path):
    """A block that uses the simulator runs on the desktop, and any other on a simulated board."""
    program = tmp_path / "program.py"
    program.write_text(source, encoding="utf-8")
    if "picogame.sim" in source:
        runner = ["-m", "pytest", "-p", "no:cacheprovider"] if "def test_" in source else []
        succeeds(sys.executable, *runner, program)
        return
    if "game.json" in source:
        shutil.copy(ROOT / "docs/editor/game.json", tmp_path)
    if "import rooms" in source:
        shutil.copytree(ROOT / "docs/maps", tmp_path / "maps")
    shutil.copytree(ROOT / "examples/art", tmp_path / "art", dirs_exist_ok=True)
    shutil.copy(ROOT / "examples/assets.toml", tmp_path)
    (tmp_path / "theme.song").write_text(blocks("song")[0].values[0], encoding="utf-8")
    (tmp_path / "tune.p8").write_text(blocks("p8")[0].values[0], encoding="utf-8")
    board = "oled" if re.search(r"(import|from) machine", source) else "picopad"
    with Game(program, board, press=BUTTONS) as game:
        game.wait(2)
        assert game.swallowed == []


def test_c_compiles(tmp_path):
    includes = [f"-I{folder}" for folder in (ROOT / "include", *ROOT.glob("ports/*/include"))]
    includes.append(f"-I{ROOT}/tests/c/esp_idf")
    flags = ["-std=c11", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", *includes]
    Conversion(ROOT / "docs/maps/rooms.world", tmp_path / "rooms.h").save()
    for block in blocks("c"):
        program = tmp_path / f"{block.id.replace(':', '-')}.c"
        program.write_text(block.values[0], encoding="utf-8")
        succeeds(os.environ.get("CC", "cc"), *flags, program)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for link in re.findall(r'(?:\]\(|src=")(?!\w+:)([^)"\s]+)', text):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
