"""The drawing loops on the emulated Cortex-M0+."""

import subprocess
from pathlib import Path

REFEREE = Path(__file__).parents[2] / "bench/referee/referee.js"


def test_the_row_loops_equal_the_reference(images):
    command = ["node", REFEREE, images / "drawing.elf", "--seconds", "3"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stderr == "ok\n"
