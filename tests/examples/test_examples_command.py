"""`picogame examples`."""

import pytest
from click.testing import CliRunner
from picogame.cli import main
from picogame.sim import Game
from PIL import Image


def examples(*arguments):
    return CliRunner().invoke(main, ["examples", *map(str, arguments)])


def files(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*.*")}


def test_lists_each_program_with_its_first_line():
    lines = examples().output.splitlines()
    assert "submarine  Submarine: rescue divers, torpedo sharks, and come up for air." in lines
    assert any(line.startswith("dpad ") for line in lines)
    assert not any(len(line) > 110 for line in lines)


@pytest.mark.parametrize(("name", "size"), [("breakout", (320, 240)), ("maze", (128, 64))])
def test_plays_one_on_its_board(name, size, tmp_path):
    result = examples(name, "--headless", "--frames", 2, "--screenshot", tmp_path / "shot.png")
    assert result.exit_code == 0, result.output
    assert Image.open(tmp_path / "shot.png").size == size


def test_a_copy_has_just_the_art_that_it_uses(tmp_path):
    assert examples("tilemap", "--copy", tmp_path).exit_code == 0
    assert files(tmp_path) == {"main.py", "assets.toml", "art/land.png"}
    assert (tmp_path / "assets.toml").read_text() == "[land]\nframes = 7\n"


def test_a_copied_game_plays(tmp_path):
    assert examples("submarine", "--copy", tmp_path / "mine").exit_code == 0
    with Game(tmp_path / "mine", press="0.1:A") as game:
        game.wait(0.5)
        assert game.globals["dive"].lives == 3


def test_a_copy_that_would_overwrite_writes_nothing(tmp_path):
    (tmp_path / "assets.toml").write_text("mine")
    result = examples("dpad", "--copy", tmp_path)
    assert result.exit_code == 1 and "assets.toml already exists" in result.output
    assert files(tmp_path) == {"assets.toml"}
    assert (tmp_path / "assets.toml").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tetris"], "there is no example 'tetris': choose from breakout,"),
        (["--copy", "mine"], "name the example to copy"),
        (["dpad", "--copy", "mine", "--headless"], "--headless does not go with --copy"),
        (["dpad", "--fast"], "No such option"),
    ],
)
def test_a_mistake_gets_one_line(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = examples(*arguments)
    assert result.exit_code and message in result.output and result.output.count("\n") == 1
    assert not files(tmp_path)
