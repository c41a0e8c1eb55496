"""The maze's rules and its traffic on the wire, with MicroPython's modules only."""

import pytest
from picogame.sim import CIRCUITPYTHON

WAYS = {"UP": (0, -1), "DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0)}


@pytest.fixture
def game(example):
    with example("maze", board="oled", without=CIRCUITPYTHON, sound=True) as game:
        game.step()
        yield game


def put(game, hero, flag=(15, 7)):
    for name, (col, row) in ("hero", hero), ("flag", flag):
        game.globals[name].move(8 * col, 8 * row)
    game.step(2)


def cell(game, name):
    return game.globals[name].x // 8, game.globals[name].y // 8


def tap(game, button):
    game.press(button, seconds=0.07)
    game.wait(0.1)


def free_cells(game):
    rows = [f"{bits:016b}" for bits in game.globals["MAZE"]]
    return {(x, y) for y, row in enumerate(rows) for x, bit in enumerate(row) if bit == "0"}


def beeped(game):
    return abs(game.samples().astype(int)).max() > 1000


def test_shows_a_wall_for_each_set_bit(game):
    dark = {
        (col, row)
        for col in range(16)
        for row in range(8)
        if not game.picture().crop((8 * col, 8 * row, 8 * col + 8, 8 * row + 8)).getbbox()
    }
    assert dark == free_cells(game) - {cell(game, "hero"), cell(game, "flag")}


def test_every_free_cell_can_be_reached(game):
    unseen = free_cells(game)
    reached = [unseen.pop()]
    for x, y in reached:
        neighbours = unseen & {(x + dx, y + dy) for dx, dy in WAYS.values()}
        unseen -= neighbours
        reached += neighbours
    assert not unseen


def test_the_hero_faces_the_way_of_each_step_and_each_costs_at_most_60_bytes(game):
    put(game, (2, 4))
    faces = set()
    for way in "DOWN", "UP", "LEFT", "RIGHT":
        (x, y), sent = cell(game, "hero"), game.display.bytes_sent
        tap(game, way)
        x, y = x + WAYS[way][0], y + WAYS[way][1]
        assert cell(game, "hero") == (x, y)
        assert 0 < game.display.bytes_sent - sent <= 60
        faces.add(game.picture().crop((8 * x, 8 * y, 8 * x + 8, 8 * y + 8)).tobytes())
    assert len(faces) == 4
    assert not beeped(game)


def test_a_full_frame_costs_over_1024_bytes(game):
    assert game.display.bytes_sent > 1024


@pytest.mark.parametrize(
    ("start", "way"),
    [((3, 0), "RIGHT"), ((0, 0), "UP"), ((0, 0), "LEFT"), ((0, 7), "DOWN"), ((15, 4), "RIGHT")],
)
def test_walls_and_edges_beep_and_stop_the_hero(game, start, way):
    put(game, start)
    tap(game, way)
    assert cell(game, "hero") == start
    assert game.globals["hero"].frame == list(WAYS).index(way)
    assert beeped(game)


def test_a_taken_flag_moves_to_a_free_cell(game):
    put(game, (0, 0), flag=(1, 0))
    tap(game, "RIGHT")
    assert cell(game, "hero") == (1, 0)
    assert cell(game, "flag") in free_cells(game) - {(1, 0)}


@pytest.mark.parametrize(
    ("button", "mover", "other"), [("A", "flag", "hero"), ("B", "hero", "flag")]
)
def test_a_button_moves_one_of_them_to_any_free_cell_but_the_others(game, button, mover, other):
    before, taken = cell(game, mover), cell(game, other)
    tap(game, button)
    assert cell(game, mover) != before and cell(game, other) == taken
    visited = set()
    for _ in range(2000):
        game.globals["place_at_random"](game.globals[mover])
        visited.add(cell(game, mover))
    assert visited == free_cells(game) - {taken}


def test_select_quits_and_leaves_the_screen_dark(game):
    tap(game, "SELECT")
    assert not game.running
    assert game.picture().getbbox() is None
