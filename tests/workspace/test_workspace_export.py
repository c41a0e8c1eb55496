"""What `picogame export` writes and refuses. tests/web plays the pages."""

import base64
import functools
import gzip
import hashlib
import io
import json
import re
import threading
import zipfile
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest
from click.testing import CliRunner
from picogame.cli import main
from picogame.sim import bundled
from picogame.web import pyodide

PYTHON = b"a stand-in for Pyodide"


def export(*arguments):
    return CliRunner().invoke(main, ["export", *map(str, arguments)], catch_exceptions=False)


def contents(page):
    return json.loads(re.search(r'id="contents"[^>]*>(.*?)</script>', page.read_text("utf-8"))[1])


def unpacked(text):
    return gzip.decompress(base64.b64decode(text))


def game_files(page):
    files = contents(page)["game"]["files"]
    return {place: unpacked(text) for place, text in files.items()}


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PICOGAME_PYODIDE", raising=False)
    Path("game").mkdir()
    Path("game/main.py").write_text("import os\nprint(os.getenv('LEVEL'), open('a.txt').read())\n")
    Path("game/a.txt").write_text("words")
    return Path("game")


@pytest.fixture(autouse=True)
def makers(tmp_path_factory, monkeypatch):
    """A server of our own in place of theirs, with one small file. Gives its folder."""
    folder = tmp_path_factory.mktemp("makers")
    (folder / "pyodide.mjs").write_bytes(PYTHON)
    handler = functools.partial(SimpleHTTPRequestHandler, directory=folder)
    server = HTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    pin = {"size": len(PYTHON), "sha256": base64.b64encode(hashlib.sha256(PYTHON).digest())}
    monkeypatch.setitem(pyodide._PINNED, "files", {"pyodide.mjs": pin})
    monkeypatch.setattr(pyodide, "ADDRESS", f"http://127.0.0.1:{server.server_port}/")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield folder
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize("name", ["submarine", "quest"])
def test_a_page_is_under_a_megabyte_and_names_nothing_of_this_computer(name, tmp_path):
    page = tmp_path / "game.html"
    assert export(bundled("examples") / name, "-o", page).exit_code == 0
    assert page.stat().st_size < 1_000_000
    archive = zipfile.ZipFile(io.BytesIO(unpacked(contents(page)["archive"])))
    texts = [page.read_bytes(), *game_files(page).values(), *map(archive.read, archive.namelist())]
    assert not any(bytes(bundled("examples")) in text for text in texts)
    assert not any(place.endswith(".png") for place in game_files(page))


def test_only_what_the_game_uses_is_published(game):
    for name in "secrets.py", "diary.txt", ".env", "test_game.py":
        (game / name).write_text("'private'")
    (game / "settings.toml").write_text(
        'CIRCUITPY_WIFI_PASSWORD = "private"\nTOKEN = "private"\nLEVEL = 3\nPICOGAME_VOLUME = 50\n'
    )
    said = export(game).output
    assert "anyone can read LEVEL" in said
    assert "diary.txt" in said
    files = game_files(Path("game.html"))
    assert sorted(files) == ["a.txt", "main.py", "settings.toml"]
    assert files["settings.toml"] == b'"LEVEL" = 3\n"PICOGAME_VOLUME" = 50\n'


def test_it_replaces_only_its_own_pages(game):
    assert export(game).exit_code == 0
    first = Path("game.html").read_bytes()
    assert export(game).exit_code == 0
    assert Path("game.html").read_bytes() == first
    Path("game.html").write_text("my home page")
    assert "--force" in export(game).output
    assert Path("game.html").read_text() == "my home page"
    assert export(game, "--force").exit_code == 0


def test_it_replaces_no_file_of_the_users_beside_a_page(game):
    for output in ["game.zip", "site"] * 2:
        assert export(game, "--standalone", "-o", output).exit_code == 0
    with zipfile.ZipFile("game.zip", "a") as packed:
        packed.writestr("drawing.txt", "my work")
    Path("site/python/NOTICE.txt").write_text("my work")
    for output in "game.zip", "site":
        assert "--force" in export(game, "--standalone", "-o", output).output
    assert zipfile.ZipFile("game.zip").read("drawing.txt") == b"my work"
    assert Path("site/python/NOTICE.txt").read_text() == "my work"


def test_a_page_does_not_name_the_folder_of_a_program(game):
    program = game.rename("my-full-name") / "catch.py"
    program.write_text("print(1)")
    assert export(program).exit_code == 0
    assert b"my-full-name" not in Path("catch.html").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "game/main.py"], "name an .html file"),
        (["--standalone", "-o", "game.html"], "a folder or a .zip"),
        (["--standalone", "-o", "game/main.py"], "is a file"),
        (["--standalone", "--pyodide", "game"], "does not hold the pyodide.mjs"),
        (["--board", "picopat"], "picopad"),
        (["--replay", "game/a.txt"], "not a recording"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(game, arguments, cause):
    before = {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}
    result = export(game, *arguments)
    assert result.exit_code == 1
    assert cause in result.output
    assert {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")} == before


@pytest.mark.parametrize(
    ("source", "cause"), [("def (", "main.py is not valid Python"), ("import foxx", "foxx")]
)
def test_a_game_that_could_not_start_is_refused(game, source, cause):
    (game / "main.py").write_text(source)
    result = export(game)
    assert (result.exit_code, cause in result.output) == (1, True)


def test_pyodide_is_fetched_once_and_checked(game, makers, monkeypatch):
    monkeypatch.setenv("PICOGAME_CACHE", "cache")
    (makers / "pyodide.mjs").write_bytes(PYTHON.upper())
    assert "is not the expected file" in export(game, "--standalone").output
    (makers / "pyodide.mjs").unlink()
    assert "with --pyodide" in export(game, "--standalone").output
    assert not Path("game.zip").exists()

    (makers / "pyodide.mjs").write_bytes(PYTHON)
    assert "Fetching" in export(game, "--standalone").output
    assert "index.html" in zipfile.ZipFile("game.zip").namelist()
    (makers / "pyodide.mjs").unlink()
    assert export(game, "--standalone", "-o", "site").exit_code == 0
    (script,) = contents(Path("site/index.html"))["pieces"]
    packed = Path("site", script).read_text().split("'")[3]
    assert unpacked(packed) == PYTHON


def test_the_pinned_pyodide_is_the_one_that_the_pages_are_tested_with():
    package = json.loads((Path(__file__).parents[2] / "web/package.json").read_bytes())
    assert package["devDependencies"]["pyodide"] == pyodide.VERSION
