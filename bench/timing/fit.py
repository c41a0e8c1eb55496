"""Fits a few factors of the prediction to the whole frames in frames.csv, and prints each error.

The exit status is 1 if a game is off by more than 25 % and 0.5 ms.
"""

import argparse
import dataclasses
import json
import sys
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

sys.path.append(str(Path(__file__).parents[1]))

import games  # noqa: E402
import pilots  # noqa: E402
from picogame.sim import BOARDS, Game  # noqa: E402
from picogame.sim.profiler import Profiler  # noqa: E402
from picogame.sim.timing import frames, prices  # noqa: E402
from picogame.sim.timing.stopwatch import Lap  # noqa: E402

FITTED = (  # the others are judged, but never fitted to
    *("breakout", "camera", "effects", "hud", "particles", "raycaster", "road", "sounds"),
    *("terrain", "arcade", "dunes", "flock", "jukebox", "orbits", "roguelike", "ticker"),
)
GUESSES = {
    field.name: field.default
    for field in dataclasses.fields(prices.Table)
    if field.default is not dataclasses.MISSING
}
PULL = 0.05  # of each factor towards its guess
ROUNDS = 6


def play(name: str, count: int) -> list[Lap]:
    """The frames that games.py times."""
    laps: list[Lap] = []
    with Game(games.GAMES[name], seed=1) as game:
        Profiler(game).stopwatch.listeners.append(laps.append)
        game.step()
        pilots.play(game, getattr(pilots, name, lambda variables, frame: 0), count)
    return laps[-count:]


def is_close(predicted_ms: float, measured_ms: float) -> bool:
    return abs(predicted_ms - measured_ms) <= max(0.25 * measured_ms, 0.5)


def predict(laps: list[Lap], table: prices.Table) -> tuple[float, float]:
    """The mean milliseconds and misses of a frame."""
    priced = prices.Prices(BOARDS["picopad"], table)
    misses = []
    for lap in laps:
        work = lap.bill.all_work()
        misses.append(sum(work[kind] * each for kind, each in prices.misses(table, work).items()))
    return fmean(frames.price(lap.bill, priced)[0].ms for lap in laps), fmean(misses)


def fit(played: dict[str, list[Lap]], recorded: dict[str, games.Row]) -> prices.Table:
    """Least squares on logarithms. The misses count too, so that each factor keeps to its job."""

    def table(logs: np.ndarray) -> prices.Table:
        values = np.exp(logs) * [*GUESSES.values()]
        factors: dict[str, Any] = {
            name: float(f"{value:.4g}") for name, value in zip(GUESSES, values)
        }
        return dataclasses.replace(prices.measured(), **factors)

    def errors(logs: np.ndarray) -> np.ndarray:
        found = list(PULL * logs)
        for name in FITTED:
            truth = [float(recorded[name][key]) for key in ("mean_ms", "mean_misses")]
            found += list(np.log(np.divide(predict(played[name], table(logs)), truth)) * (1, 0.3))
        return np.array(found)

    logs = np.zeros(len(GUESSES))
    for _ in range(ROUNDS):
        now = errors(logs)
        slopes = [(errors(logs + nudge) - now) / 0.05 for nudge in 0.05 * np.eye(len(logs))]
        logs -= np.clip(np.linalg.lstsq(np.transpose(slopes), now, rcond=None)[0], -0.5, 0.5)
    return table(logs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="judge the factors as they are")
    check = parser.parse_args().check
    recorded = games.recorded()
    played = {name: play(name, int(row["frames"])) for name, row in recorded.items()}
    table = prices.measured() if check else fit(played, recorded)
    if not check:
        prices.FILE.write_text(json.dumps(dataclasses.asdict(table), indent=2) + "\n")
    passed = True
    print(f"{'ms a frame':12}{'emulated':>9}{'predicted':>10}{'error':>8}{'misses':>8}{'ours':>7}")
    for name, row in recorded.items():
        truth, (ours, misses) = float(row["mean_ms"]), predict(played[name], table)
        passed &= is_close(ours, truth)
        remarks = " held out" * (name not in FITTED) + " TOO FAR" * (not is_close(ours, truth))
        figures = f"{truth:9.2f}{ours:10.2f}{ours / truth - 1:+8.1%}"
        print(f"{name:12}{figures}{row['mean_misses']:>8}{misses:7.0f}{remarks}")
    return 0 if passed else 1


if __name__ == "__main__":
    raise SystemExit(main())
