"""Times whole frames of games on your CircuitPython firmware, on the emulated PicoPad.

`mean_ms` is the whole frame without its wait, and `refresh_ms` the part of it in refresh().
Each goes on the drive as `picogame deploy` would put it there. Options that are not listed here
go to the referee, which needs --rom for this kind of firmware.
"""

import argparse
import csv
import io
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

BENCH = Path(__file__).resolve().parent
RECORDED = BENCH / "frames.csv"
MISS_CYCLES = 112
_EXAMPLES = (
    *("submarine", "breakout", "parallax", "camera.py", "effects.py", "hud.py", "isometric.py"),
    *("mode7.py", "particles.py", "raycaster.py", "road.py", "sounds.py", "terrain.py"),
    *("dpad.py", "retained.py", "sprites.py", "tilemap.py"),
)
GAMES = {
    path.stem: path
    for path in (
        *(BENCH.parent / "examples" / name for name in _EXAMPLES),
        *sorted(BENCH.glob("programs/*.py")),
    )
}
BOOT_OUT = (
    "Adafruit CircuitPython 10.4.0 on 2026-01-01; Pajenicko PicoPad with rp2040\n"
    "Board ID:pajenicko_picopad\n"
)

Row = dict[str, str]


def marking_refreshes(source: str) -> str:
    """Each line that is a refresh() raises run_game.py's second marker meanwhile."""
    marked, count = re.subn(
        r"(?m)^( *)([\w.]+\.refresh\(\))",
        r"\1_refreshing.value = True; \2; _refreshing.value = False",
        source,
    )
    return "from run_game import refreshing as _refreshing\n" * bool(count) + marked


def emulate(
    firmware: str,
    game: Path,
    engine: str,
    harness: Iterable[Path],
    options: Iterable[str],
    edit: Callable[[str], str] = str,
) -> tuple[list[Row], str]:
    """The referee's rows, and what was printed. `game` becomes `main`, beside the harness."""
    with tempfile.TemporaryDirectory() as drive, tempfile.TemporaryDirectory() as folder:
        Path(drive, "boot_out.txt").write_text(BOOT_OUT)
        deploy = [sys.executable, "-m", "picogame", "deploy", "--no-compile", "--engine", engine]
        subprocess.run([*deploy, game, drive], check=True, stdout=subprocess.DEVNULL)
        for path in Path(drive).rglob("[!.]*.*"):  # the referee's drive has no folders
            path.rename(Path(folder, "main.py" if path.name == "code.py" else path.name))
        for path in Path(folder).glob("*.py"):
            path.write_text(edit(path.read_text("utf-8")), "utf-8")
        files = [*harness, *sorted(Path(folder).iterdir())]
        command = ["node", BENCH / "referee/referee.js", firmware, *files, *options]
        done = subprocess.run([*map(str, command)], capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{game.name}: {done.stderr}")
    return list(csv.DictReader(io.StringIO(done.stdout))), done.stderr


def measure(name: str, args: argparse.Namespace, for_referee: list[str]) -> Row:
    settings = {"GAME": name, "FRAMES": args.frames, "LEVEL": args.level}
    options = [f"--set=BENCH_{key}={value}" for key, value in settings.items()]
    harness = BENCH / "run_game.py", BENCH / "pilots.py"
    options += f"--miss={args.miss}", *for_referee
    (row, *_), printed = emulate(
        args.firmware, GAMES[name], args.engine, harness, options, marking_refreshes
    )
    print(printed, end="", file=sys.stderr)
    return {
        "name": name,
        "frames": row["intervals"],
        "fps": re.findall(r"(\S+) frames a second", printed)[0],
        "mean_ms": row["mean_ms"],
        "refresh_ms": row["mean_part_ms"],
        **{key: row[key] for key in ("worst_ms", "mean_bytes", "mean_misses")},
    }


def recorded() -> dict[str, Row]:
    with RECORDED.open(newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


def table(rows: list[Row]) -> str:
    return "".join(",".join(cells) + "\n" for cells in (rows[0], *map(Row.values, rows)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("firmware", help="a UF2 or ELF file")
    parser.add_argument("games", nargs="*", help=f"of {', '.join(GAMES)} (all)")
    parser.add_argument("--engine", default="loadable", help="as for deploy (loadable)")
    parser.add_argument("--frames", type=int, default=120, help="how many to time (120)")
    parser.add_argument("--level", type=int, default=1, help="the lowest level to play at (1)")
    parser.add_argument("--miss", default=MISS_CYCLES, help="cycles for a miss of the flash cache")
    parser.add_argument("--record", action="store_true", help=f"keep them in {RECORDED.name}")
    args, for_referee = parser.parse_known_args()
    if unknown := set(args.games) - GAMES.keys():
        parser.error(f"no such game: {', '.join(unknown)}")
    with ThreadPoolExecutor(2) as pool:
        rows = list(pool.map(lambda name: measure(name, args, for_referee), args.games or GAMES))
    print(table(rows), end="")
    if args.record:
        kept = (recorded() if args.games else {}) | {row["name"]: row for row in rows}
        RECORDED.write_text(table([kept[name] for name in GAMES if name in kept]))


if __name__ == "__main__":
    main()
