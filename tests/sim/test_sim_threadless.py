"""Without threads, as in a browser, a game plays just as it does with them."""

import signal

import pytest
from picogame.sim import Game
from picogame.sim.clock import SECOND

WALK = """
    while True:
        hero.x += 1
        scene.refresh()
        time.sleep(0.01)
"""


class Enough(Exception):
    pass


@pytest.fixture(params=[True, False], ids=["thread", "none"])
def either(request, monkeypatch):
    monkeypatch.setattr(Game, "has_thread", request.param)


def test_a_game_is_paused_at_each_deadline(either, program):
    seen = []

    def deadlines():
        for tenth in 1, 2, 3:
            yield tenth * SECOND // 10
            seen.append((game.now, game.globals["hero"].x))

    with Game(program(WALK), "desktop") as game:
        game.run_slices(deadlines())
    assert seen == [(0.1, 10), (0.2, 19), (0.3, 28)]


def test_the_games_error_comes_out(either, program):
    with Game(program("1 / 0")) as game, pytest.raises(ZeroDivisionError):
        game.run_slices(iter([SECOND]))


def test_the_game_cannot_catch_its_callers_error(either, program):
    def deadlines():
        yield SECOND
        raise Enough

    body = """
        while True:
            try:
                time.sleep(0.1)
            except Exception:
                pass
    """
    with Game(program(body)) as game, pytest.raises(Enough):
        game.run_slices(deadlines())


def test_a_signal_gets_the_caller_out_of_an_endless_loop(program, monkeypatch):
    def enough():
        raise Enough

    monkeypatch.setattr(Game, "has_thread", False)
    body = """
        import signal
        signal.setitimer(signal.ITIMER_REAL, 0.05, 0.05)
        while True:
            hero.x = 1
    """
    with Game(program(body)) as game:
        game.while_busy = enough
        before = signal.signal(signal.SIGALRM, lambda *_: game.look_up())
        try:
            with pytest.raises(Enough):
                game.run_slices(iter([SECOND]))
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, before)
