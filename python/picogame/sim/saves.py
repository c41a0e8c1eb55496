"""The board's save memory, kept between runs as a file of its 4096 bytes."""

import zlib
from pathlib import Path

import click

from picogame.files import replace_files
from picogame.sim.device import NVM_SIZE

BLANK = b"\xff" * NVM_SIZE


def default_path(program: Path) -> Path:
    """A file for each game in the user's folder, since the game's own may be read-only."""
    name = f"{program.parent.name}-{program.stem}-{zlib.crc32(bytes(program)):08x}.nvm"
    return Path(click.get_app_dir("picogame")) / "saves" / name


class SaveFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        if path.exists() and path.stat().st_size not in (0, NVM_SIZE):
            raise ValueError(f"{path} is not a save file, which has {NVM_SIZE} bytes")
        self.stored = (path.exists() and path.read_bytes()) or BLANK

    def update(self, nvm: bytearray) -> None:
        if nvm != self.stored:
            self.stored = bytes(nvm)
            replace_files({self._path: self.stored})
