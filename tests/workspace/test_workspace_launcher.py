"""Several games on one board."""

import json
import subprocess
import sys
import wave
from pathlib import Path

import pytest
from picogame import loadable
from picogame.workspace.deploy import Step
from PIL import Image

STORED = Path(__file__).with_name("stored")
MICROPYTHON = "--port", "COM7", "--engine", "built-in", "--board", "picopad"

COUNTER = """import hero
try:
    runs = int(open("runs.txt").read())
except OSError:
    runs = 0
with open("runs.txt", "w") as file:
    file.write(str(runs + 1))
print(hero.NAME, open("words.txt").read(), runs)
"""

SAVER = """import picogame_save
save = picogame_save.Save(%s, {"runs": ("B", 0)})
runs = save.load()["runs"]
save.save({"runs": runs + 1})
print(%r, runs)
"""

DRAWING = """import picogame as pg, picogame_game
scene, _, _ = picogame_game.setup(background=pg.rgb565%s)
scene.refresh()
"""


@pytest.fixture
def games(write, tmp_path):
    """Three games whose modules and files have the same names."""
    files = {n: {"main.py": COUNTER, "hero.py": f"NAME = {n!r}", "words.txt": n * 3} for n in "abc"}
    return [write(tmp_path / name, its) for name, its in files.items()]


@pytest.fixture
def put(picogame, drive):
    def run(*games, flags=(), exit_code=0):
        result = picogame("deploy", *games, *(flags or [drive]))
        assert result.exit_code == exit_code, result.output
        return result.output

    return run


@pytest.fixture
def play(drive):
    """What the real MicroPython prints for a game, started as the launcher does or alone."""

    def run(name=None, first=""):
        folder = drive / "games" / name if name else drive
        code = f"""import sys
sys.path[:] = ["", {str(drive / "lib")!r}]
{first}
execfile({next(p.name for p in map(folder.joinpath, ["code.py", "main.py"]) if p.exists())!r})"""
        done = subprocess.run(
            ["micropython", "-c", code], cwd=folder, capture_output=True, text=True
        )
        return (done.stdout + done.stderr).strip()

    return run


@pytest.mark.parametrize("flags", [MICROPYTHON, ()])
def test_each_game_finds_its_own_modules_and_files(games, put, play, flags):
    put(*games, flags=flags)
    assert [play(name) for name in "abca"] == ["a aaa 0", "b bbb 0", "c ccc 0", "a aaa 1"]
    assert "up to date" in put(*games, flags=flags)


def test_games_come_and_go_and_keep_what_they_wrote(games, put, play, drive):
    a, b, c = games
    (drive / "notes.txt").write_text("mine")
    put(a)
    assert play() == "a aaa 0"
    put(b, a)
    assert (play("a"), play("b")) == ("a aaa 1", "b bbb 0")
    assert not (drive / "hero.py").exists()
    (a / "hero.py").write_text("NAME = 'A'")
    put(a, c)
    assert (play("a"), play("c")) == ("A aaa 2", "c ccc 0")
    assert [path.name for path in (drive / "games/b").iterdir()] == ["runs.txt"]
    put(b)
    assert play() == "b bbb 1"
    put(c)
    assert play() == "c ccc 1"
    put(a, b, c.rename(c.with_name("renamed")))
    assert [play(name) for name in "abc"] == ["A aaa 3", "b bbb 2", "c ccc 2"]
    assert (drive / "notes.txt").read_text() == "mine"
    assert not (drive / "picogame-backup").exists()


def test_edits_on_the_board_are_backed_up_when_a_game_goes(games, put, drive):
    put(*games)
    (drive / "games/c/hero.py").write_text("edited")
    put(*games[:2])
    assert (drive / "picogame-backup/1/games/c/hero.py").read_text() == "edited"
    put(games[0])
    assert not (drive / "games").exists()


@pytest.mark.parametrize("stop", [1, 3, 5, 20])
def test_interrupted_move_is_finished_by_repeating_it(games, put, play, monkeypatch, stop):
    put(games[0])
    play()
    apply, steps = Step.apply, iter(range(99))

    def until_unplugged(step, target):
        if next(steps) == stop:
            raise OSError("unplugged")
        apply(step, target)

    with monkeypatch.context() as patch:
        patch.setattr(Step, "apply", until_unplugged)
        put(*reversed(games), exit_code=1)
    put(*reversed(games))
    assert [play(name) for name in "abc"] == ["a aaa 1", "b bbb 0", "c ccc 0"]


@pytest.mark.parametrize("key", ["'best'", "b'best'", "'slot%d' % 1", "str(7)"])
def test_games_with_one_key_keep_their_own_saves(write, tmp_path, put, play, key):
    a, b, c = (write(tmp_path / name, {"main.py": SAVER % (key, name)}) for name in "abc")
    folder = f"import picogame_save_files as f; f._FOLDER = {str(tmp_path / 'saves')!r}"
    put(b)
    assert play(None, folder) == "b 0"
    put(a, b)
    assert [play(name, folder) for name in "abba"] == ["a 0", "b 1", "b 2", "a 1"]
    for game, expected in (a, "a 2"), (c, "c 0"), (b, "b 3"):
        put(game)
        assert play(None, folder) == expected
    put(c, a)
    assert [play(name, folder) for name in "ac"] == ["a 3", "c 1"]


def test_game_that_was_alone_long_ago_still_has_its_save(write, tmp_path, put, play):
    a, b = (write(tmp_path / name, {"main.py": SAVER % (repr(name), name)}) for name in "ab")
    folder = f"import picogame_save_files as f; f._FOLDER = {str(tmp_path / 'saves')!r}"
    for game in a, b:
        put(game)
        play(None, folder)
    put(a, b)
    assert [play(name, folder) for name in "ab"] == ["a 1", "b 1"]


def test_paths_from_the_root_lead_into_the_games_folder(games, write, put, play):
    source = """ROOT, SOUNDS, n = "/", "/sounds", 1
open = listdir = print
open("/words.txt"); open(SOUNDS + "/1.wav"); open(f"/sounds/{n}.wav"); open("/sounds/%d.wav" % n)
open(ROOT + "words.txt"); listdir("/"); open("/out.txt", "w"); open("/sd/words.txt")
print("a/b".split("/"), "3" + "/%d" % 4, "/%d" % 5)
"""
    put(write(games[0], {"main.py": source, "sounds/1.wav": ""}), games[1])
    assert play("a").splitlines() == [
        "/games/a/words.txt",
        *["/games/a/sounds/1.wav"] * 3,
        "/games/a/words.txt",
        "/games/a/",
        "/games/a/out.txt w",
        "/sd/words.txt",
        "['a', 'b'] 3/4 /5",
    ]


def test_each_game_has_the_very_libraries_that_it_has_alone(write, tmp_path, put, drive):
    uses = {"a": "clamp", "b": "clamp", "c": "lerp"}
    games = [
        write(tmp_path / name, {"main.py": f"from picogame_math import {used}"})
        for name, used in uses.items()
    ]
    alone = []
    for game in games:
        put(game)
        alone.append((drive / "lib/picogame_math.py").read_bytes())
    put(*games)
    found = {p.relative_to(drive).as_posix(): p.read_bytes() for p in drive.rglob("*_math.py")}
    assert found == {"lib/picogame_math.py": alone[0], "games/c/lib/picogame_math.py": alone[2]}


def test_on_micropython_each_game_has_the_engine_that_it_has_alone(write, tmp_path, put, drive):
    uses = {"a": "Sprite", "b": "Sprite", "c": "Crowd"}
    games = [write(tmp_path / n, {"main.py": f"from picogame import {x}"}) for n, x in uses.items()]
    put(*games, flags=("--port", "COM7", "--board", "picopad"))
    lean, whole = (loadable.Image("MicroPython", size).code_file for size in ("lean", "whole"))
    assert set(drive.rglob("*.bin")) == {drive / whole, drive / "lib/picogame-lean" / lean}
    starts = [(drive / "games" / name / "main.py").read_text() for name in uses]
    assert ["lib/picogame-lean" in start for start in starts] == [True, True, False]


def test_art_that_is_drawn_from_flash_lies_in_the_root(write, tmp_path, put, circuitpython):
    drive = circuitpython("10.4.0")
    games = [write(tmp_path / name, {"main.py": "import sky_png"}) for name in "ab"]
    for game in games:
        Image.effect_noise((128, 128), 99).save(game / "sky.png")
    copied = [line.split()[1] for line in put(*games).splitlines() if line[:4] == "copy"]
    arts = ["picogame-a-sky_png.dat", "picogame-b-sky_png.dat"]
    assert [path for path in copied if not path.endswith(".bin")][:2] == arts
    assert copied[0] == loadable.Image("CircuitPython").code_file
    assert f"'/{arts[1]}'" in (drive / "games/b/sky_png.py").read_text()
    put(games[0])
    assert [path.name for path in drive.rglob("*.dat")] == ["picogame-sky_png.dat"]


def test_title_and_icon_need_no_work_but_may_be_given(write, tmp_path, put, drive):
    plain = write(tmp_path / "deep_sea", {"main.py": DRAWING % ((0, 0, 255),) + "open('x', 'w')"})
    record = {"title": "Žába", "players": 2}
    given = write(tmp_path / "frog", {"main.py": "", "picogame.json": json.dumps(record)})
    Image.new("RGB", (400, 400), "lime").save(given / "icon.png")
    put(plain, given)
    usual = {"entry": "code.py", "icon": "picogame-icon.bmp"}
    for name, expected, size, color in (
        ("deep_sea", {"title": "Deep sea"}, (96, 72), (0, 0, 255)),
        ("frog", record, (72, 72), (0, 255, 0)),
    ):
        folder = drive / "games" / name
        assert json.loads((folder / "picogame.json").read_bytes()) == usual | expected
        with Image.open(folder / "picogame-icon.bmp") as icon:
            assert (icon.size, icon.convert("RGB").getpixel((9, 9))) == (size, color)
    assert not (plain / "x").exists()


def test_board_has_one_boot_and_one_file_of_settings(games, write, put, drive):
    a, b, c = games
    write(a, {"settings.toml": "X = 1\nY = 2\n", "boot.py": "print(1)"})
    write(b, {"settings.toml": 'Y = 3\nZ = "z"\n', "boot.py": "print(1)"})
    assert "b gets another game's Y" in put(a, b)
    assert (drive / "settings.toml").read_text() == 'X = 1\nY = 2\nZ = "z"\n'
    assert (drive / "boot.py").read_text() == "print(1)"
    assert "one boot.py" in put(a, write(c, {"boot.py": "print(2)"}), exit_code=1)


def test_misspelt_setting_is_named(games, write, put):
    assert "PICOGAME_INVERT?" in put(write(games[0], {"settings.toml": "PICOGAME_INVRT = 1"}))


def test_second_path_is_the_drive_unless_it_is_plainly_a_game(games, write, picogame, drive):
    a, b, c = games
    assert picogame("deploy", a, b).output.endswith("Eject it before you unplug it.\n")
    write(c, {"more.py": "import picogame"})
    assert "no CIRCUITPY drive is mounted" in picogame("deploy", a, c).output
    assert not (c / "code.py").exists()
    picogame("deploy", a, c / "main.py", "--drive", drive)
    assert sorted(path.name for path in (drive / "games").iterdir()) == ["a", "c"]


@pytest.mark.parametrize("version", [1, 2, 3])
def test_stored_drives_take_the_launcher(games, write, put, play, drive, version):
    stored = json.loads((STORED / f"drive_v{version}.json").read_text())
    write(drive, stored)
    if version == 1:
        write(drive, {"runs.txt": "5"})
    put(*games[:: 1 if version == 1 else -1])
    assert [play(name) for name in "ac"] == ["a aaa 5", "c ccc 0"]
    assert json.loads((drive / ".picogame-deploy.json").read_text())["version"] == 3


def test_micropython_starts_the_game_after_a_reset_and_comes_back(games, write, put, drive):
    put(games[0], write(games[1], {"main.py": "print(__name__); 1 / 0"}), flags=MICROPYTHON)
    board = f"""import sys
sys.path[:] = ["", {str(drive / "lib")!r}]
import picogame_next
picogame_next._is_micropython_board = lambda: True
"""

    def after_reset(code):
        command = ["micropython", "-c", board + code]
        return subprocess.run(command, cwd=drive, capture_output=True, text=True).stdout

    menu = "picogame_next.resume(); print('menu', picogame_next.last_error())"
    for name, output, news in ("a", "a aaa 0\n", ""), ("b", "__main__\n", "ZeroDivisionError"):
        folder = drive / "games" / name
        assert not after_reset(f"picogame_next.start('{folder}/main.py', '{folder}'); print('on')")
        assert after_reset("execfile('main.py')").startswith(output)
        assert after_reset(menu).startswith(f"menu {news}")
        assert after_reset(menu) == "menu \n"


def run(*arguments):
    command = [sys.executable, "-m", "picogame", "run", "--headless", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


EACH_IN_TURN = "--press", "0.3:A,1.2:DOWN,1.5:A,2.4:UP,2.7:A,3.6:A", "--seconds", 5


def test_run_starts_each_game_and_comes_back(games, tmp_path):
    files = {name: tmp_path / f"run.{name}" for name in ("record", "gif", "wav")}
    done = run(*games, *EACH_IN_TURN, *(f"--{name}={path}" for name, path in files.items()))
    assert done.stdout.splitlines() == ["a aaa 0", "b bbb 0", "c ccc 0", "a aaa 1"], done.stderr
    with wave.open(str(files["wav"])) as sound:
        assert sound.getnframes() / sound.getframerate() == pytest.approx(5, abs=0.05)
    again = run(*games, "--replay", files["record"])
    assert again.stdout.splitlines() == ["a aaa 2", "b bbb 1", "c ccc 1", "a aaa 3"]


def test_run_keeps_saves_apart_and_outlives_an_error(write, tmp_path):
    games = [write(tmp_path / name, {"main.py": SAVER % ("'k'", name)}) for name in "ac"]
    done = run(*games, write(tmp_path / "b", {"main.py": "1 / 0"}), *EACH_IN_TURN)
    assert (done.stdout.splitlines(), done.returncode) == (["a 0", "c 0", "a 1"], 1)
    assert "ZeroDivisionError" in done.stderr


def test_deployed_folder_runs_in_the_simulator(games, put, drive):
    put(*games)
    done = run(drive, *EACH_IN_TURN)
    assert done.stdout.splitlines() == ["a aaa 0", "b bbb 0", "c ccc 0", "a aaa 1"], done.stderr


def test_huge_number_is_no_fault(deploy, circuitpython):
    circuitpython("10.4.0")
    assert "Deployed" in deploy({"main.py": "x = 7 ** 9000\ny = -7 ** 9000"})


def test_each_game_gets_our_picogame3d_ahead_of_the_firmwares(write, tmp_path, put, circuitpython):
    drive = circuitpython("11.0.0")
    put(*(write(tmp_path / name, {"main.py": "import picogame3d"}) for name in "ab"))
    assert (drive / "games/b/lib/picogame3d.py").is_file()
    assert '__import__("lib.picogame3d")' in (drive / "games/b/code.py").read_text()


def test_a_launcher_of_ones_own_takes_its_roots_along(write, tmp_path, put, drive, contents):
    apps = {
        "games/a/code.py": "import hero, picogame_rand",
        "games/a/hero.py": "",
        "games/a/picogame.json": "{}",
        "games/a/icon.bmp": "BM",
        "more/picogame_b.py": "",
    }
    menu = "import picogame_launcher\npicogame_launcher.run(roots=('games', 'more'))"
    put(write(tmp_path / "all", {"code.py": menu, "notes/plan.py": "", **apps}))
    assert {name: (drive / name).read_text() for name in apps} == apps
    assert not (drive / "notes").exists()
    assert any(name.startswith("lib/picogame_rand.") for name in contents(drive))
