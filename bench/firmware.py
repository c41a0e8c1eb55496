"""Times the engine on firmware, built in or loaded, on the emulated PicoPad.

It prints each call or scene beside the original's figure. Options that are not listed here go to
the referee, which needs --rom for this kind of firmware.
"""

import argparse
import csv
import io
import statistics
import subprocess
import tempfile
from pathlib import Path

from littlefs import LittleFS
from picogame import loadable

BENCH = Path(__file__).resolve().parent


def read_rows(text: str) -> dict[str, dict[str, str]]:
    """CSV rows by their first column."""
    return {next(iter(row.values())): row for row in csv.DictReader(io.StringIO(text))}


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


def emulate(options: argparse.Namespace, *programs: str) -> tuple[str, str]:
    """The referee's table, and what the program printed."""
    files = {name: (BENCH / name).read_bytes() for name in programs}
    if options.loadable:
        engine = loadable.files(
            loadable.Image("MicroPython" if options.micropython else "CircuitPython")
        )
        files |= {Path(place).name: data for place, data in engine.items()}
    with tempfile.TemporaryDirectory() as folder:
        drive = drive_options(Path(folder), files, options.micropython)
        command = ["node", options.referee, options.firmware, *drive, *options.for_referee]
        done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    return done.stdout, done.stderr


def print_table(unit: str, rows: list[tuple[str, float, float, str]]) -> None:
    print(f"{unit:20}{'ours':>10}{'original':>10}{'gain':>8}")
    for name, ours, original, note in rows:
        print(f"{name:20}{ours:10.5g}{original:10.5g}{original / ours:7.2f}x {note}")
    mean = statistics.geometric_mean(original / ours for _, ours, original, _ in rows)
    print(f"{'geometric mean':40}{mean:7.2f}x")


def calls(options: argparse.Namespace) -> None:
    baseline = read_rows((BENCH / "baseline_calls.csv").read_text())
    table, printed = emulate(options, "run_calls.py")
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


def scenes(options: argparse.Namespace) -> None:
    measured = read_rows(emulate(options, "run_scenes.py", "scenes.py")[0])
    rows = []
    for name, original in read_rows((BENCH / "baseline.csv").read_text()).items():
        ours = measured[name]
        note = ours["crc32"]
        if ours["crc32"] != measured[name + ".full"]["crc32"]:
            note += " differs from a full repaint"
        elif ours["crc32"] != original["crc32"]:
            note += " differs from the original"
        rows.append((name, float(ours["mean_ms"]), float(original["mean_ms"]), note))
    print_table("ms a frame", rows)


def main() -> None:
    parts = {"calls": calls, "scenes": scenes}
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("firmware", help="a UF2 or ELF file")
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--loadable", action="store_true", help="put the engine on the drive")
    parser.add_argument("--micropython", action="store_true", help="it is that; scenes only")
    parser.add_argument("--referee", default=BENCH / "referee/referee.js")
    options, rest = parser.parse_known_args()
    options.for_referee = rest
    for part in options.parts:
        parts[part](options)


if __name__ == "__main__":
    main()
