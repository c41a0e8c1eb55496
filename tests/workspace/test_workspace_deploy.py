"""Deploying, to a temporary folder as the drive and through a fake mpremote."""

import errno
import json
import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from picogame.workspace.deploy import Step

STORED_DRIVE = Path(__file__).with_name("stored") / "drive_v1.json"
PICO = "COM7 e661 2e8a:0005 Microsoft None"
PRINTER = "COM3 None 1a86:7523 wch.cn USB Serial"

MPY_CROSS = """
import sys
open(sys.argv[2], "wb").write(b"%s" + open(sys.argv[-1], "rb").read())
"""


@pytest.fixture
def game(write, tmp_path):
    files = {"main.py": "import hero, picogame_clock\n", "hero.py": "X = 1\n", "sound/hit.wav": "!"}
    return write(tmp_path / "game", files)


@pytest.fixture(params=["drive", "mpremote"])
def board(request, picogame, drive):
    """A board of each kind: its files, the name of its program, and how to deploy to it."""
    if request.param == "drive":
        entry, where = "code.py", [drive]
    else:
        entry, where = "main.py", ["--port", "COM7", "--engine", "built-in", "--no-compile"]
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
    data, libraries = ["lib/picogame_clock.rest", "sound/hit.wav"], ["clock.py", "rest.py"]
    assert first == [*data, "hero.py", *(f"lib/picogame_{n}" for n in libraries), board.entry]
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


def test_drive_with_a_manifest_of_version_1_keeps_working(deploy, drive, write, contents, boot):
    stored = json.loads(STORED_DRIVE.read_text())
    write(drive, stored)
    write(drive, {"picogame.py": ""})  # the firmware's
    assert boot() == "old boot\nold hero old levels"
    game = {"main.py": "import picogame_pool, levels; print(levels.N)", "levels.py": "N = 2"}
    assert "the built-in engine" in deploy(game, "--no-compile")
    assert "up to date" in deploy(game, "--no-compile")
    assert boot() == "2"
    files = contents(drive)
    assert {name for name in files if name.startswith("picogame-backup")} == {
        "picogame-backup/1/code.py",
        "picogame-backup/2/boot.py",
        "picogame-backup/2/levels/__init__.py",
    }
    for name in "settings.toml", "hero.py", "sound/hit.wav":
        assert files[name] == stored[name]


def test_damaged_manifest_claims_nothing(deploy, drive):
    deploy({"main.py": "1"})
    manifest = drive / ".picogame-deploy.json"
    manifest.write_text(manifest.read_text()[:30])
    assert "back up code.py" in deploy({"main.py": "2"})


def test_each_change_is_flushed_after_it_is_made(deploy, drive, monkeypatch):
    flushed = []

    def note(descriptor):
        found = (p for p in [drive, *drive.rglob("*")] if p.stat() == os.fstat(descriptor))
        flushed.append((next(found), (drive / "code.py").exists()))

    monkeypatch.setattr(os, "fsync", note)
    deploy({"main.py": "", "a/b.wav": ""})
    assert (drive / "a", False) in flushed
    assert flushed[-2:] == [(drive / "code.py", True), (drive, True)]


def test_file_larger_than_the_drive_is_refused_unread(picogame, game, drive, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1 << 20))
    for name, said in ("song.wav", "song.wav has 1,099,511,627,776"), ("hero.py", "no board can"):
        with (game / name).open("wb") as file:
            file.truncate(1 << 40)
        assert said in picogame("deploy", game, drive).output
        (game / name).unlink()


@pytest.mark.parametrize("names", [("a.wav", "A.WAV"), ("hit.wav", "HIT.wav/b.wav")])
def test_names_that_are_one_on_a_drive_are_refused(names, deploy, drive):
    assert "one name" in deploy({"main.py": "", **dict.fromkeys(names, "")}, exit_code=1)
    assert list(drive.iterdir()) == []


def test_name_that_a_drive_cannot_hold_is_refused(deploy, circuitpython):
    circuitpython("10.4.0")
    assert "cannot hold the name why?.wav" in deploy({"main.py": "", "why?.wav": ""}, exit_code=1)


def test_drive_keeps_the_case_that_a_folder_has(deploy, drive, write, contents):
    deploy({"main.py": "", "sound/a.wav": "1"})
    (drive / "sound").rename(drive / "Sound")
    write(drive, {".PICOGAME-DEPLOY.JSON": ""})  # FAT would find the manifest by this name
    assert "up to date" in deploy({"main.py": "", "sound/a.wav": "1"})
    deploy({"main.py": "", "sound/a.wav": "2"})
    assert contents(drive) == {"code.py": "", "Sound/a.wav": "2"}


def test_users_file_in_another_case_is_backed_up(deploy, drive, write, contents):
    write(drive, {"Code.py": "mine"})
    deploy({"main.py": "1"})
    assert contents(drive) == {"code.py": "1", "picogame-backup/1/Code.py": "mine"}


@pytest.mark.parametrize(
    "source",
    [
        "open('best.txt', 'w')",
        "NAME = '/best.txt'\nopen(NAME, mode='a')",
        "def keep(name): open(name, 'r+b')\nkeep('best.txt')",
        "open('new', 'w'); os.rename('new', 'best.txt')",
        "open('%s.txt' % player, 'w')",
    ],
)
def test_players_file_is_not_replaced(source, board, game, write):
    board.deploy(write(game, {"main.py": source, "best.txt": "0"}))
    write(board.root, {"best.txt": "900"})
    assert "keeps its own best.txt" in board.deploy(write(game, {"best.txt": "5"})).output
    assert (board.root / "best.txt").read_text() == "900"


def test_players_file_may_be_a_module(deploy, drive, write):
    write(drive, {"best.py": "BEST = 900"})
    deploy({"main.py": "import best; open('best.py', 'w')", "best.py": "BEST = 5"})
    assert (drive / "best.py").read_text() == "BEST = 900"


def test_file_that_the_game_only_reads_is_brought_up_to_date(deploy, drive, write):
    write(drive, {"level.txt": "old"})
    deploy({"main.py": "open('level.txt'); open('best.txt', 'w')", "level.txt": "new"})
    assert (drive / "level.txt").read_text() == "new"


def test_saves_are_neither_copied_nor_moved(board, game, write, contents):
    names = ["picogame_saves/a.dat", "picogame.sav", "saves/picogame.bak"]
    write(board.root, dict.fromkeys(names, "player"))
    files = {"main.py": f"import saves, os; os.listdir(); {names}", "saves.py": ""}
    assert board.deploy(write(game, files | dict.fromkeys(names, "simulator"))).exit_code == 0
    assert [contents(board.root)[name] for name in names] == ["player"] * 3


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
        "lib/picogame_clock.rest",
        "lib/picogame_rest.mpy",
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


@pytest.mark.parametrize(
    ("ports", "said"),
    [
        ([PRINTER, PICO], "Deployed to COM7. The game is starting."),
        ([PRINTER], "no MicroPython board"),
        ([PICO, PICO.replace("COM7", "COM8")], "one of COM7, COM8"),
    ],
)
def test_micropython_board_is_found(ports, said, picogame, game, monkeypatch):
    monkeypatch.setenv("FAKE_PORTS", "\n".join(ports))
    assert said in picogame("deploy", game).output


def test_mpremote_problems_get_one_line(picogame, game):
    result = picogame("deploy", game, "--port", "COM1")
    assert result.output == "Error: mpremote failed: failed to access port:COM1\n"


def test_mistakes_get_one_line(picogame, game, drive, write, tmp_path):
    broken = write(tmp_path / "broken", {"code.py": "import a\n", "a.py": "\ndef f(:\n"})
    mistakes = {
        "line 2": (broken, drive),
        "has no code.py or main.py": (game / "sound", drive),
        "no drive": (game, tmp_path / "unplugged"),
        "already on": (game, game),
        "waits for firmware": (game, write(tmp_path / "RPI-RP2", {"INFO_UF2.TXT": ""})),
        "no board 'picopod'": (game, drive, "--board", "picopod"),
    }
    for cause, arguments in mistakes.items():
        result = picogame("deploy", *arguments)
        assert (result.exit_code, result.output.count("\n")) == (1, 1)
        assert cause in result.output
    assert list(drive.iterdir()) == []


@pytest.mark.parametrize("path", ["'state.json'", "name"])
def test_another_games_state_goes_to_the_backup(path, deploy, drive, write, contents):
    source = f"def save(name): open({path}, 'w')\nopen('state.json')\n"
    deploy({"main.py": source, "state.json": "A"})
    write(drive, {"state.json": "A, played"})
    deploy({"main.py": source, "state.json": "A, as left by the simulator"})
    deploy({"main.py": source + "# edited, and moved", "state.json": "A"})
    assert contents(drive)["state.json"] == "A, played"
    deploy({"main.py": source + "# another game", "state.json": "B"})
    assert contents(drive)["state.json"] == "B"
    assert contents(drive)["picogame-backup/1/state.json"] == "A, played"


def test_write_to_any_name_does_not_adopt_a_strange_file(deploy, drive, write, contents):
    write(drive, {"level.txt": "strange"})
    deploy({"main.py": "def save(name): open(name, 'w')\nopen('level.txt')", "level.txt": "mine"})
    assert contents(drive)["level.txt"] == "mine"
    assert contents(drive)["picogame-backup/1/level.txt"] == "strange"
