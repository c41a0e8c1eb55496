import sys

import pytest
from click.testing import CliRunner
from picogame.cli import main


@pytest.fixture
def picogame():
    return lambda *args: CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)


@pytest.fixture
def write():
    def run(folder, files):
        folder.mkdir(exist_ok=True)
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, "utf-8")
        return folder

    return run


@pytest.fixture
def contents():
    """The visible files under a folder, as text."""
    return lambda folder: {
        path.relative_to(folder).as_posix(): path.read_text("utf-8", "replace")
        for path in folder.rglob("[!.]*")
        if path.is_file()
    }


@pytest.fixture
def drive(tmp_path):
    (tmp_path / "CIRCUITPY").mkdir()
    return tmp_path / "CIRCUITPY"


@pytest.fixture
def program(tmp_path):
    """Makes an executable from Python source, to stand in for a tool."""

    def make(name, source):
        path = tmp_path / "bin" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"#!{sys.executable} -S\n{source}")
        path.chmod(0o755)
        return path

    return make
