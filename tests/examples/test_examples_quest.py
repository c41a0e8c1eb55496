"""Lantern Quest, played through its buttons."""

from dataclasses import replace

import pytest
from click.testing import CliRunner
from picogame.cli import main
from picogame.sim import BOARDS, bundled
from picogame.sim.memory import Install
from picogame.sim.memory.report import findings

QUEST = bundled("examples") / "quest"


@pytest.fixture
def play(pilots):
    """Lets the pilot play until a step of the story is reached, or a room."""

    def play(game, goal):
        game.step()
        for _ in range(3000):
            if goal in done(game) or ("field" in game.globals and goal == room(game)):
                game.release(*pilots.BUTTONS)
                game.step(12)
                return
            pilots.play(game, pilots.quest, 1)
        raise AssertionError(f"{goal} was not reached: {done(game)} in {room(game)}")

    return play


def done(game):
    return game.globals["story"].done


def room(game):
    return game.globals["view"].name


def on_stage(game, name):
    return game.globals["say"].__globals__[name]


def menu(game):
    assert on_stage(game, "menu").visible
    return [line.strip("»« ") for line in on_stage(game, "menu").text.split("\n")]


def tap(game, *buttons):
    for button in buttons:
        game.press(button)
        game.wait(0.15)


def read_on(game):
    assert on_stage(game, "dialog").active
    while on_stage(game, "dialog").active:
        tap(game, "A")


def wait_until(game, happened):
    for _ in range(1500):
        if happened():
            return
        game.step()
    raise AssertionError("it did not happen")


def test_is_under_400_lines():
    assert sum(len(path.read_text("utf-8").splitlines()) for path in QUEST.glob("*.py")) < 400


def test_is_played_to_its_end_in_138_kb(example, play):
    small = replace(BOARDS["picopad"], heap=138_000)
    with example("quest", board=small, install=Install(engine="built-in")) as game:
        play(game, "dawn")
        wait_until(game, lambda: on_stage(game, "dialog").active)
        assert on_stage(game, "night").alpha == 0
        read_on(game)
        assert done(game) == set(game.globals["story"].STEPS) - {"drunk"}
        assert game.swallowed == game.notes == []
    with example("quest", nvm=game.nvm) as game:
        game.step(2)
        assert menu(game)[0] == "Game 1: finished"


def test_fits_beside_the_engine_on_micropython(example, play):
    with example("quest", install=Install(micropython=True)) as game:
        play(game, "cave")
        assert findings(game) == []


def test_draws_no_warning():
    result = CliRunner().invoke(main, ["check", str(QUEST), "--press", "0.5:A,2-6:RIGHT+UP"])
    assert result.exit_code == 0
    assert "no errors, no warnings" in result.output


def test_a_fallen_hero_goes_on_from_the_door_with_all_that_was_found(example, play):
    with example("quest") as game:
        play(game, "key")
        hero = game.globals["hero"]
        wait_until(game, lambda: on_stage(game, "dialog").active)
        assert hero.health == 0 and on_stage(game, "night").alpha == 255
        read_on(game)
        game.wait(1)
        door = game.globals["view"].find("village")
        assert (room(game), hero.sprite.x, hero.sprite.y) == ("wood", door.x, door.y)
        assert hero.health == 5 and done(game) == {"sword", "potion", "key"}


def test_the_potion_heals_once(example, play):
    with example("quest") as game:
        play(game, "key")
        hero = game.globals["hero"]
        wait_until(game, lambda: hero.health < 4)
        tap(game, "B")
        assert menu(game) == ["The sword", "The key", "The potion", "Save the game"]
        tap(game, "DOWN", "DOWN", "A")
        assert hero.health == 5
        read_on(game)
        tap(game, "B")
        assert menu(game) == ["The sword", "The key", "Save the game"]


def test_slots_outlast_a_restart_and_each_is_its_own(example, play):
    with example("quest") as game:
        play(game, "wood")  # a door saves
    with example("quest", nvm=game.nvm) as game:
        game.step(2)
        assert menu(game) == ["Game 1: in the wood", "Game 2: new", "Game 3: new"]
        tap(game, "UP", "A")
        assert done(game) == set()
        play(game, "sword")
        tap(game, "B", "UP", "A")  # and so does the bag
    with example("quest", nvm=game.nvm) as game:
        game.step(2)
        assert menu(game) == ["Game 1: in the wood", "Game 2: new", "Game 3: in the village"]
        tap(game, "UP", "A", "DOWN", "A")
        assert menu(game) == ["Game 1: in the wood", "Game 2: new", "Game 3: new"]
        tap(game, "A", "A")
        game.wait(1)
        assert (room(game), done(game)) == ("wood", {"sword"})


def test_the_maps_name_only_steps_and_entrances_that_exist(example):
    with example("quest") as game:
        game.step()
        view, steps = game.globals["view"], game.globals["story"].STEPS
        doors, entrances = set(), set()
        for name in view.levels:
            view.go(name)
            for thing in view.find_all():
                named = {
                    thing.data[key] for key in ("after", "until", "gives") if key in thing.data
                }
                assert named <= set(steps)
                entrances.add((name, thing.name))
            doors |= {(door.data["to"], name) for door in view.find_all("door")}
        assert len(doors) == 4 and doors <= entrances
