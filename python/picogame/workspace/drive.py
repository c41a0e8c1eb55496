"""A CircuitPython board's drive."""

import os
import shutil
from collections.abc import Collection
from pathlib import Path

import psutil

from picogame.files import replace_files
from picogame.workspace.errors import ProjectError
from picogame.workspace.target import BACKUPS, MANIFEST, Stored, Survey

_BLOCK_SIZE = 1024  # FAT clusters on a flash chip of a few megabytes


def find_drive() -> Path:
    """The one mounted drive named CIRCUITPY, or with the boot log that CircuitPython writes."""
    mounts = {Path(partition.mountpoint) for partition in psutil.disk_partitions()}
    drives = sorted(
        mount
        for mount in mounts
        if mount.name.startswith("CIRCUITPY") or os.path.isfile(mount / "boot_out.txt")
    )
    if not drives:
        raise ProjectError(
            "no CIRCUITPY drive is mounted: plug the board in or name its drive, "
            "or use --micropython"
        )
    if len(drives) > 1:
        raise ProjectError(f"several boards are mounted: name one of {', '.join(map(str, drives))}")
    return drives[0]


class Drive:
    interpreter = "CircuitPython"
    entry = "code.py"

    def __init__(self, root: Path) -> None:
        if not root.is_dir():
            raise ProjectError(f"there is no drive at {root}")
        self.root = root

    def __str__(self) -> str:
        return str(self.root)

    def survey(self, paths: Collection[str]) -> Survey:
        present = [path for path in paths if (self.root / path).exists()]
        contents = {path: (self.root / path).read_bytes() for path in present}
        return Survey(
            files={path: Stored.of(data) for path, data in contents.items()},
            manifest=contents.get(MANIFEST, b""),
            backups=[path.name for path in self.root.glob(f"{BACKUPS}/*")],
            free=shutil.disk_usage(self.root).free,
            block_size=_BLOCK_SIZE,
        )

    def write(self, path: str, data: bytes) -> None:
        replace_files({self.root / path: data})

    def move(self, path: str, new_path: str) -> None:
        (self.root / new_path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).rename(self.root / new_path)

    def remove(self, path: str) -> None:
        (self.root / path).unlink()
