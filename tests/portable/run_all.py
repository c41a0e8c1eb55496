"""Runs the portable tests without pytest: `micropython run_all.py`, or import it on a board."""

import os
import sys

import kit

files = os.listdir(__file__.rpartition("/")[0] or ".")

failed = 0
for name in sorted(file.split(".")[0] for file in files if file.startswith("test_portable_")):
    failed += kit.run(__import__(name).__dict__)
    del sys.modules[name]  # a board has no room for all of them
print(failed, "failed")
if failed:
    sys.exit(1)
