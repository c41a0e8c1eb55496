"""A game in C, from a picogame that was installed from a git URL."""

import io
import os
import subprocess
import venv
from pathlib import Path

import pytest
from PIL import Image

ROOT = Path(__file__).parents[2]
LABEL = (4, 4, 154, 16)


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed here")
    venv.create(folder, with_pip=True)
    subprocess.run(
        [folder / "bin/pip", "install", "--no-compile", f"git+{ROOT.as_uri()}"], check=True
    )
    return folder / "bin"


@pytest.fixture
def game(scripts, tmp_path):
    subprocess.run([scripts / "picogame", "new", "--c", tmp_path / "my game"], check=True)
    return tmp_path / "my game"


def build(scripts, game, *options, **more):
    return subprocess.check_output([scripts / "picogame", "build", *options], cwd=game, **more)


def test_it_plays_on_the_desktop_and_keeps_its_best_count(scripts, game, tmp_path):
    def label(script, game):
        saving = {**os.environ, "PICOGAME_SAVES": str(tmp_path)}
        picture = build(scripts, game, "--board=headless", "--run", input=script, env=saving)
        return Image.open(io.BytesIO(picture)).crop(LABEL).tobytes()

    assert Path(build(scripts, game, "--engine", text=True).strip()).is_relative_to(scripts.parent)
    fresh, after_a_catch = label(b"1 -", game), label(b"130 -", game)
    moved = game.rename(tmp_path / "moved")
    assert len({fresh, after_a_catch, label(b"1 -", moved)}) == 3
    window = moved / build(scripts, moved, text=True).strip()
    with pytest.raises(subprocess.TimeoutExpired):
        drivers = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        subprocess.run(window, env={**drivers, "PICOGAME_SAVES": tmp_path}, timeout=1)


def test_it_builds_for_the_consoles(scripts, game):
    for board, start in (("picopad", b"UF2\n"), ("meta", b"\x00\x80\x00\x20")):
        made = game / build(scripts, game, "--board", board, text=True).strip()
        assert made.read_bytes().startswith(start)


def test_cmake_alone_finds_the_engine(scripts, game):
    path = {**os.environ, "PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(["cmake", "-B", "build"], cwd=game, env=path, check=True)
    assert str(scripts.parent) in (game / "build/CMakeCache.txt").read_text()
