"""The count against the emulated firmware's figures, which bench/heap.py has recorded."""

import sys
from pathlib import Path

import pytest

BENCH = Path(__file__).parents[2] / "bench"
MOST_ABOVE, MOST_BELOW = 8_000, 16_000

sys.path.insert(0, str(BENCH))
try:
    import heap
finally:
    sys.path.remove(str(BENCH))

ROWS = heap.recorded()


@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row['game']}, {row['route']}")
def test_free_heap_in_play(row):
    counted = heap.predict(row)
    if row["game"].endswith("_fails"):
        assert (row["free"], counted) == ("0", None)
    else:
        assert int(row["free"]) > 0 and counted
        error = counted[0] - int(row["free"])
        assert -MOST_BELOW <= error <= MOST_ABOVE, "if the game has changed, run bench/heap.py"


def test_every_program_is_recorded():
    assert {row["game"] for row in ROWS} == {*heap.GAMES, *heap.LIMITS}
