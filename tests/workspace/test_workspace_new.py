import subprocess
import sys

import pytest
from picogame.sim import Game


@pytest.fixture
def game(picogame, tmp_path):
    folder = tmp_path / "my žába"
    assert picogame("new", folder).exit_code == 0
    return folder


def test_new_games_own_tests_pass(game):
    done = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=game, capture_output=True, text=True
    )
    assert "2 passed" in done.stdout, done.stdout


@pytest.mark.parametrize("board", ["picosystem", "thumby-color", "thumby", "oled"])
def test_game_fits_a_small_screen(board, game):
    with Game(game, board) as playing:
        playing.wait(1)
        label, width = playing.globals["label"].sprite, playing.globals["width"]
        assert label.x + label.bitmap.width <= width
        assert playing.globals["score"] == 0
        while not playing.globals["score"] and playing.frames < 150:
            playing.step()
        assert playing.globals["score"] == 1


def test_its_pictures_are_its_assets(game, picogame):
    assert sorted(path.name for path in game.glob("*.py")) == ["main.py", "test_game.py"]
    listed = picogame("assets", game).output.splitlines()
    assert [line.split()[:2] for line in listed] == [
        ["gem", "art/gem.png:"],
        ["hero", "art/hero.png:"],
    ]
    assert "4 frames" in listed[0]


def test_deployed_game_plays_on_its_stripped_libraries(game, picogame, drive):
    assert "Warning" not in picogame("deploy", game, drive).output
    for library in drive.glob("lib/*"):
        library.rename(drive / library.name)  # ahead of the simulator's own
    pictures = []
    for folder in (game, drive):
        with Game(folder, press="5-6:LEFT") as playing:
            playing.wait(6)
            assert playing.globals["score"] == 1
            assert playing.globals["picogame_ui"].__file__.startswith(str(drive)) == (
                folder == drive
            )
            pictures.append(playing.picture().tobytes())
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize("name", ["", "notes.txt"])
def test_new_never_overwrites(name, picogame, write, contents, tmp_path):
    folder = write(tmp_path / "game", {"notes.txt": "mine"})
    result = picogame("new", folder / name)
    assert (result.exit_code, contents(folder)) == (1, {"notes.txt": "mine"})
    assert "already exists" in result.output


def test_new_fills_a_fresh_repository(picogame, write, tmp_path):
    folder = write(tmp_path / "game", {".git/HEAD": ""})
    assert picogame("new", folder).exit_code == 0
    assert (folder / "main.py").is_file()
