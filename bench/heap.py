"""Measures the free heap of games in play on the emulated PicoPad, beside the simulator's count.

Each game goes on the drive as `picogame deploy` puts it there. The figures replace those of the
same route in heap.csv. Options that are not listed here go to the referee, which needs --rom.
"""

import argparse
import contextlib
import csv
import io
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from firmware import drive_options
from heap_limits import LIMITS
from picogame.assets.catalog import Catalog
from picogame.files import read
from picogame.sim import BOARDS, Game
from picogame.sim.memory import Install, deployed
from picogame.workspace.compiler import find_compiler, given_compiler
from picogame.workspace.target import Firmware

BENCH = Path(__file__).resolve().parent
RECORDED = BENCH / "heap.csv"
EXAMPLES = "breakout", "parallax", "submarine", "hud.py", "effects.py", "raycaster.py", "sprites.py"
GAMES = {
    path.stem: path
    for path in (
        *(BENCH.parent / "examples" / name for name in EXAMPLES),
        *sorted((BENCH / "programs").glob("*.py")),
    )
}
COLUMNS = "game", "route", "start_free", "start_block", "free", "block"
Row = dict[str, str]

_DEFAULT = Install(compiled=False)  # the route that LIMITS are sized for


def probed(name: str, folder: Path) -> Path:
    """A copy of the game in `folder`, whose refreshes end in heap_probe.frame()."""
    text = LIMITS.get(name)
    if not text:
        game = GAMES.get(name) or Path(name)
        root = game if game.is_dir() else game.parent
        for place in Catalog(root).places:
            if game.is_dir() or not place.endswith(".py"):
                (folder / place).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(root / place, folder / place)
        text = (game / "main.py" if game.is_dir() else game).read_text()
    text = re.sub(r"(?m)\.refresh\(\)$", r"\g<0>; heap_probe.frame()", text)
    (folder / "main.py").write_text("import heap_probe\n" + text)
    shutil.copy(BENCH / "heap_probe.py", folder)
    return folder / "main.py"


def figures(printed: str) -> tuple[int, int] | None:
    """The free heap and its largest block, as the probe printed them."""
    found = re.search(r"heap (\d+) (\d+)", printed)
    return (int(found[1]), int(found[2])) if found else None


def install_of(route: str) -> Install:
    interpreter, engine, form = route.split()
    return Install(interpreter == "MicroPython", engine, form == "compiled")


def predict(row: Row) -> tuple[int, int] | None:
    """What the probe finds in the simulator, on a board with the heap of the row's firmware."""
    board = replace(
        BOARDS["picopad"], heap=int(row["start_free"]), largest_block=int(row["start_block"])
    )
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()) as out:
        program = probed(row["game"], Path(folder))
        run = Game(program, board, install=install_of(row["route"]))
        with run, contextlib.suppress(MemoryError, KeyboardInterrupt):
            run.wait(60)
    return figures(out.getvalue())


def drive_files(program: Path, install: Install, mpy_cross: str | None) -> dict[str, bytes]:
    """The files for a drive without folders, the one to import first."""
    firmware = Firmware(install.interpreter)
    compiler = given_compiler(mpy_cross, firmware) if mpy_cross else find_compiler(firmware)
    board = BOARDS["picopad"].entry
    files = deployed.files(program, board, install, compiler if install.compiled else None)
    entry = read(files.pop(firmware.entry))
    return {"played.py": entry} | {Path(place).name: read(data) for place, data in files.items()}


def emulate(options: argparse.Namespace, files: dict[str, bytes]) -> tuple[int, int] | None:
    """None if the game ran out of memory."""
    with tempfile.TemporaryDirectory() as folder:
        drive = drive_options(Path(folder), files, options.micropython)
        command = ["node", BENCH / "referee/referee.js", options.firmware, *drive]
        printed = subprocess.run([*command, *options.for_referee], capture_output=True, text=True)
    if not figures(printed.stderr) and "MemoryError" not in printed.stderr:
        raise SystemExit(printed.stderr)
    return figures(printed.stderr)


def recorded() -> list[Row]:
    return list(csv.DictReader(io.StringIO(RECORDED.read_text()))) if RECORDED.exists() else []


def record(row: Row) -> None:
    rows = {(each["route"], each["game"]): each for each in (*recorded(), row)}
    with RECORDED.open("w", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS, lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows[key] for key in sorted(rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("firmware", help="a UF2 or ELF file")
    parser.add_argument("--game", action="append", help="a name, or a path (not recorded); all")
    parser.add_argument("--micropython", action="store_true", help="the firmware is that")
    parser.add_argument("--engine", choices=("loadable", "built-in"), default="loadable")
    parser.add_argument("--mpy-cross", metavar="PROGRAM", help="CircuitPython's, to compile with")
    parser.add_argument("--no-compile", action="store_true")
    options, rest = parser.parse_known_args()
    options.for_referee = rest
    compiled = bool(options.mpy_cross or options.micropython) and not options.no_compile
    install = Install(options.micropython, options.engine, compiled)
    route = str(install).replace(",", "").replace(" engine", "")

    probe = (BENCH / "heap_probe.py").read_bytes()
    start = emulate(options, {"played.py": probe + b"report()\n"})
    assert start
    print(f"{route}: {start[0]} free at the start, {start[1]} in one block")
    print(f"{'':14}{'free':>8}{'counted':>9}{'error':>8}{'block':>9}{'counted':>9}")
    for name in options.game or [*GAMES, *(() if install != _DEFAULT else LIMITS)]:
        with tempfile.TemporaryDirectory() as folder:
            files = drive_files(probed(name, Path(folder)), install, options.mpy_cross)
        free, block = emulate(options, files) or (0, 0)
        row = dict(zip(COLUMNS, map(str, (name, route, *start, free, block))))
        counted, its_block = predict(row) or (0, 0)
        print(f"{Path(name).stem:14}{free:8}{counted:9}{counted - free:+8}{block:9}{its_block:9}")
        sys.stdout.flush()
        if name in GAMES or name in LIMITS:
            record(row)


if __name__ == "__main__":
    main()
