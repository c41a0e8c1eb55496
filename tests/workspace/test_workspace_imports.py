"""A deployed game finds its own modules, as the real MicroPython shows."""

import random

import pytest

ASKS = {"main.py": "import levels; print(levels.NAME)"}
FORMS = ["levels.py", "levels/__init__.py", "lib/levels.py", "lib/levels/__init__.py"]


@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize("second", FORMS)
@pytest.mark.parametrize("first", FORMS)
def test_earlier_module_gives_way(first, second, by_hand, deploy, drive, write, boot, contents):
    earlier = {first: "NAME = 'A'"}
    write(drive, earlier) if by_hand else deploy(ASKS | earlier)
    game = ASKS | {second: "NAME = 'B'"}
    deploy(game)
    assert boot() == "B"
    assert "NAME = 'A'" in contents(drive).values() or (first == second and not by_hand)
    assert "up to date" in deploy(game)


@pytest.mark.parametrize("place", [form for form in FORMS if form != "levels/__init__.py"])
@pytest.mark.parametrize("whose", ["the game's", "the user's", "empty"])
def test_folder_of_data_hides_no_module(place, whose, deploy, drive, write, boot):
    game, data = ASKS | {place: "NAME = 'B'"}, {"levels/1.bin": "x"}
    deploy(game)
    (drive / "levels").mkdir()
    write(drive, data if whose == "the user's" else {})
    game |= data if whose == "the game's" else {}
    deploy(game)
    assert boot() == "B"
    assert (drive / "levels/1.bin").exists() == (whose != "empty")
    assert "up to date" in deploy(game) or whose == "empty"


@pytest.mark.parametrize("seed", range(12))
def test_any_run_of_games_works_and_loses_nothing(seed, deploy, drive, write, boot, contents):
    chance, mine = random.Random(seed), set()
    for turn in range(6):
        name = chance.choice([*FORMS, "levels.mpy", "levels/a.py", "levels/1.bin", "Levels.py"])
        if not (drive / name).exists():
            write(drive, {name: f"NAME = 'mine {turn}'"})
            mine.add(f"NAME = 'mine {turn}'")
        data = {"levels/2.bin": ""} if chance.random() < 0.3 else {}
        game = ASKS | data | {chance.choice(FORMS): f"NAME = {turn}"}
        deploy(game)
        assert boot() == str(turn)
        assert mine <= set(contents(drive).values())


def test_module_that_moves_keeps_its_relative_imports(deploy, boot):
    files = {"pack/maps.py": "from . import one\nX = one.X", "pack/maps/1.bin": ""}
    deploy(files | {"main.py": "from pack import maps; print(maps.X)", "pack/one.py": "X = 1"})
    assert boot() == "1"


def test_module_does_not_move_under_a_mount_point(deploy, drive, write):
    write(drive, {"saves/placeholder.txt": ""})
    deploy({"main.py": "import saves", "saves.py": ""})
    assert (drive / "saves.py").exists()


def test_game_may_extend_the_search_path(deploy, boot):
    source = "import sys\nsys.path.append('vendor')\nimport typing"
    assert "Warning" not in deploy({"main.py": source, "vendor/typing.py": "print(1)"})
    assert boot() == "1"


def test_earlier_game_takes_no_part(deploy, drive, boot):
    names = ["boot.py", "cheats.py", "json.py", "other.py", "maps/9.txt"]
    deploy(
        {"main.py": "import cheats, json, other; f('maps')"} | dict.fromkeys(names, "print('A')")
    )
    source = "import json, os\ntry: import cheats\nexcept ImportError: print(os.listdir('maps'))"
    deploy({"main.py": source, "maps/1.txt": ""})
    assert boot() == "['1.txt']"
    assert [(drive / "picogame-backup/1" / name).exists() for name in names] == [1, 1, 1, 0, 1]


def test_boards_own_boot_file_and_libraries_stay(deploy, drive, write, contents):
    deploy({"main.py": "import sensor", "lib/sensor.py": "", "boot.py": "1"})
    deploy({"main.py": "import sensor"})
    mine = {"boot.py": "mine", "lib/drivers/a.py": "", "lib/hero.py": ""}
    write(drive, mine)
    game = {"main.py": "import sensor, hero, drivers.b", "hero.py": "", "lib/drivers/b.py": ""}
    assert "Warning" not in deploy(game)
    assert {*mine, "lib/sensor.py"} <= set(contents(drive))


@pytest.mark.parametrize(("old", "new"), [("a.bin", "a.bin/b.bin"), ("a.bin/c/b.bin", "a.bin")])
def test_file_and_folder_make_room_for_each_other(old, new, deploy, drive, write, contents):
    write(drive, {old: "mine"})
    deploy({"main.py": "", new: "game's"})
    assert contents(drive) == {"code.py": "", new: "game's", f"picogame-backup/1/{old}": "mine"}


@pytest.mark.parametrize(
    ("files", "flags", "cause"),
    [
        (
            {"main.py": "import a", "a.py": "\nimport typing"},
            [],
            "a.py:2: CircuitPython has no module typing",
        ),
        ({"main.py": "import picogame_clok"}, [], "no module picogame_clok"),
        ({"main.py": "import storage", "storage.py": ""}, [], "import its own storage"),
        ({"main.py": "import displayio"}, ["--port", "COM7"], "MicroPython has no module"),
        ({"code.py": "import main", "main.py": ""}, ["--port", "COM7"], "the name it gets"),
    ],
)
def test_import_that_would_fail_is_refused(files, flags, cause, deploy, drive):
    assert cause in deploy(files, *flags, exit_code=1)
    assert list(drive.iterdir()) == []


def test_import_that_may_work_is_let_through(deploy):
    guarded = {"main.py": "try: import tool\nexcept ImportError: pass", "tool.py": "import numpy"}
    assert "Warning" not in deploy(guarded)
    assert "main.py:1: adafruit_ticks is not in the game" in deploy(
        {"main.py": "import adafruit_ticks"}
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1250"])
@pytest.mark.parametrize("flags", [[], ["--no-compile"]])
def test_source_as_editors_save_it(encoding, flags, picogame, boot, tmp_path):
    head = "# coding: cp1250\r\n" * (encoding == "cp1250")
    (tmp_path / "game").mkdir()
    (tmp_path / "game/main.py").write_bytes(f"{head}import a; print(a.X, 'č')".encode(encoding))
    (tmp_path / "game/a.py").write_bytes(f"{head}X = 'ž'\r\n".encode(encoding))
    picogame("deploy", tmp_path / "game", "--port", "COM7", "--engine", "built-in", *flags)
    assert boot("main.py") == "ž č"
