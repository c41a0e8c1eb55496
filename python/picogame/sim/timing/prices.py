"""Turns the work of a frame into milliseconds on a board."""

import functools
import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from picogame.sim.boards import Board
from picogame.sim.timing.values import Work

FILE = Path(__file__).with_name("prices.json")  # from bench/price_python.py
_CACHE_SETS = 1024  # of two lines each


class Chip(NamedTuple):
    cycles: float  # for what takes an RP2040 one
    miss: int  # cycles to fetch a line that the flash cache lacks


# Only the first is measured. The others follow from their cores and their kinds of flash.
_CHIPS = {
    "rp2040": Chip(1, 112),
    "rp2350": Chip(0.65, 84),
    "esp32": Chip(0.9, 60),
    "samd21": Chip(1.2, 0),
}
_OTHER_CHIP = Chip(0.8, 0)


@dataclass(frozen=True)
class Table:
    """The two tables are measured piece by piece, and the rest is fitted to whole games."""

    cycles: dict[str, float]  # for one of a kind, when its code is in the cache
    lines: dict[str, float]  # of the cache, that its code takes
    crowding: float = 1  # how much fuller the cache is than `lines` add up to
    missing: float = 1  # and how many more lines the first use of a kind in a frame touches
    repeating: float = 0.5  # the same for each further use
    callback_lines: float = 150  # lost at each change between the engine and a strip's callback
    variety_lines: float = 25  # for each kind of the engine's work in a frame
    fresh_lines: float = 3  # for the names of each line of Python in a frame
    sound_lines: float = 300  # that mixing and synthesis take between frames
    python: float = 1  # a real game has more names to search than a small test
    composing: float = 1  # the engine as it is loaded, against the one in sim/prices.json


@functools.cache
def measured() -> Table:
    return Table(**json.loads(FILE.read_bytes()))


def misses(table: Table, work: Work) -> Work:
    """How many lines of flash one use of each kind has to fetch again, on average.

    A line is lost when two others have come to its place in the cache. Between two uses of a kind
    comes all that is used more often, and a share of what is used less often.
    """

    def lost(lines_between: float) -> float:
        others = table.crowding * lines_between / _CACHE_SETS
        return 1 - math.exp(-others) * (1 + others)

    lines = table.lines
    used = sorted((count, kind) for kind, count in work.items() if count and lines.get(kind))
    commoner, rarer = sum(lines[kind] for _, kind in used), 0.0
    once = {"variety": table.variety_lines, "fresh line": table.fresh_lines}
    more = sum(work.get(kind, 0) * each for kind, each in once.items())
    first = table.missing * lost(commoner + more + work["sound"] * table.sound_lines)
    found = {kind: first * each for kind, each in once.items()} | {"callback": table.callback_lines}
    for count, kind in used:
        again = table.repeating * lost(commoner + rarer / count)
        found[kind] = lines[kind] * (again + (first - again) / max(count, 1))
        commoner -= lines[kind]
        rarer += lines[kind] * count
    return found


class Prices:
    def __init__(self, board: Board, table: Table) -> None:
        self.table = table
        self._chip = _CHIPS.get(board.entry.chip, _OTHER_CHIP)
        self.ms_per_cycle = 1000 / (board.cpu_hz or math.inf)

    def each(self, work: Work) -> Work:
        """Milliseconds for one of each kind, in a frame that has this work."""
        table, chip, missed = self.table, self._chip, misses(self.table, work)
        scale = table.python * chip.cycles
        return {
            kind: (scale * table.cycles.get(kind, 0) + chip.miss * missed.get(kind, 0))
            * self.ms_per_cycle
            for kind in work
        }

    def steady(self, work: Work) -> float:
        """Milliseconds for kinds whose measure includes their misses."""
        cycles = sum(amount * self.table.cycles.get(kind, 0) for kind, amount in work.items())
        return cycles * self._chip.cycles * self.ms_per_cycle
