"""Plays the game in the simulator. Run it with `pytest`."""

from pathlib import Path

from picogame.sim import Game

PROGRAM = Path(__file__).with_name("main.py")


def test_standing_under_the_gem_catches_it() -> None:
    with Game(PROGRAM) as game:
        game.wait(4.5)
        assert game.globals["score"] == 1


def test_walking_away_misses_it() -> None:
    with Game(PROGRAM) as game:
        game.hold("LEFT")
        game.wait(4.5)
        assert game.globals["player"].x == 0
        assert game.globals["score"] == 0
