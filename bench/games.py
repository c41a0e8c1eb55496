"""Times an example game on your CircuitPython firmware, on the emulated PicoPad.

The game goes on the drive as `picogame deploy` would put it there. Options that are not listed
here go to the referee, which needs --rom for this kind of firmware.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

BENCH = Path(__file__).resolve().parent


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("firmware", help="a UF2 or ELF file that has the picogame module")
    parser.add_argument("game", choices=("submarine", "breakout"))
    parser.add_argument("--frames", type=int, default=900, help="how many to time (900)")
    parser.add_argument("--level", type=int, default=1, help="the lowest level to play at (1)")
    args, for_referee = parser.parse_known_args()

    with tempfile.TemporaryDirectory() as drive, tempfile.TemporaryDirectory() as folder:
        deploy = [sys.executable, "-m", "picogame", "deploy", BENCH.parent / "examples" / args.game]
        subprocess.run([*deploy, drive], check=True, capture_output=True)
        for path in Path(drive).rglob("*.py"):  # the referee's drive has no folders
            path.rename(Path(folder, "main.py" if path.name == "code.py" else path.name))
        return subprocess.call(
            [
                *("node", BENCH / "referee/referee.js", args.firmware),
                *(BENCH / "run_game.py", BENCH / "pilots.py", *sorted(Path(folder).iterdir())),
                f"--set=BENCH_GAME={args.game}",
                f"--set=BENCH_FRAMES={args.frames}",
                f"--set=BENCH_LEVEL={args.level}",
                *for_referee,
            ]
        )


if __name__ == "__main__":
    sys.exit(main())
