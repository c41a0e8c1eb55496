"""Each way to install the package plays a game in a fresh environment outside the checkout."""

import subprocess
import sys
import venv
from pathlib import Path

import pytest
from PIL import Image

ROOT = Path(__file__).parents[2]
FIND_EXAMPLES = "import picogame.sim; print(picogame.sim.bundled('examples'))"


def wheel(folder):
    command = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT]
    subprocess.run(command, check=True)
    (built,) = folder.glob("picogame-*.whl")
    return built


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_a_fresh_install_plays_a_bundled_game(tmp_path, source):
    def run(program, *arguments, env=None):
        command = [tmp_path / "env/bin" / program, *arguments]
        return subprocess.check_output(command, cwd=tmp_path, text=True, env=env)

    venv.create(tmp_path / "env", with_pip=True)
    run("pip", "install", "--no-compile", source(tmp_path))
    examples = Path(run("python", "-c", FIND_EXAMPLES).strip())
    assert examples.is_relative_to(tmp_path)
    options = ["--headless", "--frames", "30", "--screenshot", "game.png"]
    run("picogame", "run", examples / "submarine", *options)
    picture = Image.open(tmp_path / "game.png")
    assert picture.size == (320, 240)
    assert len(picture.getcolors(65536)) > 8

    no_tools = {"PATH": "", "HOME": str(tmp_path)}
    run("picogame", "export", examples / "submarine", "-o", "game.html", env=no_tools)
    assert (tmp_path / "game.html").stat().st_size > 500_000
