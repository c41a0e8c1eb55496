"""Runs the device benchmark under the referee and prints each scene beside the original's figure.

The exit status is 1 if a picture is wrong, or with --check if a figure has grown.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).resolve().parents[1]
sys.path.append(str(BENCH))

import baselines  # noqa: E402
from baselines import Row, read_rows  # noqa: E402

IMAGE = BENCH.parent / "build/device/bench.elf"
RECORDED = BENCH / "device/recorded.csv"
FRAMES = 30
TOLERANCE = 1.03

# Each variant's arguments for the referee.
VARIANTS = {
    "instant": ["--instant"],
    "cold": ["--cold"],
    "rgb444": ["--set", "BENCH_RGB444=1"],
    "scroll": ["--set", "BENCH_SCROLL=1"],
    "mode3": ["--set", "BENCH_MODE3=1"],
    "blocking": ["--set", "BENCH_BLOCKING=1"],
}

# Recorded and checked besides every scene with default settings.
WATCHED = (
    ("sidescroll", "scroll"),
    ("swarm", "rgb444"),
    ("swarm", "mode3"),
    ("swarm", "blocking"),
    ("few", "cold"),
    ("quiet", "cold"),
)


@dataclass
class Run:
    scene: str
    variants: tuple[str, ...]
    frames: Row
    full: Row
    stack: int
    profile: list[str]

    @property
    def label(self) -> str:
        return "+".join((self.scene, *self.variants))


def scenes_in(source: str) -> list[str]:
    return re.findall(r'\{"(\w+)", \1\}', (BENCH / "device" / source).read_text())


GROUPS = {
    "twelve": scenes_in("scenes.c"),
    "play": scenes_in("play_scenes.c"),
    "wide": scenes_in("wide_scenes.c"),
}


def measure(scene: str, variants: tuple[str, ...], options: argparse.Namespace) -> Run:
    command = ["node", BENCH / "referee/referee.js", IMAGE, "--seconds", "3"]
    command += ["--set", f"BENCH_ONLY={scene}", "--set", f"BENCH_FRAMES={options.frames}"]
    command += [argument for variant in variants for argument in VARIANTS[variant]]
    if options.miss:
        command += baselines.MISS
    if options.profile:
        command += ["--profile", IMAGE.with_suffix(".nm")]
    if options.pictures:
        command += ["--pictures", options.pictures]
    done = subprocess.run([str(part) for part in command], capture_output=True, text=True)
    stack = re.search(r"^stack \w+ (\d+)$", done.stderr, re.MULTILINE)
    if done.returncode or not stack:
        raise SystemExit(f"{scene} failed:\n{done.stderr}")
    rows = read_rows(done.stdout)
    profile = re.findall(r"^profile (.*)$", done.stderr, re.MULTILINE)
    return Run(scene, variants, rows[scene], rows[f"{scene}.full"], int(stack[1]), profile)


def picture_fault(run: Run) -> str | None:
    if run.frames["crc32"] != run.full["crc32"]:
        return "differs from a full repaint"
    comparable = "rgb444" not in run.variants and int(run.frames["intervals"]) == FRAMES
    if comparable and baselines.ends_otherwise(run.scene, run.frames["crc32"]):
        return "differs from the original"
    return None


def print_table(runs: list[Run], variants: tuple[str, ...], miss: bool) -> None:
    """The original's figure stands beside ours where it was taken in the same way."""
    if "instant" in variants:
        ours, unit, digits = "mean_cycles", "cycles", 0
        columns = "compose_cycles", "full_repaint_cycles"
    else:
        ours, unit, digits = "mean_ms", "ms", 3
        columns = "mean_ms_rgb444" if "rgb444" in variants else "mean_ms", "full_repaint_ms"
    gains: dict[str, tuple[list[float], list[float]]] = {}
    print(f"{'':18}{'a refresh, ' + unit:^26}{'a full repaint, ' + unit:^26}")
    pair = f"{'ours':>9}{'original':>9}{'gain':>8}"
    counts = "".join(f"{name:>8}" for name in ("bytes", "changed", "windows", "misses"))
    print(f"{'scene':18}{pair}{pair}{'worst ms':>10}{counts}{'stack':>6} picture")
    for run in runs:
        group = next(name for name, scenes in GROUPS.items() if run.scene in scenes)
        line = f"{run.label if run.variants != variants else run.scene:18}"
        for side, (row, column) in enumerate(zip((run.frames, run.full), columns)):
            line += f"{float(row[ours]):9.{digits}f}"
            original = baselines.figure(run.scene, column, miss)
            if original and run.variants == variants:
                gain = original / float(row[ours])
                gains.setdefault(group, ([], []))[side].append(gain)
                line += f"{original:9.{digits}f}{gain:7.2f}x"
            else:
                line += " " * 17
        line += "{worst_ms:>10}{mean_bytes:>8}".format_map(run.frames)
        line += f"{baselines.changed_bytes(run.scene):>8}"
        line += "{mean_windows:>8}{mean_misses:>8}".format_map(run.frames)
        print(f"{line}{run.stack:6} {run.frames['crc32']} {picture_fault(run) or 'ok'}")
        for entry in run.profile:
            print("    {:18}{:>9} {}".format(*entry.split(maxsplit=2)))
    for group, sides in gains.items():
        means = "".join(
            f"{statistics.geometric_mean(found):13.2f}x{'':12}" for found in sides if found
        )
        print(f"{'geometric mean, ' + group:30}{means}".rstrip())


def print_idle_sprite_cost(runs: list[Run]) -> None:
    cycles = {run.scene: int(run.frames["mean_cycles"]) for run in runs}
    for suffix, camera in (("", "still"), ("_pan", "moving")):
        if {"town" + suffix, "city" + suffix} <= cycles.keys():
            each = (cycles["city" + suffix] - cycles["town" + suffix]) / (2000 - 200)
            print(f"a sprite off screen, camera {camera}: {each:.1f} cycles a frame")


def flash_size() -> int:
    """The bytes of code and constants in the core, before a linker drops what is unused."""
    command = ["arm-none-eabi-size", "--totals", str(IMAGE.with_name("libpicogame.a"))]
    return int(subprocess.check_output(command, text=True).splitlines()[-1].split()[0])


def figures(runs: list[Run]) -> list[tuple[str, str, str]]:
    rows = [(run.label, run.frames["mean_ms"], run.frames["crc32"]) for run in runs]
    return [*rows, ("flash_bytes", str(flash_size()), "")]


def within_record(runs: list[Run]) -> bool:
    recorded = read_rows(RECORDED.read_text())
    faults = []
    for name, figure, crc in figures(runs):
        if name not in recorded:
            faults.append(f"{name} has no recorded figure")
        elif float(figure) > TOLERANCE * float(recorded[name]["figure"]):
            faults.append(f"{name} grew from {recorded[name]['figure']} to {figure}")
        elif crc != recorded[name]["crc32"]:
            faults.append(f"{name} ends on another picture")
    if faults:
        print(*faults, "If that is meant, run `make record`.", sep="\n")
    return not faults


def main() -> int:
    every_scene = [scene for group in GROUPS.values() for scene in group]
    groups = GROUPS | {"all": every_scene}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", default=["all"], help=f"names, {', '.join(groups)}")
    parser.add_argument(
        "--miss", action=argparse.BooleanOptionalAction, default=True, help="model the flash cache"
    )
    for variant in VARIANTS:
        parser.add_argument(f"--{variant}", action="store_true")
    parser.add_argument("--profile", action="store_true", help="show cycles by function")
    parser.add_argument("--frames", type=int, default=FRAMES, help="fewer make a quick estimate")
    parser.add_argument("--pictures", metavar="FOLDER", help="save each scene's last frame")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--check", action="store_true", help=f"compare with {RECORDED.name}")
    parser.add_argument("--record", action="store_true", help=f"rewrite {RECORDED.name}")
    options = parser.parse_intermixed_args()

    scenes = [scene for name in options.scenes for scene in groups.get(name, [name])]
    if unknown := set(scenes) - set(every_scene):
        parser.error(f"no scene {', '.join(unknown)}; there are {', '.join(every_scene)}")
    variants = tuple(variant for variant in VARIANTS if getattr(options, variant))
    jobs = [(scene, variants) for scene in scenes]
    if options.check or options.record:
        if scenes != every_scene or variants or not options.miss or options.frames != FRAMES:
            parser.error("--check and --record take all scenes with default settings")
        jobs += [(scene, (variant,)) for scene, variant in WATCHED]
    with ThreadPoolExecutor(options.jobs) as pool:
        runs = list(pool.map(lambda job: measure(job[0], job[1], options), jobs))

    print_table(runs, variants, options.miss)
    passed = not any(map(picture_fault, runs))
    print_idle_sprite_cost(runs)
    if options.record and passed:
        rows = [("name", "figure", "crc32"), *figures(runs)]
        RECORDED.write_text("".join(",".join(row) + "\n" for row in rows))
    if options.check:
        passed &= within_record(runs)
    return 0 if passed else 1


if __name__ == "__main__":
    raise SystemExit(main())
