"""A virtual board: its clock, buttons, panel, speaker and memory."""

import functools
import gc
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, TypeVar

from picogame.assets.target import python_target
from picogame.boards.advice import unknown_settings
from picogame.boards.board import DVI
from picogame.sim import boards, parts, screen, system, usb_devices, wiring
from picogame.sim.assets import BoardAssets
from picogame.sim.boards import Board
from picogame.sim.buttons import TAP_SECONDS, Buttons, Change, parse_script
from picogame.sim.clock import MILLISECOND, SECOND, Clock, nanoseconds
from picogame.sim.drive import Drive
from picogame.sim.heap import Heap
from picogame.sim.memory import Install, requests
from picogame.sim.meter import Drawing, Meter
from picogame.sim.monitor import Monitor
from picogame.sim.pins import Pins
from picogame.sim.runtime import Runtime
from picogame.sim.speaker import Speaker

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from PIL.Image import Image

NVM_SIZE = 4096
_START_UP_FRAMES = 20
_CIRCUITPYTHON_SOUND = "audiocore", "audiomixer", "audiopwmio", "audioio", "audiobusio", "synthio"

_Self = TypeVar("_Self", bound="Device")
_current: "Device | None" = None


def current() -> "Device":
    """The board that the stand-in modules belong to."""
    if _current is None:
        raise ImportError("this module needs a board: use `picogame run` or picogame.sim.Device")
    return _current


class Device:
    """A fresh board. Inside its `with` block, `board`, `picogame_ui` and the rest can be imported.

    `settings` are what os.getenv() finds, `nvm` is the start of the save memory, `without` names
    modules that the firmware lacks, and `sound` keeps what is played for samples(). `install` is
    how the game gets onto the board, which decides how much heap it has.
    """

    def __init__(
        self,
        board: str | os.PathLike[str] | Board = "picopad",
        *,
        settings: Mapping[str, object] | None = None,
        nvm: bytes = b"",
        without: Iterable[str] = (),
        sound: bool = False,
        seed: int = 0,
        drive: Path | None = None,
        install: Install | None = None,
    ) -> None:
        self.notes: list[str] = []
        given = {
            key: str(value).lower() if isinstance(value, bool) else str(value)
            for key, value in {**os.environ, **(settings or {})}.items()
        }
        self.board = board if isinstance(board, Board) else boards.find(board, given)
        self._check_wiring(given)
        self.notes += unknown_settings(settings or ())
        unused = wiring.OF_THE_GLASS if given.get("PICOGAME_DISPLAY") else ()
        self.settings = {**self.board.settings}
        self.settings.update((key, value) for key, value in given.items() if key not in unused)
        self.seed = seed
        self.nvm = bytearray(nvm[:NVM_SIZE].ljust(NVM_SIZE, b"\xff"))
        self.frames = 0
        self.frame_listeners: list[Callable[[Drawing], None]] = []
        # The seed also varies the time since boot, from which games seed their own generators.
        self.clock = Clock(boot=seed % 10_000 * MILLISECOND)
        self.buttons = Buttons(self.board.switches)
        self.clock.followers.append(self.buttons.catch_up)
        self.pins = Pins(self.board, self.buttons, self.note)
        self.i2c = parts.i2c_chips(self.board, self.buttons, self.settings)
        kinds = (usb_devices.Gamepad, usb_devices.Keyboard) if self.board.entry.usb_host else ()
        self.usb = [kind(self.buttons, self.clock) for kind in kinds]
        self.speaker = Speaker(self.clock, self.board.audio)
        self.runtime = Runtime(drive)
        self.heap = Heap(self.board, install or Install(), self.runtime)
        if self.runtime.drive:
            self.runtime.drive.ignores_case = not (install and install.micropython)
            self.runtime.assets = self._assets(self.runtime.drive)
        self.runtime.on_module = self.heap.load
        self.runtime.builtins[requests.HOOK] = self.heap.on_new
        self.clock.followers.append(self.heap.follow)
        kind_of_screen = Monitor if self.board.controller == DVI else screen.BusDisplay
        self.display = kind_of_screen(self.board, self._frame_done)
        self.meter = Meter(self.board, self.display)
        self.resources = ExitStack()
        self._hidden = [*without, *self.board.lacks]
        if install and install.micropython:
            self._hidden += _CIRCUITPYTHON_SOUND
        self._heard = bytearray() if sound else None
        if self._heard is not None:
            self.speaker.listen(self._heard.extend)

    def __enter__(self: _Self) -> _Self:
        global _current
        if _current is not None:
            raise RuntimeError("another simulated board is still open")
        builders = system.BUILDERS | {"picogame_board": Device._description}
        modules: dict[str, Callable[[], ModuleType]]
        modules = {name: functools.partial(build, self) for name, build in builders.items()}
        if isinstance(self.display, Monitor):
            modules["picogame"] = functools.partial(self.display.engine)
        if self.runtime.assets:
            modules |= self.runtime.assets.flash_modules()
        self.resources.enter_context(self.runtime.installed(modules, self._hidden))
        gc.freeze()  # a game's gc.collect() then looks only at the game's objects
        self.resources.callback(gc.unfreeze)
        self.meter.start(self.heap.count_engine_object)
        self.resources.callback(self.meter.stop)
        _current = self
        return self

    def __exit__(self, *exception: object) -> None:
        global _current
        _current = None
        self.resources.close()

    @functools.cached_property
    def board_display(self) -> object:
        """What a program finds as `board.DISPLAY`."""
        if isinstance(self.display, Monitor):
            return self.display.output
        return screen.board_display(self.board, self.display)

    @property
    def now(self) -> float:
        """Game time, in seconds."""
        return self.clock.now / SECOND

    def wait(self, seconds: float) -> None:
        """Let game time pass."""
        self.clock.sleep(nanoseconds(seconds))

    def hold(self, *buttons: str) -> None:
        self._set(buttons, True)

    def release(self, *buttons: str) -> None:
        self._set(buttons, False)

    def press(self, *buttons: str, seconds: float = TAP_SECONDS) -> None:
        """Hold the buttons, wait, and release them."""
        self.hold(*buttons)
        self.wait(seconds)
        self.release(*buttons)

    def script(self, presses: str) -> None:
        """Plan presses such as "0.5:A,1-3:RIGHT", with times that count from now."""
        self.buttons.schedule(parse_script(presses, self.clock.now))

    def pixel(self, x: int, y: int) -> int:
        """The colour that the panel shows, in the form that pg.rgb565() returns."""
        if not (0 <= x < self.board.width and 0 <= y < self.board.height):
            raise IndexError(f"({x}, {y}) is off the screen")
        at = 2 * (y * self.board.width + x)
        return int.from_bytes(self.display.picture()[at : at + 2], "big")

    def picture(self) -> "Image":
        """What the panel shows, as a Pillow RGB image."""
        return screen.to_image(self.board.size, self.display.picture())

    def samples(self) -> "NDArray[np.int16]":
        """All sound so far, mono at 44100 Hz."""
        import numpy as np

        if self._heard is None:
            raise RuntimeError("sound is kept only with sound=True")
        return np.frombuffer(bytes(self._heard), np.int16)

    def note(self, text: str) -> None:
        """Tell the user, once, of something that does not stop the program."""
        if text not in self.notes:
            self.notes.append(text)

    def _first_files(self, folder: Path) -> list[Path]:
        """Of the code that will run."""
        return sorted(folder.glob("*.py"))

    def _assets(self, drive: Drive) -> BoardAssets:
        install = self.heap.install
        target = python_target(install.interpreter, install.engine)
        starts = self._first_files(drive.root)
        assets = BoardAssets(drive, starts, target, self.note)
        assets.on_mapped = self.heap.modules.literals.add  # which take no more heap
        drive.converted = assets.file
        return assets

    def _check_wiring(self, settings: Mapping[str, str]) -> None:
        screen, controller = self.board.entry.screen, settings.get("PICOGAME_DISPLAY", "")
        if not screen.pins and screen.controller != DVI:
            self.note("a real board needs PICOGAME_DISPLAY and PICOGAME_PINS in settings.toml")
        elif controller and not wiring.is_wired_by(screen, settings):
            self.note("settings.toml wires up another screen than this board's: try --board pico")

    def _description(self) -> ModuleType:
        module = ModuleType("picogame_board")
        vars(module).update(FACTS=dict(self.board.facts))
        return module

    def _set(self, buttons: Iterable[str], down: bool) -> None:
        for button in map(self.buttons.checked, buttons):
            if self.buttons.is_down(button) != down:
                self.buttons.schedule([Change(self.clock.now, button, down)])
                self.buttons.catch_up(self.clock.now)

    def _frame_done(self, refreshed: bool) -> None:
        self.frames += refreshed
        self.heap.is_late = self.frames >= _START_UP_FRAMES
        drawing = self.meter.read(refreshed)
        for notify in self.frame_listeners:
            notify(drawing)
        self._spend(round(drawing.ms * MILLISECOND))

    def _spend(self, duration: int) -> None:
        self.clock.spend(duration)
