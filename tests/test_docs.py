"""Every block of the manual is run or checked, and every link leads somewhere.

Here the C programs are only compiled: tests/install runs them.
"""

import json
import os
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pytest
from picogame import cli
from picogame.art import Conversion

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
manual = SimpleNamespace(**runpy.run_path(str(DOCS / "manual.py")))
BLOCKS = manual.blocks()
GUIDES = sorted(DOCS.glob("guide/*.md"))
PARSERS = {"toml": tomllib.loads, "json": json.loads}
SHELLS = ("console", "sh", "text")
LOOKS_LIKE_A_PROGRAM = r"(?m)^\s*(import \w|from \w+ import |#include|def \w+\(.*:$|while True)"

each_page = pytest.mark.parametrize("page", manual.PAGES, ids=lambda p: str(p.relative_to(ROOT)))


def blocks(*languages):
    return [block for block in BLOCKS if block.language in languages]


def read(page):
    return page.read_text(encoding="utf-8")


def headings(page, level="#+"):
    return re.findall(rf"(?m)^{level} (.*)", manual.prose(read(page)))


def anchor(heading):
    return re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-")


def succeeds(*command):
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize("program", blocks("python"), ids=str)
def test_python_runs(program, tmp_path):
    """A test runs on the desktop, and any other program on a simulated board."""
    if "picogame.sim" in program.text:
        test = manual.make_folder(program, tmp_path)
        succeeds(sys.executable, "-m", "pytest", "-p", "no:cacheprovider", test)
        return
    sounds = bool(re.search(r"picogame_(synth|audio)", program.text))
    with manual.played(program, tmp_path, sound=sounds) as game:
        assert game.swallowed == []
        assert not sounds or game.samples().any()
        assert not program.picture or game.picture().getcolors(1) is None, "the screen is blank"


def test_c_compiles(tmp_path):
    includes = [f"-I{folder}" for folder in (ROOT / "include", *ROOT.glob("ports/*/include"))]
    includes += [f"-I{ROOT}/tests/c/esp_idf", f"-I{tmp_path}"]
    flags = ["-std=c11", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", *includes]
    Conversion(DOCS / "maps/rooms.world", tmp_path / "rooms.h").save()
    for block in blocks("c"):
        program = tmp_path / f"{str(block).rpartition('/')[2].replace(':', '-')}.c"
        program.write_text(block.text, encoding="utf-8")
        succeeds(os.environ.get("CC", "cc"), *flags, program)


@pytest.mark.parametrize("block", [b for b in BLOCKS if b.language != "python"], ids=str)
def test_no_program_goes_unrun(block):
    if block.language in PARSERS:
        assert PARSERS[block.language](block.text)
    elif block.language in SHELLS:
        assert not re.search(LOOKS_LIKE_A_PROGRAM, block.text), "mark it as python or c"
    elif block.language == "c":
        assert "int main(" in block.text or "esp32.h" in block.text  # which nothing can run
    elif block.language == "cmake":
        assert block.page.name == "c-api.md", "tests/install builds only that one"
    else:
        assert block.file_name, "no test knows this language"
        assert re.search(rf"(?m)^import .*\b{Path(block.file_name).stem}\b", block.section)


@each_page
def test_every_block_is_found(page):
    assert not re.search(r"```|~~~", manual.prose(read(page)))


@each_page
def test_commands_and_their_options_exist(page):
    lines = re.findall(r"`((?:picogame|make) [^`\n]+)`", manual.prose(read(page)))
    for block in blocks(*SHELLS):
        if block.page == page:
            lines += re.findall(r"(?m)^(?:\$ )?((?:picogame|make) .+)", block.text)
    targets = " ".join(re.findall(r"(?m)^(\S.*?):", read(ROOT / "Makefile"))).split()
    for line in lines:
        tool, name, *words = shlex.split(line, comments=True)
        if tool == "make":
            assert name in targets or name.startswith("-"), line
        elif not name.startswith("-"):
            command = cli.main.get_command(click.Context(cli.main), name)
            assert command, line
            params = command.get_params(click.Context(command))
            options = {flag for param in params for flag in param.opts}
            assert {word for word in words if word.startswith("-")} <= options, line


@each_page
def test_links_resolve(page):
    for link in manual.links(read(page)):
        path, _, place = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not place or place in map(anchor, headings(target)), link


@pytest.mark.parametrize("page", [DOCS / "tutorial.md", *GUIDES], ids=lambda page: page.name)
def test_each_topic_has_one_program_and_its_picture(page):
    """The playground takes the tutorial's numbered steps as they stand."""
    topics = [each for each in headings(page, "##") if page in GUIDES or each[0].isdigit()]
    programs = [block for block in blocks("python") if block.page == page]
    assert [program.section.partition("\n")[0] for program in programs] == topics
    assert all(program.picture for program in programs)


def test_the_index_leads_to_every_page_and_topic():
    links = set(manual.links(read(DOCS / "README.md")))
    pages = {page for page in manual.PAGES if DOCS in page.parents} - {DOCS / "README.md"}
    assert pages <= {DOCS / link.partition("#")[0] for link in links}
    for page in GUIDES:
        assert {f"guide/{page.name}#{anchor(each)}" for each in headings(page, "##")} <= links


def test_no_two_programs_share_a_picture():
    pictures = [program.picture for program in blocks("python") if program.picture]
    assert len(set(pictures)) == len(pictures)
