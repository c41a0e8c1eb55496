"""A CircuitPython board's drive, or a folder that stands for one."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Collection
from pathlib import Path, PurePosixPath

import psutil

from picogame.files import Content, digest, folded, replace_files, size
from picogame.workspace.errors import ProjectError
from picogame.workspace.references import any_of
from picogame.workspace.target import (
    ASSET_FILES,
    BACKUPS,
    BOOT_LOG,
    CODE_FILES,
    MANIFEST,
    Engine,
    Firmware,
    Survey,
)

_BLOCK_SIZE = 1024  # FAT clusters on a flash chip of a few megabytes
_USED_IN_PLACE = any_of([CODE_FILES, ASSET_FILES])
_LARGEST_FLASH = 16 << 20
_BANNER = re.compile(r"CircuitPython ((\d+)\.(\d+)\S*)(?:.*?; (.*))?(?:\s+Board ID:(\S+))?")
_NOT_ON_FAT = re.compile(r'["*:<>?\\|\x00-\x1f]|[. ](/|$)')


def find_drive() -> Path | None:
    """The one mounted drive named CIRCUITPY, or with the boot log that CircuitPython writes."""
    mounts = {Path(partition.mountpoint) for partition in psutil.disk_partitions()}
    drives = sorted(
        mount
        for mount in mounts
        if mount.name.startswith("CIRCUITPY") or os.path.isfile(mount / BOOT_LOG)
    )
    if len(drives) > 1:
        raise ProjectError(f"several boards are mounted: name one of {', '.join(map(str, drives))}")
    return drives[0] if drives else None


class Drive:
    def __init__(self, root: Path) -> None:
        if not root.is_dir():
            raise ProjectError(f"there is no drive at {root}")
        if (root / "INFO_UF2.TXT").exists():
            raise ProjectError(
                f"{root} waits for firmware: copy MicroPython or CircuitPython to it"
            )
        self.root = root
        self._is_past_the_gaps = False
        self.firmware = _firmware(self._read(BOOT_LOG).decode(errors="replace"))
        self.manifest = self._read(MANIFEST)

    def __str__(self) -> str:
        return str(self.root)

    def check_names(self, paths: Collection[str]) -> None:
        seen: dict[str, str] = {}
        for path in paths:
            if self.firmware.version and _NOT_ON_FAT.search(path):
                raise ProjectError(f"a board's drive cannot hold the name {path}: rename it")
            for name in path, *map(str, PurePosixPath(path).parents[:-1]):
                other = seen.setdefault(folded(name), name)
                if other != name and (name in paths or other in paths):
                    raise ProjectError(
                        f"{other} and {name} are one name on a board's drive: rename one of them"
                    )

    def survey(self, folders: Collection[str]) -> Survey:
        wanted = set(map(folded, folders))
        paths = list(self.root.iterdir())
        paths += [path for top in paths if folded(top.name) in wanted for path in top.rglob("*")]
        return Survey(
            sizes={
                path.relative_to(self.root).as_posix() + "/" * path.is_dir(): path.lstat().st_size
                for path in paths
            },
            backups=[path.name for path in self.root.glob(f"{BACKUPS}/*")],
            free=shutil.disk_usage(self.root).free,
            block_size=_BLOCK_SIZE,
            ignores_case=(self.root / MANIFEST.upper()).exists(),
        )

    def digests(self, paths: Collection[str]) -> dict[str, str]:
        return {path: digest(self.root / path) for path in paths}

    def write(self, path: str, content: Content) -> None:
        if sys.platform == "linux" and _USED_IN_PLACE.match(path) and not self._is_past_the_gaps:
            self._is_past_the_gaps = True
            self._skip_the_gaps(size(content))
        replace_files({self.root / path: content})
        self._flush(path)

    def move(self, path: str, new_path: str) -> None:
        place = self.root / new_path
        if place.exists():
            raise ProjectError(f"{path} cannot be moved to {new_path}, which exists")
        place.parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).rename(place)
        self._flush(new_path)
        self._flush(path)

    def remove(self, path: str) -> None:
        (Path.rmdir if path.endswith("/") else Path.unlink)(self.root / path)
        self._flush(path)

    def start(self) -> str:
        return "Eject it before you unplug it."

    def _read(self, path: str) -> bytes:
        return (self.root / path).read_bytes() if (self.root / path).is_file() else b""

    def _flush(self, path: str) -> None:
        """Linux holds back a new name for up to 30 s, and FAT keeps a file's size with its name.

        Windows cannot open a folder, and writes to a removable drive at once.
        """
        places = [self.root / part for part in (PurePosixPath(path), *PurePosixPath(path).parents)]
        for place in filter(Path.exists, places if os.name == "posix" else []):
            descriptor = os.open(place, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)

    def _skip_the_gaps(self, needed: int) -> None:
        """Make it likely that each of the next files is in one piece.

        macOS and Windows look for a free run that holds a whole write. Linux takes the next free
        cluster after the last that it gave out, starting at the front, where old files left gaps.
        Taking most of the spare room and giving it back moves that place past them.
        """
        spare = min(shutil.disk_usage(self.root).free - needed, _LARGEST_FLASH)
        with tempfile.TemporaryFile(dir=self.root) as spacer:
            spacer.truncate(max(spare * 3 // 4, 0))
            spacer.truncate(0)  # before its zeros are written


def _firmware(boot_log: str) -> Firmware:
    found = _BANNER.search(boot_log)
    if not found:
        return Firmware("CircuitPython")
    release = int(found[2]), int(found[3])
    machine = (found[4] or "").strip()
    is_rp2 = " with " not in machine or " with rp2" in machine.lower()
    engine = Engine.ORIGINAL if release == (10, 3) else None
    if release >= (10, 4) and is_rp2:
        engine = Engine.LOADABLE
    bytecode_version = 6 if release >= (9, 0) else 5
    return Firmware("CircuitPython", found[1], machine, found[5] or "", engine, bytecode_version)
