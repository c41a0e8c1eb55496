"""What --watch sees of a game's sources."""

import time

import pytest
from picogame.sim import Game
from picogame.sim.watch import Watch


def notices(game, change):
    watch = Watch()
    playing = Game(game.write("main.py", "try:\n import hero\nexcept ImportError:\n pass"))
    playing.runtime.drive.watch = watch
    with playing:
        playing.wait(1)
    change()
    return any(time.sleep(0.11) or watch.changed() for _ in range(5))


@pytest.mark.parametrize("is_cached", [False, True])
@pytest.mark.parametrize(
    ("place", "is_seen"),
    [("art/hero.png", True), ("hero.bmp", True), ("assets.toml", True), ("art/gem.png", False)],
)
def test_a_save(game, place, is_seen, is_cached):
    game.picture("art/hero.png")
    if is_cached:
        game.run("import hero")
    assert notices(game, lambda: game.write(place, "new")) == is_seen


def test_a_source_that_was_missing(game):
    assert notices(game, lambda: game.picture("new/hero.png"))


def test_a_broken_file_that_the_source_names(game):
    game.write("hero.json", '{"frames": [{"frame": {}}], "meta": {"image": "sheet.png"}}')
    game.write("sheet.png", "half")
    assert notices(game, lambda: game.picture("sheet.png"))
