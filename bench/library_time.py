"""The libraries' time in a frame of a game, function by function, on the emulated PicoPad.

A library's time runs from the call of one of its functions to the return, and includes the
built-ins and engine calls that it makes. Callbacks into the game, interrupts and the parts in
brackets are counted apart. A pilot plays, through the buttons' pins. Options that are not listed
here go to the referee, which needs --rom.
"""

import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path

from firmware import drive_options
from games import GAMES, MISS_CYCLES
from heap import drive_files
from picogame.sim.memory import Install
from picogame.workspace.target import PROGRAM_MODULE

BENCH = Path(__file__).resolve().parent
CYCLES_A_MICROSECOND = 125
APART = {
    "mp_hal_delay_ms": "(sleep)",
    "background_callback_run_all": "(sound and USB)",
    "gc_collect": "(collection)",
    "pg_scene_refresh": "(refresh)",  # these two only where the engine is built in
    "py_render": "(render)",
}
_NEEDED = "fun_bc_call", "mp_obj_gen_resume", "gc_alloc", "qstr_str", *APART

Costs = dict[str, float]  # calls, cycles, misses and bytes


def symbols(firmware: str) -> dict[str, int]:
    listing = subprocess.check_output(["arm-none-eabi-nm", firmware], text=True)
    lines = (line.split() for line in listing.splitlines())
    return {line[-1]: int(line[0], 16) for line in lines if line[-1] in _NEEDED}


def measure(game: Path, args: argparse.Namespace, for_referee: list[str]) -> dict[str, Costs]:
    """Each function's own costs in a mean frame."""
    files = drive_files(game, Install(args.micropython, args.engine, args.micropython), None)
    module = PROGRAM_MODULE if f"{PROGRAM_MODULE}.mpy" in files else "played"
    harness = {name: (BENCH / name).read_bytes() for name in ("run_libraries.py", "pilots.py")}
    harness["run_libraries.py"] += f"steer({game.stem!r}, {module!r})\nimport {module}\n".encode()
    files = harness | files
    probe = {"symbols": symbols(args.firmware), "frames": args.frames, "apart": APART}
    node = "node", "--import", BENCH / "library_probe.mjs", BENCH / "referee/referee.js"
    with tempfile.TemporaryDirectory() as folder:
        drive = drive_options(Path(folder), files, args.micropython)
        done = subprocess.run(
            [*node, args.image or args.firmware, *drive, f"--miss={args.miss}", *for_referee],
            env=os.environ | {"LIBRARY_PROBE": json.dumps(probe)},
            capture_output=True,
            text=True,
        )
    if done.returncode or "{" not in done.stdout:
        raise SystemExit(f"{game.name}: {done.stderr}")
    rows = json.loads(done.stdout.splitlines()[-1])
    return {name: {key: n / args.frames for key, n in row.items()} for name, row in rows.items()}


def show(name: str, *rows: Costs) -> None:
    calls, cycles, misses, size = (sum(row[key] for row in rows) for key in rows[0])
    time = cycles / CYCLES_A_MICROSECOND
    print(f"{name:40}{calls:8.2f}{time:9.1f}{misses:8.1f}{size:8.1f}{time / (calls or 1):9.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("firmware", help="an ELF file with its symbols")
    parser.add_argument("games", nargs="+", help=f"paths, or of {', '.join(GAMES)}")
    parser.add_argument("--image", help="that firmware as a UF2 file, to run in its place")
    parser.add_argument("--micropython", action="store_true", help="the firmware is that")
    parser.add_argument("--engine", choices=("loadable", "built-in"), default="built-in")
    parser.add_argument("--frames", type=int, default=600, help="how many to time (600)")
    parser.add_argument("--miss", default=MISS_CYCLES, help="cycles for a miss of the flash cache")
    args, for_referee = parser.parse_known_args()
    for game in args.games:
        rows = measure(GAMES.get(game) or Path(game).resolve(), args, for_referee)
        rows = dict(sorted(rows.items(), key=lambda row: -row[1]["cycles"]))
        libraries = {name: row for name, row in rows.items() if name.startswith("picogame_")}
        apart = {name: row for name, row in rows.items() if name.startswith("(")}
        own = {name: row for name, row in rows.items() if name not in apart | libraries}
        print(f"{game:40}{'calls':>8}{'us':>9}{'misses':>8}{'bytes':>8}{'us/call':>9}")
        show("the libraries", *libraries.values())
        show("the game", *own.values())
        for name, row in (apart | libraries | own).items():
            if row["cycles"]:
                show(name.removeprefix("picogame_"), row)


if __name__ == "__main__":
    main()
