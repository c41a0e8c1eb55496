"""What holds for every example, and for all their art."""

import pytest
from picogame.cli.examples import programs
from picogame.sim import Game, bundled
from picogame.sim.memory.report import findings
from PIL import Image

EXAMPLES = bundled("examples")
GAMES = "", "breakout/", "maze/", "parallax/", "quest/", "submarine/"
ART = sorted(
    f"{game}art/{path.name}" for game in GAMES for path in EXAMPLES.glob(f"{game}art/*.png")
)
BUTTONS = "0.1:A,0.2-0.6:RIGHT,0.5-0.8:DOWN,0.7:B,0.9:A,1-1.3:LEFT,1.2-1.4:UP,1.5-3:A"


def colors(path):
    return {rgba for _, rgba in Image.open(path).convert("RGBA").getcolors() if rgba[3]}


@pytest.mark.parametrize("name", programs())
def test_runs_within_the_boards_memory(name):
    with Game(programs()[name], "oled" if name == "maze" else "picopad", press=BUTTONS) as game:
        game.step()
        first = game.picture()
        game.wait(2)
        assert game.running
        assert game.picture() != first
        assert game.swallowed == game.notes == []
        assert findings(game) == []


@pytest.mark.parametrize("name", ART)
def test_art_is_in_our_palette(name):
    assert colors(EXAMPLES / name) <= colors(EXAMPLES / "art/palette.png")


def test_saving_keeps_only_what_was_saved(example):
    with example("saving.py", press="0.1:A,0.4:A,0.7:B,1:A") as game:
        game.wait(1.5)
        assert game.globals["values"] == {"coins": 3}
    with example("saving.py", nvm=game.nvm) as game:
        game.step()
        assert game.globals["values"] == {"coins": 2}


def test_the_camera_stops_at_the_worlds_corner(example):
    with example("camera.py") as game:
        game.step()
        game.globals["body"][:2] = 600, 440
        game.wait(2)
        assert game.globals["scene"].view == (-320, -240)
