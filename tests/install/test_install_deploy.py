"""Installed from a git URL with no cross compiler, each route deploys or refuses."""

import json
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PORT = "--port", "COM7"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Has an environment with picogame, and in bin/ this machine's programs but for ARM's."""
    home = tmp_path_factory.mktemp("home")
    (home / "bin").mkdir()
    for program in (path for folder in os.get_exec_path() for path in Path(folder).glob("*")):
        link = home / "bin" / program.name
        is_ours = program.name.startswith(("arm-", "mpy-cross", "mpremote", "picogame"))
        if not is_ours and not link.is_symlink():
            link.symlink_to(program)
    assert not shutil.which("arm-none-eabi-gcc", path=home / "bin")
    venv.create(home / "env", with_pip=True)
    install = [home / "env/bin/pip", "install", "--no-compile", f"git+{ROOT.as_uri()}"]
    subprocess.run(install, env=os.environ | {"PATH": str(home / "bin")}, check=True)
    subprocess.run([home / "env/bin/picogame", "new", home / "game"], check=True)
    fake = (ROOT / "tests/workspace/fake_mpremote.py").read_text()
    (home / "bin/mpremote").write_text(f"#!{sys.executable} -S\n{fake}")
    (home / "bin/mpremote").chmod(0o755)
    return home


@pytest.fixture
def deploy(home, tmp_path):
    """Returns what was said, and the files of the board in `tmp_path`."""

    def run(*arguments, game="game", **firmware):
        settings = {"FAKE_BOARD": str(tmp_path), "FAKE_FIRMWARE": json.dumps(firmware)}
        done = subprocess.run(
            [home / "env/bin/picogame", "deploy", home / game, *arguments],
            env=settings | {"PATH": str(home / "bin")},
            cwd=home,
            capture_output=True,
            text=True,
        )
        files = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("[!.]*.*")}
        assert (done.returncode == 0) == bool(files - {"boot_out.txt"}), done.stderr
        return done.stdout + done.stderr, files - {"boot_out.txt"}

    return run


@pytest.fixture
def drive(tmp_path):
    def install(version):
        banner = f"Adafruit CircuitPython {version} on 2026-08-13; Pajenicko PicoPad with rp2040"
        (tmp_path / "boot_out.txt").write_text(f"{banner}\nBoard ID:pajenicko_picopad\n")
        return tmp_path

    return install


def test_circuitpython_gets_the_loadable_engine(deploy, drive, tmp_path):
    said, files = deploy(drive("10.4.0"))
    assert "PicoPad: the loadable engine" in said
    assert {"code.py", "lib/picogame_engine.py", "lib/picogame_board.py"} <= files
    assert (tmp_path / "lib/_picogame.mpy").read_bytes()[:2] == b"C\6"
    spare, whole = sorted(path.stat().st_size for path in tmp_path.glob("picogame-*.bin"))
    assert 40_000 < spare < whole and "lib/_picogame_spare.mpy" in files


def test_micropython_gets_the_loadable_engine_and_bytecode(deploy, tmp_path):
    said, files = deploy(*PORT)
    assert ("add --board" in said, files) == (True, set())
    said, files = deploy(*PORT, "--board", "picopad")
    assert "PicoPad: the loadable engine" in said
    assert {"picogame_main.mpy", "lib/_picogame.mpy", "lib/terminalio.mpy"} <= files
    assert {name for name in files if name.endswith(".py")} == {"main.py"}
    assert {path.read_bytes()[:2] for path in tmp_path.rglob("*.mpy")} == {b"M\6"}
    assert [path.stat().st_size > 40_000 for path in tmp_path.glob("picogame-*.bin")] == [True]


@pytest.mark.parametrize("interpreter", ["CircuitPython", "MicroPython"])
def test_firmware_with_the_module_gets_the_game_alone(interpreter, deploy, drive):
    if interpreter == "CircuitPython":
        said, files = deploy(drive("10.2.1"), "--engine", "built-in")
    else:
        said, files = deploy(*PORT, "--board", "picopad", built_in=True)
    assert said.startswith(interpreter) and "the built-in engine" in said
    assert files and not any(name.endswith((".bin", "/_picogame.mpy")) for name in files)


def test_original_engine_gets_what_can_run_on_it(deploy, drive, home, tmp_path):
    copy = [home / "env/bin/picogame", "examples"]
    for name in "parallax", "sprites":
        subprocess.run([*copy, name, "--copy", home / name], check=True)
    said, files = deploy(drive("10.3.0"), game="parallax")
    assert ("lacks parallax (main.py, line" in said, files) == (True, set())
    said, files = deploy(tmp_path, game="sprites")
    assert "the original engine" in said
    assert "pg.FONT" not in (tmp_path / "code.py").read_text()
    assert "FORMAT = 1\n" in (tmp_path / "slime_png.py").read_text()


def test_other_firmware_is_told_what_to_install(deploy, drive):
    said, files = deploy(*PORT, "--board", "picopad", version=[1, 22, 0])
    assert ("micropython.org/download/RPI_PICO/" in said, files) == (True, set())
    said, files = deploy(drive("9.2.8"))
    assert ("circuitpython.org/board/pajenicko_picopad/" in said, files) == (True, set())


def test_mere_folder_gets_the_game_as_source(deploy, home, tmp_path):
    _, files = deploy(tmp_path)
    assert all(name.endswith((".py", ".rest", ".dat")) for name in files)
    assert (tmp_path / "code.py").read_text() == (home / "game/main.py").read_text()


def test_mpremote_is_installed_too(home):
    version = subprocess.check_output([home / "env/bin/python", "-m", "mpremote", "--version"])
    assert version.startswith(b"mpremote")
