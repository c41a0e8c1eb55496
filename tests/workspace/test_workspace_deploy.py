"""Deploying, to a temporary folder as the drive and through a fake mpremote."""

import errno
import json
import os
import shutil
from hashlib import sha256
from types import SimpleNamespace

import psutil
import pytest
from picogame.workspace.deploy import Step

# Like the real one it knows `cp` and `run`; the board is a folder and its Python is this one.
MPREMOTE = """
import os, shutil, sys
assert sys.argv[1] == "connect"
if sys.argv[2] not in ("auto", "port:COM7"):
    sys.exit("mpremote: failed to access " + sys.argv[2])
os.chdir(os.environ["FAKE_BOARD"])
steps = sys.argv[3:]
if steps[0] == "cp":
    shutil.copy(steps[1], steps[2].removeprefix(":"))
    steps = steps[4:]
assert steps[0] == "run"
exec(open(steps[1]).read(), {})
"""

MPY_CROSS = """
import sys
open(sys.argv[2], "wb").write(b"%s" + open(sys.argv[-1], "rb").read())
"""


@pytest.fixture
def game(write, tmp_path):
    files = {"main.py": "import hero, picogame_clock\n", "hero.py": "X = 1\n", "sound/hit.wav": "!"}
    return write(tmp_path / "game", files)


@pytest.fixture(params=["drive", "mpremote"])
def board(request, picogame, drive, program, monkeypatch):
    """A board of each kind: its files, the name of its program, and how to deploy to it."""
    if request.param == "drive":
        entry, where = "code.py", [drive]
    else:
        entry, where = "main.py", ["--port", "COM7"]
        monkeypatch.setenv("PATH", str(program("mpremote", MPREMOTE).parent))
        monkeypatch.setenv("FAKE_BOARD", str(drive))
    return SimpleNamespace(
        root=drive,
        entry=entry,
        deploy=lambda game, *flags: picogame("deploy", game, *where, *flags),
    )


def copied(result):
    assert result.exit_code == 0, result.output
    return [line.split()[1] for line in result.output.splitlines() if line.startswith("copy")]


def test_copies_what_changed_and_the_program_last(board, game, contents):
    first = copied(board.deploy(game))
    assert first == ["sound/hit.wav", "hero.py", "lib/picogame_clock.py", board.entry]
    assert "up to date" in board.deploy(game).output
    (game / "hero.py").write_text("X = 2\n")
    assert copied(board.deploy(game)) == ["hero.py"]
    assert sorted(contents(board.root)) == sorted(first)
    assert contents(board.root)["hero.py"] == "X = 2\n"


def test_users_files_are_backed_up_every_time(board, game, write, contents):
    write(board.root, {board.entry: "first", "picogame_clock.py": "old", "notes.txt": "mine"})
    board.deploy(game)
    write(board.root, {board.entry: "edited on the board"})
    board.deploy(game)
    kept = {
        f"picogame-backup/1/{board.entry}": "first",
        "picogame-backup/1/picogame_clock.py": "old",
        f"picogame-backup/2/{board.entry}": "edited on the board",
        "notes.txt": "mine",
    }
    assert kept.items() <= contents(board.root).items()
    assert not (board.root / "picogame_clock.py").exists()


def test_dry_run_changes_nothing(board, game, write):
    write(board.root, {board.entry: "mine"})
    assert f"back up {board.entry}" in board.deploy(game, "--dry-run").output
    assert [path.read_text() for path in board.root.iterdir()] == ["mine"]


def test_file_names_stay_names(board, game, write, contents):
    name = "it's \"+\" ž'); raise SystemExit #.dat"
    board.deploy(write(game, {name: "data"}))
    assert contents(board.root)[name] == "data"


@pytest.mark.parametrize("steps_done", range(6))
def test_interrupted_run_is_safe_to_repeat(steps_done, picogame, game, drive, write, contents):
    picogame("deploy", game, drive)
    write(drive, {"code.py": "mine", "code.txt": "mine too"})
    write(game, {"hero.py": "X = 2\n", "sound/hit.wav": "?"})
    apply, budget = Step.apply, iter(range(steps_done))

    def unplugged(step, target):
        if next(budget, None) is None:
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        apply(step, target)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Step, "apply", unplugged)
        assert picogame("deploy", game, drive).output.endswith("Error: Input/output error\n")
    write(game, {"hero.py": "X = 3\n"})
    assert picogame("deploy", game, drive).exit_code == 0
    files = contents(drive)
    backups = [text for name, text in files.items() if name.startswith("picogame-backup")]
    assert sorted(backups) == ["mine", "mine too"]
    assert (files["code.py"], files["hero.py"]) == ((game / "main.py").read_text(), "X = 3\n")


@pytest.mark.parametrize(("damaged", "backups"), [(False, 0), (True, 1)])
def test_manifest_of_version_1_is_read(damaged, backups, picogame, game, drive, write):
    manifest = json.dumps({"version": 1, "files": {"code.py": [sha256(b"old").hexdigest()]}})
    write(drive, {"code.py": "old", ".picogame-deploy.json": manifest[: 30 if damaged else None]})
    assert picogame("deploy", game, drive).output.count("back up") == backups


def test_full_drive_is_refused_before_anything_is_written(picogame, game, drive, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=4096))
    result = picogame("deploy", game, drive)
    assert (result.exit_code, list(drive.iterdir())) == (1, [])
    assert "4,096 free" in result.output


@pytest.mark.parametrize(("on_board", "after"), [("KEY=1", "KEY=1"), ("", "GAME=1")])
def test_boards_own_settings_stay(on_board, after, picogame, game, drive, write):
    write(drive, {"settings.toml": on_board})
    result = picogame("deploy", write(game, {"settings.toml": "GAME=1"}), drive)
    assert (drive / "settings.toml").read_text() == after
    assert ("keeps its own" in result.output) == bool(on_board)


def test_bytecode_replaces_the_source_that_would_hide_it(picogame, game, drive, program, contents):
    picogame("deploy", game, drive)
    picogame("deploy", game, drive, "--mpy-cross", program("mpy-cross", MPY_CROSS % r"C\6"))
    assert set(contents(drive)) == {
        "code.py",
        "hero.mpy",
        "lib/picogame_clock.mpy",
        "sound/hit.wav",
    }


@pytest.mark.parametrize("header", [r"M\6", r"C\5"])
def test_wrong_mpy_cross_is_refused(header, picogame, game, drive, program):
    result = picogame(
        "deploy", game, drive, "--mpy-cross", program("mpy-cross", MPY_CROSS % header)
    )
    assert "CircuitPython cannot load" in result.output
    assert list(drive.iterdir()) == []


@pytest.mark.parametrize(
    ("mounts", "said"),
    [
        (["game", "CIRCUITPY"], "CIRCUITPY. Eject"),
        (["game", "E"], "E. Eject"),
        (["game"], "no CIRCUITPY drive"),
        (["E", "CIRCUITPY"], "several boards"),
    ],
)
def test_drive_is_found(mounts, said, picogame, game, drive, write, tmp_path, monkeypatch):
    write(tmp_path / "E", {"boot_out.txt": "Adafruit CircuitPython"})
    partitions = [SimpleNamespace(mountpoint=str(tmp_path / name)) for name in mounts]
    monkeypatch.setattr(psutil, "disk_partitions", lambda: partitions)
    assert said in picogame("deploy", game).output


def test_mpremote_problems_get_one_line(picogame, game, program, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    assert "pip install mpremote" in picogame("deploy", game, "--micropython").output
    program("mpremote", MPREMOTE)
    result = picogame("deploy", game, "--port", "COM1")
    assert result.output == "Error: mpremote failed: failed to access port:COM1\n"


def test_mistakes_get_one_line(picogame, game, drive, write, tmp_path):
    broken = write(tmp_path / "broken", {"code.py": "import a\n", "a.py": "\ndef f(:\n"})
    mistakes = {
        "line 2": (broken, drive),
        "has no code.py or main.py": (game / "sound", drive),
        "no drive": (game, tmp_path / "unplugged"),
        "already on": (game, game),
    }
    for cause, arguments in mistakes.items():
        result = picogame("deploy", *arguments)
        assert (result.exit_code, result.output.count("\n")) == (1, 1)
        assert cause in result.output
    assert list(drive.iterdir()) == []
