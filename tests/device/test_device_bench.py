"""The benchmark's scenes in C and in Python, and the RP2040's bus in each mode."""

import csv
import importlib
import subprocess
import sys
import zlib
from array import array
from pathlib import Path

import picogame as pg
import pytest
from picogame._engine import VirtualDisplay

BENCH = Path(__file__).parents[2] / "bench"

with (BENCH / "device/recorded.csv").open() as file:
    CRCS = {row["name"]: row["crc32"] for row in csv.DictReader(file) if row["crc32"]}


@pytest.mark.parametrize("name", [name for name in CRCS if "+" not in name])
def test_a_python_scene_ends_as_its_c_twin_does(monkeypatch, name):
    monkeypatch.syspath_prepend(BENCH)
    scenes, play, wide = map(importlib.import_module, ("scenes", "play_scenes", "wide_scenes"))
    display = VirtualDisplay()
    strips = bytearray(5120), bytearray(5120)
    scene = pg.Scene(display, *strips, background=scenes.BACKGROUND)
    step = (vars(scenes) | vars(play) | vars(wide))[name](scene)
    for frame in range(1, 31):
        step(frame)
        scene.refresh()
    wire = array("H", bytes(display.picture()))
    wire.byteswap()
    assert f"{zlib.crc32(wire):08x}" == CRCS[name]


def last_picture(*options):
    command = [sys.executable, BENCH / "device/report.py", "sidescroll", "--frames", "2", *options]
    crc, verdict = subprocess.check_output(command, text=True).splitlines()[2].split()[-2:]
    assert verdict == "ok"
    return crc


def test_every_bus_mode_draws_the_same_picture(images):
    modes = [[], ["--scroll"], ["--mode3"], ["--blocking"], ["--instant"]]
    assert len({last_picture(*mode) for mode in modes}) == 1
    assert last_picture("--rgb444") == last_picture("--rgb444", "--blocking", "--scroll")
