"""Stands in for mpremote. The board is the folder FAKE_BOARD, and its Python is this one.

FAKE_FIRMWARE is JSON that overrides a stock Pico's facts. FAKE_PORTS is what `connect list` prints.
"""

import json
import os
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

PICO = {
    "name": "micropython",
    "version": [1, 28, 0, ""],
    "_machine": "Raspberry Pi Pico with RP2040",
    "_mpy": 0x1306,
    "built_in": False,
}

_, _, device, *steps = sys.argv
if device == "list":
    print(os.environ.get("FAKE_PORTS", ""))
    sys.exit()
if device not in ("auto", "port:COM7"):
    sys.exit(f"mpremote: failed to access {device}")
os.chdir(os.environ["FAKE_BOARD"])
if steps[0] == "cp":
    shutil.copy(steps[1], steps[2].removeprefix(":"))
    steps = steps[4:]
if steps[0] == "run":
    import hashlib  # noqa: F401 (while there is a search path)

    sys.implementation = SimpleNamespace(**PICO | json.loads(os.environ.get("FAKE_FIRMWARE", "{}")))
    sys.modules["picogame"] = sys if sys.implementation.built_in else None
    exec(Path(steps[1]).read_text(), {})
