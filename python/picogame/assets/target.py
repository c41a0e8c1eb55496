"""What a conversion must know of the board."""

from typing import Literal, NamedTuple


class Target(NamedTuple):
    language: Literal["circuitpython", "micropython", "c"] = "circuitpython"
    small_formats: bool = False  # PAL4 and MONO may be chosen unasked
    sample_rate: int = 22050
