"""The platformer's feel, to the pixel."""

import random

import pytest

GROUND = 192


@pytest.fixture
def game(example):
    with example("parallax") as game:
        game.step(3)
        yield game


def path(game, frames, axis):
    """How far the fox moves in each of the next frames."""
    places = [getattr(game.globals["fox"], axis)]
    for _ in range(frames):
        game.step()
        places.append(getattr(game.globals["fox"], axis))
    return [after - before for before, after in zip(places, places[1:], strict=False)]


def wait_for(game, question):
    """Step to the first frame that has seen a change of the buttons."""
    for _ in range(5):
        game.step()
        if getattr(game.globals["buttons"], question)():
            return
    pytest.fail("the game saw no button")


def test_runs_four_pixels_a_frame_and_stops_at_a_wall(game):
    game.hold("LEFT")
    wait_for(game, "just_pressed")
    assert path(game, 8, "x") == [-4] * 6 + [0, 0]
    assert game.globals["body"][0] == 24


def test_runs_as_fast_on_a_panel_that_shows_fewer_frames(game):
    game.globals["clock"].set_fps(40)
    game.hold("RIGHT")
    wait_for(game, "just_pressed")
    assert sum(path(game, 40, "x")) == pytest.approx(4 * 60, abs=4)


@pytest.mark.parametrize("button", ["A", "UP"])
def test_a_held_jump_slows_by_one_and_falls_at_most_twelve(game, button):
    game.hold(button)
    wait_for(game, "just_pressed")
    assert game.globals["fox"].y == GROUND - 14
    assert path(game, 31, "y") == [*range(-13, 13), 12, 12, 3, 0, 0]


def test_letting_go_cuts_the_jump(game):
    game.hold("A")
    wait_for(game, "just_pressed")
    game.release("A")
    wait_for(game, "just_released")
    assert path(game, 4, "y") == [-2, -1, 0, 1]  # cut to -4, which that frame's gravity made -3


def test_there_is_no_jump_in_mid_air(game):
    game.globals["body"][1] = 0
    game.step()
    game.hold("A")
    assert path(game, 8, "y") == list(range(2, 10))


def test_a_block_overhead_ends_a_jump(game):
    game.globals["body"][0] = 7 * 24
    game.hold("A")
    wait_for(game, "just_pressed")
    assert path(game, 4, "y") == [-13, -1, 1, 2]


@pytest.mark.parametrize(("x", "camera_x"), [(60, 0), (500, 340), (1110, 48 * 24 - 320)])
def test_the_camera_is_centred_inside_the_level(game, x, camera_x):
    game.globals["body"][:2] = x - 8, 0
    game.step()
    assert game.globals["scene"].view == (-camera_x, 0)


def test_clouds_repeat_and_follow_a_third_of_the_camera(game):
    def cloud_row():
        return [game.pixel(x, 85) for x in range(320)]

    pattern = cloud_row()[72:144]
    assert len(set(pattern)) > 1
    game.globals["ground"].fill(0)
    for coin in game.globals["coins"]:
        coin.visible = False
    for camera_x in 1, 2, 3, 100, 217, 832:
        game.globals["body"][:2] = camera_x + 152, 130
        game.step()
        assert cloud_row() == [pattern[(x + camera_x // 3) % 72] for x in range(320)]


def test_wild_play_collects_coins_and_never_leaves_the_level(game):
    chance = random.Random(1)
    coins = len(game.globals["coins"])
    for _ in range(100):
        game.press(chance.choice(["LEFT", "RIGHT", "RIGHT", "RIGHT"]), "A", seconds=0.25)
        game.wait(0.05)
        assert 24 < game.globals["fox"].x < 47 * 24 and game.globals["fox"].y <= GROUND
    assert len(game.globals["coins"]) < coins
