"""Times the engine on firmware, built in or loaded, on the emulated PicoPad.

It prints each call or scene beside the original's figure. Options that are not listed here go to
the referee, which needs --rom for this kind of firmware.
"""

import argparse
import statistics
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import baselines
from baselines import BENCH, read_rows
from littlefs import LittleFS
from picogame import loadable


def drive_options(folder: Path, files: dict[str, bytes], micropython: bool) -> list[str | Path]:
    """What makes the referee run the first of these files."""
    if not micropython:
        for name, data in files.items():
            (folder / name).write_bytes(data)
        return [folder / name for name in files]
    volume = LittleFS(block_size=4096, block_count=352, prog_size=256)  # as on a Pico
    main = f"import time; time.sleep(0.2); import {Path(next(iter(files))).stem}"
    for name, data in {**files, "main.py": main.encode()}.items():
        with volume.open(name, "wb") as file:
            file.write(data)
    (folder / "volume").write_bytes(volume.context.buffer)
    return ["--volume", folder / "volume", "--drive", "0xa0000"]


def sources(*names: str) -> dict[str, bytes]:
    return {name: (BENCH / name).read_bytes() for name in names}


def emulate(options: argparse.Namespace, files: dict[str, bytes], miss: bool) -> tuple[str, str]:
    """The referee's table, and what the program printed."""
    if options.loadable:
        engine = loadable.files(
            loadable.Image("MicroPython" if options.micropython else "CircuitPython")
        )
        files |= {Path(place).name: data for place, data in engine.items()}
    with tempfile.TemporaryDirectory() as folder:
        drive = drive_options(Path(folder), files, options.micropython)
        command = ["node", options.referee, options.firmware, *drive, *options.for_referee]
        command += baselines.MISS if miss else []
        done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    return done.stdout, done.stderr


def print_table(unit: str, rows: Sequence[tuple[str, float, float | None, str]]) -> None:
    print(f"{unit:20}{'ours':>10}{'original':>10}{'gain':>8}")
    for name, ours, original, note in rows:
        beside = f"{original:10.5g}{original / ours:7.2f}x" if original else ""
        print(f"{name:20}{ours:10.5g}{beside:18} {note}")
    if gains := [original / ours for _, ours, original, _ in rows if original]:
        print(f"{'geometric mean':40}{statistics.geometric_mean(gains):7.2f}x")


def calls(options: argparse.Namespace) -> None:
    baseline = baselines.CALLS
    table, printed = emulate(options, sources("run_calls.py"), miss=False)  # as the baseline
    rows = []
    for name, row in read_rows(table).items():
        cycles = float(row["mean_cycles"])
        if name.startswith("pass_"):
            repeats, empty = int(name.removeprefix("pass_")), cycles
        else:
            each = round((cycles - empty) / repeats)
            rows.append((name, float(each), float(baseline[name]["value"]), ""))
    print_table("cycles a call", rows)
    for _, name, size in (line.split() for line in printed.splitlines() if line.startswith("heap")):
        print(f"{'heap ' + name:20}{size:>10}{baseline['heap_' + name]['value']:>10}")


def refreshes(options: argparse.Namespace, module: str) -> None:
    """Times the SCENES of a module."""
    files = sources("run_scenes.py", "scenes.py", f"{module}.py")
    # MicroPython has no settings.toml to take these from.
    settings = {"MODULE": module, "ONLY": options.only}
    files["run_scenes.py"] = files["run_scenes.py"].replace(
        b"SETTINGS = {}", f"SETTINGS = {settings}".encode()
    )
    measured = read_rows(emulate(options, files, options.miss)[0])
    rows = []
    for name, ours in measured.items():
        if name.endswith(".full"):
            continue
        note = "{crc32}{mean_misses:>6} misses{mean_windows:>6} windows".format_map(ours)
        note += f"{ours['mean_bytes']:>7} bytes"
        if changed := baselines.changed_bytes(name):
            note += f" for{changed:>6} changed"
        if ours["crc32"] != measured[name + ".full"]["crc32"]:
            note += " differs from a full repaint"
        elif baselines.ends_otherwise(name, ours["crc32"]):
            note += " differs from the original"
        original = baselines.figure(name, "mean_ms", options.miss)
        rows.append((name, float(ours["mean_ms"]), original, note))
    print_table("ms a refresh", rows)


def main() -> None:
    modules = {
        "scenes": "scenes",
        "play": "play_scenes",
        "wide": "wide_scenes",
        "small": "small_scenes",
    }
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("firmware", help="a UF2 or ELF file")
    parser.add_argument("parts", nargs="+", choices=["calls", *modules])
    parser.add_argument("--only", default="", help="scene names, separated by commas")
    parser.add_argument(
        "--miss",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="model the flash cache; never for calls",
    )
    parser.add_argument("--loadable", action="store_true", help="put the engine on the drive")
    parser.add_argument("--micropython", action="store_true", help="it is that; scenes only")
    parser.add_argument("--referee", default=BENCH / "referee/referee.js")
    options, rest = parser.parse_known_args()
    options.for_referee = rest
    for part in options.parts:
        if part == "calls":
            calls(options)
        else:
            refreshes(options, modules[part])


if __name__ == "__main__":
    main()
