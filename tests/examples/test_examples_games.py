"""The two complete games."""

import sys

import pytest

GAMES = {"submarine": "dive", "breakout": "court"}  # the variable that holds each one's rules


@pytest.mark.parametrize("name", GAMES)
def test_a_player_scores_loses_and_restarts_and_the_best_score_is_kept(name, example, pilots):
    with example(name) as game:
        game.wait(1)
        rules, hud = game.globals[GAMES[name]], game.globals["hud"]
        assert hud.banner.visible and rules.lives == 0
        pilots.play(game, getattr(pilots, name), 600)
        assert not hud.banner.visible and rules.score > 0
        game.release(*pilots.BUTTONS)
        game.hold("DOWN", "LEFT")  # into the corner, where the end is certain
        while rules.lives and game.now < 300:
            game.press("A")
            game.wait(0.5)
        game.release("DOWN", "LEFT")
        game.wait(1.5)
        assert hud.banner.visible and rules.lives == 0
        best = rules.score
        game.press("A")
        assert (rules.score, rules.lives, rules.level, hud.banner.visible) == (0, 3, 1, False)
        assert str(best) in best_shown(game)
    with example(name, nvm=game.nvm) as game:
        game.step()
        assert str(best) in best_shown(game)


def best_shown(game):
    hud = game.globals["hud"]
    return (hud.best if "dive" in game.globals else hud.boxes[1]).text


@pytest.mark.parametrize("name", GAMES)
def test_makes_sound_without_clipping(name, example, pilots):
    with example(name, sound=True) as game:
        game.step()
        pilots.play(game, getattr(pilots, name), 120)
        assert 3000 < abs(game.samples().astype(int)).max() < 32767


@pytest.mark.parametrize("name", GAMES)
def test_plays_on_a_board_without_sound(name, example):
    with example(name, without=("synthio",), press="0.1:A,0.5:A") as game:
        game.wait(2)
        assert game.globals[GAMES[name]].lives == 3


@pytest.fixture
def submarine(example):
    with example("submarine", press="0.1:A") as game:
        game.wait(0.4)
        game.globals["dive"].torpedoes.clear()  # the press that starts a game fires too
        yield game, game.globals["dive"]


def test_divers_score_at_the_surface_where_the_tank_fills(submarine):
    game, dive = submarine
    for aboard in 1, 2, 3, 4, 5, 5:  # there is no seat for a sixth
        dive.divers.launch(sys.modules["dive"].DIVER, dive.sub.x, dive.sub.y, 1)
        game.step()
        assert (dive.aboard, dive.score) == (aboard, 0)
    assert dive.oxygen < 900
    dive.divers.clear()
    dive.sub.y = 60
    game.press("UP", seconds=1.5)
    assert (dive.aboard, dive.score, dive.oxygen, dive.level) == (0, 1000, 900, 2)


def test_an_empty_tank_costs_a_life_and_the_divers_aboard(submarine):
    game, dive = submarine
    dive.oxygen, dive.aboard = 3, 2
    game.wait(2)
    assert (dive.lives, dive.aboard, dive.sub.visible) == (2, 0, True)


@pytest.mark.parametrize(("button", "lives", "score"), [("A", 3, 30), ("B", 2, 0)])
def test_a_shark_must_be_shot(submarine, button, lives, score):
    game, dive = submarine
    dive.foes.launch(sys.modules["dive"].SHARK, dive.sub.x + 70, dive.sub.y, -1)
    game.press(button)
    game.wait(1.2)
    assert (dive.lives, dive.score) == (lives, score)


def test_the_sea_gets_busier_and_faster_with_each_level(submarine):
    _, dive = submarine
    crowds, speeds = [], []
    for level in 1, 5:
        dive.level = level
        dive.foes.clear()
        for _ in range(120):
            dive.move_everything()
        crowds.append(len(dive.foes.active))
        speeds.append(max(abs(foe.data.dx) / foe.data.kind.speed for foe in dive.foes.active))
    assert crowds[0] < crowds[1] and speeds[0] < speeds[1]


@pytest.fixture
def breakout(example):
    with example("breakout", press="0.1:A") as game:
        game.wait(0.4)
        yield game, game.globals["court"]


def test_every_wall_can_be_cleared_and_the_next_ball_is_faster(breakout):
    game, court = breakout
    for level in range(2, 8):
        speed = court.speed
        for y in range(0, 240, 6):  # twice in each row, for the steel
            for x in range(8, 248, 24):
                court.wall.strike(x, y)
        assert court.wall.remaining == 0
        game.press("A")
        game.wait(0.2)
        assert court.level == level and court.serving and court.speed > speed


def test_the_fastest_ball_stays_in_the_court_and_out_of_the_bricks(breakout, pilots):
    game, court = breakout
    court.level, bricks = 12, court.wall.bricks
    court.prepare_serve()
    for _ in range(1000):
        pilots.play(game, pilots.breakout, 1)
        for ball in court.balls.items:
            assert not ball.visible or (8 < ball.x < 248 and ball.y > 8)
            if ball.visible and not court.fire_frames:
                assert not bricks.get_tile((ball.x - bricks.x) // 24, (ball.y - bricks.y) // 12)


@pytest.mark.parametrize(("fire_frames", "broken"), [(0, 1), (100, 5)])
def test_only_a_burning_ball_goes_through_bricks(breakout, fire_frames, broken):
    game, court = breakout
    game.press("A")
    court.fire_frames = fire_frames
    ball = court.balls.items[0]
    ball.move(20, 100)
    ball.data = [0, -1]
    game.step(16)
    assert court.wall.remaining == 50 - broken


def test_gifts(breakout):
    game, court = breakout
    game.press("A")
    speed = court.speed
    for gift in range(4):
        court.gift.frame = gift
        court.gift.move(court.paddle.x, court.paddle.y)
        court.gift.visible = True
        game.step()
    assert (court.paddle.bitmap.width, court.balls.count(), court.lives) == (72, 3, 4)
    assert court.speed < speed
