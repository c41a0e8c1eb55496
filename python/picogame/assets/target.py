"""What a conversion must know of the board."""

from typing import Literal, NamedTuple

# Finding a block in flash takes time and heap, which a smaller one does not repay.
MAPPED_FROM = 4096


class Target(NamedTuple):
    language: Literal["circuitpython", "micropython", "c"] = "circuitpython"
    small_formats: bool = False  # PAL4 and MONO may be chosen unasked
    sample_rate: int = 22050
    widens: bool = False  # the engine lacks them, so they become PAL8 even if asked for
    maps_files: bool = False  # a file can be used where it lies in flash
    copies_pixels: bool = True  # from there to RAM, while the game has plenty


def python_target(interpreter: str, engine: str | None, version: str = "") -> Target:
    """Without an engine, the game goes to a mere folder."""
    is_circuitpython = interpreter == "CircuitPython"
    major = version.partition(".")[0]
    has_map_file = major.isdecimal() and int(major) >= 11
    return Target(
        "circuitpython" if is_circuitpython else "micropython",
        small_formats=engine in ("loadable", "built-in"),
        widens=engine == "original",
        maps_files=is_circuitpython and (engine == "loadable" or has_map_file),
    )
