"""Runs the portable tests without pytest: `micropython run_all.py`, or import it on a board."""

import sys

import kit

MODULES = ("numbers", "calls", "buffers", "drawing", "scenes", "callbacks", "memory", "panel")
MODULES += ("maps",)

failed = 0
for name in MODULES:
    name = "test_portable_" + name
    failed += kit.run(__import__(name).__dict__)
    del sys.modules[name]  # a board has no room for all of them
print(failed, "failed")
if failed:
    sys.exit(1)
