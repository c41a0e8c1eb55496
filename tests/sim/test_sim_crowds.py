"""The simulator counts a crowd and a field as a board does."""

from picogame.sim import Game

PROGRAM = """
import gc
import picogame as pg

dot = pg.Bitmap(bytes(2), 1, 1)
sprites, world = [pg.Sprite(dot) for _ in range(100)], pg.Tilemap(dot, 40, 30)
crowd = field = before = between = after = None
gc.collect()
before = gc.mem_alloc()
crowd = pg.Crowd(sprites)
gc.collect()
between = gc.mem_alloc()
field = pg.Field(world, 1, 1)
gc.collect()
after = gc.mem_alloc()
"""


def test_their_heap_is_that_of_circuitpython(tmp_path):
    (tmp_path / "main.py").write_text(PROGRAM)
    with Game(tmp_path / "main.py") as game:
        game.wait(0.1)
        before, between, after = (game.globals[name] for name in ("before", "between", "after"))
    assert abs(between - before - 4528) <= 64
    assert abs(after - between - 5344) <= 64
