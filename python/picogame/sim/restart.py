"""What a board runs after a program that has called supervisor.set_next_code_file()."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from picogame.sim.device import Device
from picogame.sim.game import Game


@dataclass(frozen=True)
class NextCode:
    """Paths are the board's. Without one, it is the board's usual program."""

    path: str | None = None
    folder: str = "/"
    reload_on_success: bool = False
    reload_on_error: bool = False


@dataclass
class Supervisor:
    """What outlasts a program."""

    next_code: NextCode | None = None
    is_reloading: bool = False
    previous_traceback: str | None = None

    def successor(self, current: NextCode, failed: bool) -> NextCode | None:
        """The first program's plain reload() ends the run, as nothing new would come of it."""
        if self.is_reloading and (self.next_code or current.path):
            return self.next_code or NextCode()
        goes_on = current.reload_on_error if failed else current.reload_on_success
        return self.next_code or NextCode() if goes_on else None


_supervisors: WeakKeyDictionary[Device, Supervisor] = WeakKeyDictionary()


def supervisor_of(device: Device) -> Supervisor:
    return _supervisors.setdefault(device, Supervisor())


class NextGame(Game):
    """Another program on the drive of `first`."""

    def __init__(self, first: Path, code: NextCode, board: str, **options: Any) -> None:
        super().__init__(first, board, **options)
        assert self.runtime.drive
        self._drive, self._folder = self.runtime.drive, code.folder
        self.program = self._drive.locate(code.path)
        self.globals["__file__"] = str(self.program)

    def __enter__(self) -> "NextGame":
        super().__enter__()
        self._drive.watch.add(self.program)
        self._drive.chdir(self._folder)
        return self
