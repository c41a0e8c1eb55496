import os
import subprocess
import sys
from pathlib import Path

import psutil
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
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!{sys.executable} -S\n{source}")
        path.chmod(0o755)
        return path

    return make


@pytest.fixture(autouse=True)
def no_real_boards(program, drive, monkeypatch):
    """No test finds a board that is plugged in: MicroPython's is `drive`, on the port COM7."""
    fake = program("mpremote", Path(__file__).with_name("fake_mpremote.py").read_text())
    monkeypatch.setenv("PATH", str(fake.parent), prepend=os.pathsep)
    monkeypatch.setenv("FAKE_BOARD", str(drive))
    monkeypatch.setattr(psutil, "disk_partitions", list)


@pytest.fixture
def circuitpython(drive):
    """Makes `drive` that of a board with this version."""

    def install(version, board_id="pajenicko_picopad", chip="rp2040"):
        banner = f"Adafruit CircuitPython {version} on 2026-08-13; A board with {chip}"
        (drive / "boot_out.txt").write_bytes(f"{banner}\r\nBoard ID:{board_id}\r\n".encode())
        return drive

    return install


@pytest.fixture
def deploy(picogame, write, drive, tmp_path):
    """Deploys a new game of these files to `drive`, or with --port to it as MicroPython."""
    folders = (tmp_path / f"game{number}" for number in range(100))

    def run(files, *flags, program="", exit_code=0):
        where = [] if "--port" in flags else [drive]
        result = picogame("deploy", write(next(folders), files) / program, *where, *flags)
        assert result.exit_code == exit_code, result.output
        return result.output

    return run


@pytest.fixture
def boot(drive):
    """What the real MicroPython prints when it starts from `drive`, as a board does."""

    def run(entry="code.py"):
        start = "".join(
            f"execfile({name!r})\n" for name in ("boot.py", entry) if (drive / name).exists()
        )
        command = ["micropython", "-c", f"import sys\nsys.path[:] = ['', 'lib']\n{start}"]
        done = subprocess.run(command, cwd=drive, capture_output=True, text=True)
        return (done.stdout + done.stderr).strip()

    return run
