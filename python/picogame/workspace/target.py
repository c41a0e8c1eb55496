"""What deploying needs from a board. Paths are relative, with forward slashes."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum
from typing import Protocol

from picogame.files import Content
from picogame.loadable import SPARE

MANIFEST = ".picogame-deploy.json"
BACKUPS = "picogame-backup"
GAMES = "games"  # those behind the launcher have a folder each in it
RECORD, ICON = "picogame.json", "picogame-icon.bmp"  # which describe it there
BOOT = "boot.py"
BOOT_LOG = "boot_out.txt"
SETTINGS = "settings.toml"
PROGRAM_MODULE = "picogame_main"
ENGINE_MODULES = ("picogame", "picogame_engine", "_picogame", SPARE)
CODE_FILES = "picogame-" + "[0-9a-f]" * 4 + "*.bin"
ASSET_FILES = "picogame-*.dat"
SAVES = (
    "picogame_saves",
    "picogame_saves/*",
    "*/picogame_saves/*",
    "picogame.sav",
    "*/picogame.sav",
    "saves/picogame.bak",
)


class Engine(Enum):
    LOADABLE = "loadable"
    BUILT_IN = "built-in"
    ORIGINAL = "original"


@dataclass(frozen=True)
class Firmware:
    interpreter: str
    version: str = ""  # empty for a mere folder
    machine: str = ""  # such as "Raspberry Pi Pico with RP2040"
    board_id: str = ""
    engine: Engine | None = None  # the best that it is known to offer
    bytecode_version: int = 6

    def __str__(self) -> str:
        return f"{self.interpreter} {self.version}".strip()

    @property
    def entry(self) -> str:
        """The file that it starts."""
        return "main.py" if self.interpreter == "MicroPython" else "code.py"

    @property
    def may_have_3d(self) -> bool:
        """From CircuitPython 11 on, the original's picogame3d can be built in."""
        major = self.version.partition(".")[0]
        return self.interpreter == "CircuitPython" and major.isdecimal() and int(major) >= 11

    @property
    def chip(self) -> str:
        return self.machine.rpartition(" with ")[2].lower() if " with " in self.machine else ""


@dataclass(frozen=True)
class Survey:
    sizes: dict[str, int]  # a folder's path ends in a slash
    backups: list[str]  # the names in BACKUPS
    free: int
    block_size: int
    ignores_case: bool = False


class Target(Protocol):
    firmware: Firmware
    manifest: bytes

    def check_names(self, paths: Collection[str]) -> None:
        """Raise ProjectError unless its file system can hold each, and tell them apart."""

    def survey(self, folders: Collection[str]) -> Survey:
        """What is in the root, and at any depth in these folders, whatever their case."""

    def digests(self, paths: Collection[str]) -> dict[str, str]:
        """The SHA-256 of each file."""

    def write(self, path: str, content: Content) -> None:
        """Replace the file in one step, making the folders above it."""

    def move(self, path: str, new_path: str) -> None:
        """Rename the file, making the folders above its new place."""

    def remove(self, path: str) -> None:
        """Delete a file or an empty folder."""

    def start(self) -> str:
        """Have the game start. Returns what is left for the user to do."""
