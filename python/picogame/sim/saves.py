"""The board's save memory, kept between runs as a file of its 4096 bytes."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from picogame.files import replace_files
from picogame.sim.device import NVM_SIZE, Device

BLANK = b"\xff" * NVM_SIZE


def default_path(program: Path) -> Path:
    """A file for each game in the user's folder, since the game's own may be read-only."""
    import click

    name = f"{program.parent.name}-{program.stem}-{zlib.crc32(bytes(program)):08x}.nvm"
    return Path(click.get_app_dir("picogame")) / "saves" / name


class SaveFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        if path.exists() and path.stat().st_size not in (0, NVM_SIZE):
            raise ValueError(f"{path} is not a save file, which has {NVM_SIZE} bytes")
        self.stored = (path.exists() and path.read_bytes()) or BLANK

    def follow(self, device: Device) -> None:
        """Store each write as the game makes it, so that killing the simulator loses nothing."""
        device.nvm = _WatchedMemory(device.nvm, self.update)

    def update(self, nvm: bytearray) -> None:
        if nvm == self.stored:
            return
        if self._path.is_file():
            # One write of one page, which a kill cannot split, and quick enough for every byte.
            with self._path.open("r+b", buffering=0) as file:
                file.write(nvm)
        else:
            replace_files({self._path: bytes(nvm)})
        self.stored = bytes(nvm)


class _WatchedMemory(bytearray):
    def __init__(self, contents: bytearray, changed: Callable[[bytearray], None]) -> None:
        super().__init__(contents)
        self._changed = changed

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, value)
        self._changed(self)
