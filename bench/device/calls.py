"""Runs calls.c under the referee and prints the cycles of each call beside the original's.

The original was timed from Python, so the gain allows for a call from Python on our side too.
"""

import subprocess
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

from baselines import BENCH, CALLS, read_rows  # noqa: E402
from report import IMAGE  # noqa: E402

PYTHON_CALL = 500


def main() -> None:
    image = IMAGE.with_name("calls.elf")
    command = ["node", str(BENCH / "referee/referee.js"), str(image), "--seconds", "1"]
    rows = read_rows(subprocess.run(command, capture_output=True, text=True, check=True).stdout)
    idle = int(rows.pop("nothing")["mean_cycles"])
    cycles = {name: int(row["mean_cycles"]) - idle for name, row in rows.items()}
    print(f"{'call':18}{'cycles':>9}{'in a strip':>12}{'original':>10}{'gain':>8}")
    for name, ours in cycles.items():
        if not name.endswith("_strip"):
            line = f"{name:18}{ours:9}{cycles.get(name + '_strip', ''):>12}"
            if name in CALLS:
                original = int(CALLS[name]["value"])
                line += f"{original:10}{original / (ours + PYTHON_CALL):7.2f}x"
            print(line.rstrip())


if __name__ == "__main__":
    main()
