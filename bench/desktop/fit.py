"""Fits the simulator's prices to the emulated PicoPad, and prints the error of each scene.

With --check it only judges them, against bench/device/recorded.csv.
The exit status is 1 if a scene is off by more than 15 % and 0.2 ms.
"""

import argparse
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

sys.path += [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "device")]

import picogame as pg  # noqa: E402
import play_scenes  # noqa: E402
import report  # noqa: E402
import scenes  # noqa: E402
import wide_scenes  # noqa: E402
from baselines import read_rows  # noqa: E402
from picogame.sim import BOARDS, Device, meter  # noqa: E402

BUILDS: list[Any] = [*scenes.SCENES, *play_scenes.SCENES, *wide_scenes.SCENES]
BUILDS += wide_scenes.city, wide_scenes.city_pan
SCENES = {build.__name__: build for build in BUILDS}
# Judged, but never fitted to.
HELD_OUT = ("mirrors", "cobbles", "shaft", "scores", "clouds", "hoops", "circuit")
# With --instant the wire takes no time, which shows the work that it usually hides.
RUNS = [(scene, variant) for variant in ("", "instant") for scene in SCENES]
RUNS += [(scene, variant) for variant in ("rgb444", "blocking") for scene in ("swarm", "meadow")]
BOARD = replace(BOARDS["picopad"], heap=None)  # the 2000 sprites of `city` fit only in C
CYCLES_A_MS = (BOARD.cpu_hz or 0) / 1000

# Cycles, roughly. The fit stays near these where the scenes leave a price open.
GUESSES = {
    "frame": 2000,
    "hidden_layer": 20,
    "panned_layer": 30,
    "shown_layer": 250,
    "changed_layer": 400,
    "ordered_layer": 275,
    "changed_particle": 250,
    "swept_cell": 80,
    "swept_detail": 400,
    "read_row": 100,
    "read_byte": 1,
    "traced_layer": 1500,
    "strip": 300,
    "layer_in_strip": 400,
    "stamp": 150,
    "stamp_row": 30,
    "rotated_row": 200,
    "plain_tile": 40,
    "filled_pixel": 1.3,
    "direct_pixel": 4,
    "indexed_pixel": 7,
    "packed_pixel": 16,
    "keyed_pixel": 2.5,
    "effect_pixel": 6,
    "scaled_pixel": 10,
    "rotated_pixel": 10,
    "blended_pixel": 50,
    "veiled_pixel": 12,
    "twelve_bit_pixel": 20,
    "visited_particle": 30,
    "visited_triangle": 80,
    "called_pixel": 1.5,
    "sifted_pixel": 2,
    "transfer": 100,
    "window": 600,
    "blocking_byte": 1.5,
}
GUESS_WEIGHT = 0.15
ROUNDS = 8

Run = tuple[str, str]


def measure(run: Run) -> list[float]:
    """The emulated cycles of a mean frame and of a full repaint."""
    scene, variant = run
    options = argparse.Namespace(frames=report.FRAMES, profile=False, pictures=None, miss=True)
    measured = report.measure(scene, (variant,) if variant else (), options)
    return [float(row["mean_cycles"]) for row in (measured.frames, measured.full)]


def recorded() -> dict[Run, float]:
    """The emulated milliseconds of a mean frame, as `make record` has left them."""
    rows = read_rows(report.RECORDED.read_text())
    labels = {run: "+".join(filter(None, run)) for run in RUNS}
    return {run: float(rows[label]["figure"]) for run, label in labels.items() if label in rows}


def predict(run: Run, prices: dict[str, float]) -> list[tuple[float, np.ndarray]]:
    """The predicted cycles and the work of the same two."""
    name, variant = run
    drawings: list[meter.Drawing] = []
    device = Device(BOARD)
    device.meter.prices.update(prices, **({"byte": 0} if variant == "instant" else {}))
    device.frame_listeners.append(drawings.append)
    with device:
        fast = pg.Display(device.display, rgb444=variant == "rgb444")
        strips = [bytearray(scenes.W * 8 * 2) for _ in range(2)]
        display = device.display if variant == "blocking" else fast
        scene = pg.Scene(display, *strips, background=scenes.BACKGROUND)
        step = SCENES[name](scene)
        scene.refresh()
        for frame in range(1, report.FRAMES + 1):
            step(frame)
            scene.refresh()
        scene.invalidate()
        scene.refresh()
    return [
        (CYCLES_A_MS * fmean(each.ms for each in part), np.mean([each.work for each in part], 0))
        for part in (drawings[1:-1], drawings[-1:])
    ]


def fit(measured: dict[Run, list[float]]) -> dict[str, float]:
    """Least squares on relative errors, over the prices' logarithms so that none turns negative."""
    columns = [meter.WORK_KINDS.index(kind) for kind in GUESSES]
    guesses = np.array(list(GUESSES.values()), float)
    prices = guesses.copy()
    for _ in range(ROUNDS):
        slopes = list(GUESS_WEIGHT * np.eye(len(prices)))
        errors = list(GUESS_WEIGHT * np.log(guesses / prices))
        for run, truths in measured.items():
            if run[0] not in HELD_OUT:
                for truth, (cycles, work) in zip(truths, predict(run, dict(zip(GUESSES, prices)))):
                    slopes.append(work[columns] * prices / truth)
                    errors.append(1 - cycles / truth)
        step = np.linalg.lstsq(np.array(slopes), np.array(errors), rcond=None)[0]
        prices *= np.exp(np.clip(step, -0.7, 0.7))
    return {kind: float(f"{price:.3g}") for kind, price in zip(GUESSES, prices)}


def judge(measured: dict[Run, float]) -> bool:
    passed = True
    print(f"{'ms a refresh':22}{'emulated':>9}{'predicted':>10}{'error':>8}")
    for run, truth in measured.items():
        if run[1] != "instant":
            ours = predict(run, {})[0][0] / CYCLES_A_MS
            close = abs(ours - truth) <= max(0.15 * truth, 0.2)
            remarks = " held out" * (run[0] in HELD_OUT) + " TOO FAR" * (not close)
            print(f"{' '.join(run):22}{truth:9.3f}{ours:10.3f}{ours / truth - 1:+8.1%}{remarks}")
            passed &= close
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="judge the prices as they are")
    if parser.parse_args().check:
        return 0 if judge(recorded()) else 1
    runs = [run for run in RUNS if not (run[1] == "instant" and run[0] in HELD_OUT)]
    with ThreadPoolExecutor(2) as pool:
        measured = dict(zip(runs, pool.map(measure, runs)))
    meter.PRICES.write_text(json.dumps(fit(measured), indent=2) + "\n")
    return 0 if judge({run: cycles[0] / CYCLES_A_MS for run, cycles in measured.items()}) else 1


if __name__ == "__main__":
    raise SystemExit(main())
