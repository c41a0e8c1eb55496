"""The original picogame's figures, to print ours beside."""

import csv
import io
from pathlib import Path

BENCH = Path(__file__).resolve().parent
MISS = ["--miss", "112"]  # the referee's model of the flash cache, as the figures were taken

# Their pictures depend on an engine's random numbers and rounding.
FREE_PICTURES = ("fountain", "rotozoom")

Row = dict[str, str]


def read_rows(text: str) -> dict[str, Row]:
    """CSV rows by their first column."""
    return {next(iter(row.values())): row for row in csv.DictReader(io.StringIO(text))}


TWELVE = read_rows((BENCH / "baseline.csv").read_text())
PLAY = read_rows((BENCH / "baseline_play.csv").read_text())
CALLS = read_rows((BENCH / "baseline_calls.csv").read_text())


def figure(scene: str, column: str, miss: bool) -> float | None:
    """A column of baseline.csv, if it was measured for this scene with this kind of flash."""
    if scene in PLAY:
        found = PLAY[scene].get(column) if miss else None
    else:
        found = TWELVE.get(scene, {}).get(column + "_flash_cache" * miss)
    return float(found) if found else None


def changed_bytes(scene: str) -> str:
    """Two for each pixel that differs from the frame before, where that was counted."""
    return PLAY.get(scene, {}).get("changed_bytes", "")


def ends_otherwise(scene: str, crc: str) -> bool:
    row = (TWELVE | PLAY).get(scene)
    return row is not None and scene not in FREE_PICTURES and row["crc32"] != crc
