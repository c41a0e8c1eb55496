"""`picogame new --c` and `picogame build`. tests/install builds such a game and plays it."""

import pytest


@pytest.mark.parametrize(
    ("folder", "name"),
    [
        ("my žába", "my_zaba"),
        ('a"); b${c}', "a_b_c"),
        ("игра", "game"),
        ("picogame", "my_picogame"),
    ],
)
def test_the_folder_gives_a_plain_name(picogame, tmp_path, folder, name):
    assert picogame("new", "--c", tmp_path / folder).exit_code == 0
    assert f"picogame_add_game({name} main.c)" in (tmp_path / folder / "CMakeLists.txt").read_text()
    assert f'save_name[] = "{name}";' in (tmp_path / folder / "main.c").read_text()


def test_new_never_overwrites(picogame, write, contents, tmp_path):
    folder = write(tmp_path / "game", {"main.c": "mine"})
    assert picogame("new", "--c", folder).exit_code == 1
    assert contents(folder) == {"main.c": "mine"}


def test_build_names_what_is_missing(picogame, tmp_path, monkeypatch):
    assert "has no CMakeLists.txt" in picogame("build", tmp_path).output
    game = tmp_path / "game"
    picogame("new", "--c", game)
    assert "copy the built file" in picogame("build", game, "--board=meta", "--run").output
    monkeypatch.setenv("PATH", "")
    assert "cmake is not on PATH" in picogame("build", game).output
