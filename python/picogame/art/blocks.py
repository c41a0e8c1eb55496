"""Values that say where an asset's bytes should be on a board."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Later:
    """Bytes that stay on the drive. The game gets a function that reads them anew at each call."""

    data: bytes
    maps: bool = False  # it may give a view of the flash, as pixels can be and cells cannot


@dataclass(frozen=True)
class File:
    """A file that goes to the board beside the module. The game gets its path."""

    suffix: str
    data: bytes
