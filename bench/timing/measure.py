"""Measures what each kind of Python's work costs on your CircuitPython firmware, emulated.

It rewrites the simulator's timing/prices.json; run fit.py afterwards. Options that are not listed
here go to the referee, which needs --rom for this kind of firmware.
"""

import argparse
import ast
import dataclasses
import json
import sys
import tempfile
import textwrap
from pathlib import Path

import numpy as np

sys.path.append(str(Path(__file__).parents[1]))

import games  # noqa: E402
import operations  # noqa: E402
from picogame.sim import Game  # noqa: E402
from picogame.sim.timing import prices  # noqa: E402
from picogame.sim.timing.counter import Counter  # noqa: E402
from picogame.sim.timing.stopwatch import sound_work, total  # noqa: E402
from picogame.sim.timing.values import Work  # noqa: E402

TURNS = 8
STATEMENTS = operations.ONE_AT_A_TIME | operations.BY_THE_NUMBER
RUNS = {  # kind: what prepares it, and what is timed
    **{kind: ("pass", statement) for kind, statement in STATEMENTS.items()},
    **{kind: (first, "gc.collect()") for kind, first in operations.COLLECTIONS.items()},
    **{kind: (first, operations.SOUND_LOOP) for kind, first in operations.SOUNDS.items()},
}
_NOT_LOCAL = {"GLOBAL", "print", "hash", "iter", "oct", "pow", "chr", "range", "a", "b"}
_RUN = """
def prepare():
    {first}
def run(turns, marker=marker, {names}):
    marker.value = True
    for _ in range(turns):
{statement}
    marker.value = False
RUNS.append((prepare, run))
"""


def program(kinds: list[str]) -> str:
    parts = [Path(__file__).with_name("things.py").read_text()]
    for first, statement in map(RUNS.__getitem__, kinds):
        used = {node.id for node in ast.walk(ast.parse(statement)) if isinstance(node, ast.Name)}
        names = ", ".join(f"{name}={name}" for name in sorted(used - _NOT_LOCAL))
        body = textwrap.indent(statement, 8 * " ")
        parts.append(_RUN.format(first=first, names=names, statement=body))
    return "".join(parts) + "if sys.implementation.name != 'cpython':\n    measure()\n"


@dataclasses.dataclass
class Sample:
    """One turn of a statement."""

    work: Work
    drawing_cycles: float  # which the meter accounts for
    cycles: float = 0
    cycles_with_misses: float = 0
    first_misses: float = 0


def count(path: Path, kinds: list[str]) -> dict[str, Sample]:
    samples = {}
    with Game(path) as game:
        game.wait(10)
        drawn: list[float] = []
        game.frame_listeners.append(lambda drawing: drawn.append(drawing.ms * drawing.refreshed))
        counter = Counter(game, lambda fps: None, lambda: False)
        for kind, (prepare, run) in zip(kinds, game.globals["RUNS"]):
            prepare()
            totals = []
            for turns in 0, 1:
                drawn.clear()
                sys.settrace(counter)
                run(turns)
                sys.settrace(None)
                totals.append(total(counter.take()))
            work = {name: amount - totals[0].get(name, 0) for name, amount in totals[1].items()}
            work["drawing"] = kind == "drawing"
            if kind in operations.COLLECTIONS:
                game.heap.count()
                work = {"collected byte": game.heap.used}
            elif kind in operations.SOUNDS:
                work = sound_work(game.speaker)
            samples[kind] = Sample(work, sum(drawn) * (game.board.cpu_hz or 0) / 1000)
    return samples


def measure(firmware: str, kinds: list[str], options: list[str]) -> dict[str, Sample]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "code.py")
        path.write_text(program(kinds))
        samples = count(path, kinds)
        start = Path(folder, "start.py")
        start.write_text("import main\n")
        rows, _ = games.emulate(firmware, path, "loadable", [start], options)
    found = {row["name"]: np.array([row["mean_cycles"], row["mean_misses"]], float) for row in rows}
    for number, sample in enumerate(samples.values()):
        none, one, many = (found[f"{number}.{run}"] for run in ("none", "one", "many"))
        warm_none = none[0] - games.MISS_CYCLES * none[1], 0
        cycles, misses = (many - warm_none) / TURNS
        sample.cycles = cycles - games.MISS_CYCLES * misses - sample.drawing_cycles
        sample.cycles_with_misses, sample.first_misses = many[0] / TURNS, (one - none)[1]
    return samples


def solve(samples: dict[str, Sample], cycles: dict[str, float]) -> Work:
    """The prices that give each statement its cycles. One that would be negative is left out."""
    kinds = list(cycles)
    while True:
        amounts = [[samples[row].work.get(kind, 0) for kind in kinds] for row in kinds]
        found = np.linalg.solve(amounts, [cycles[kind] for kind in kinds])
        if found.min() >= 0:
            return {kind: float(f"{price:.3g}") for kind, price in zip(kinds, found)}
        del kinds[found.argmin()]


def table(samples: dict[str, Sample], cpu_hz: int) -> prices.Table:
    cycles = solve(samples, {kind: samples[kind].cycles for kind in STATEMENTS})
    taken = {kind: sample.cycles_with_misses for kind, sample in samples.items()}
    cycles |= solve(samples, {kind: taken[kind] for kind in operations.COLLECTIONS})
    silence, *sounds = operations.SOUNDS
    cycles |= solve(samples, {kind: cpu_hz * (1 - taken[silence] / taken[kind]) for kind in sounds})
    lines: Work = {}
    for kind in operations.ONE_AT_A_TIME:
        shared = sum(lines.get(other, 0) for other, used in samples[kind].work.items() if used)
        lines[kind] = max(round(samples[kind].first_misses - shared), 0)
    return prices.Table(cycles, lines)


def write(found: prices.Table) -> None:
    prices.FILE.write_text(json.dumps(dataclasses.asdict(found), indent=2) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("firmware", help="a UF2 or ELF file that can load the engine")
    args, options = parser.parse_known_args()
    options.append(f"--miss={games.MISS_CYCLES}")
    statements = list(STATEMENTS)
    batches = [statements[at : at + 60] for at in range(0, len(statements), 60)]  # to fit the heap
    samples: dict[str, Sample] = {}
    for kinds in *batches, [*operations.COLLECTIONS, *operations.SOUNDS]:
        samples |= measure(args.firmware, kinds, options)
    write(table(samples, 125_000_000))


if __name__ == "__main__":
    main()
