"""Times an example game on your CircuitPython firmware, on the emulated PicoPad.

The game goes on the drive as `picogame deploy` would put it there. Options that are not listed
here go to the referee, which needs --rom for this kind of firmware.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from picogame.workspace.bundle import Bundle

BENCH = Path(__file__).resolve().parent


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("firmware", help="a UF2 or ELF file that has the picogame module")
    parser.add_argument("game", choices=("submarine", "breakout"))
    parser.add_argument("--frames", type=int, default=900, help="how many to time (900)")
    parser.add_argument("--level", type=int, default=1, help="the lowest level to play at (1)")
    args, for_referee = parser.parse_known_args()

    bundle = Bundle(BENCH.parent / "examples" / args.game, BENCH.parent / "lib")
    with tempfile.TemporaryDirectory() as folder:
        for place, data in bundle.files("main.py", "circuitpython", None).items():
            Path(folder, Path(place).name).write_bytes(data)  # the referee's drive has no folders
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
