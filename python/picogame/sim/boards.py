"""A board of the table as the simulator plays it, with what any game needs to run on it."""

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from picogame import boards
from picogame.boards.board import DVI
from picogame.boards.device_files import Facts, facts
from picogame.sim.buttons import TOUCH
from picogame.sim.wiring import wired

_USUAL_BUTTONS = ("UP", "DOWN", "LEFT", "RIGHT", "A", "B", "X", "Y")
_SPARE_GPIO = 256  # and up: pins that no chip has, for what a board wires in other ways or lacks
_USUAL_DC = 4  # on a board whose screen is not on SPI
_USB_BUTTONS = (*_USUAL_BUTTONS, "L1", "R1", "START", "SELECT")
_RP2 = ("rp2040", "rp2350")


@dataclass(frozen=True)
class Board:
    name: str
    board_id: str
    controller: str
    width: int
    height: int
    cpu_hz: int | None  # None: drawing takes no time to speak of
    bus_hz: int
    clocks_per_byte: float  # gaps between frames, or I2C's acknowledge bit, included
    dma: bool  # composes one window while another is on the wire
    heap: int | None  # bytes free when a program starts; None: no limit
    largest_block: int | None
    switches: Mapping[str, int]  # button: the GPIO that it pulls low, named SW_<button>
    audio: int
    dc: int  # the pin that tells the panel's data from its commands
    pins: Mapping[str, int]  # the other names in `board`
    machine_switches: Mapping[int, tuple[str, bool]]  # more pins: the button, its level if down
    stick: Mapping[int, tuple[str, str]]  # ADC pin: low end, high end
    has_machine: bool
    facts: Facts  # what the libraries find in picogame_board
    entry: boards.Board
    settings: Mapping[str, str] = field(default_factory=dict)

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def lacks(self) -> list[str]:
        """The stand-in modules for hardware that this board does not have."""
        entry, output = self.entry, self.entry.sound.output
        has = {
            "machine": self.has_machine,
            "usb": entry.usb_host,
            "picodvi": self.controller == DVI,
            "framebufferio": self.controller == DVI,
            "audiopwmio": output != "dac",
            "audioio": output == "dac",
            "audiobusio": output in ("i2s", "tlv320"),
            "adafruit_tlv320": output == "tlv320",
        }
        return [name for name in has if not has[name]]


def find(board: str | os.PathLike[str], settings: Mapping[str, object] | None = None) -> Board:
    """The board with this name or CircuitPython id, or in this file. `settings` wire a bare one."""
    return simulated(wired(boards.find(board), settings or {}))


def simulated(entry: boards.Board) -> Board:
    screen, heap, buttons = entry.screen, entry.heap, entry.buttons
    limited = entry.chip != "desktop"
    on_i2c, is_dvi = screen.sda is not None, screen.controller == DVI
    switches = _switches(entry)
    gpios = {f"GP{gpio}": gpio for gpio in range(30) if entry.chip in (*_RP2, "desktop")}
    return Board(
        name=entry.name,
        board_id=entry.circuitpython.id if entry.circuitpython else Path(entry.name).stem,
        controller=screen.controller,
        width=screen.width,
        height=screen.height,
        cpu_hz=entry.cpu_hz if limited else None,
        bus_hz=bus_hz(entry, screen.hz),
        clocks_per_byte=0 if is_dvi else 9 if on_i2c else 8.75 if entry.chip in _RP2 else 8,
        dma=not screen.model.mono
        and entry.chip in (*_RP2, "samd21", "esp32", "esp32s3", "desktop"),
        heap=heap.free if limited else None,
        largest_block=heap.largest_block or heap.free if limited else None,
        switches=switches,
        audio=_SPARE_GPIO - 1 if entry.sound.pin is None else entry.sound.pin,
        dc=_USUAL_DC if screen.dc is None else screen.dc,
        pins=gpios | entry.pins,
        machine_switches={
            gpio: (name, name in buttons.high_when_pressed) for name, gpio in buttons.pins.items()
        },
        stick=_stick(entry),
        has_machine=entry.chip == "esp32",
        facts=_facts(entry, switches),
        entry=entry,
    )


def bus_hz(entry: boards.Board, asked: int) -> int:
    """An RP2 divides its clock by an even number for SPI, and never goes above what was asked."""
    if entry.chip not in _RP2 or entry.screen.sda is not None:
        return asked
    return entry.cpu_hz // (2 * math.ceil(entry.cpu_hz / (2 * asked)))


def _facts(entry: boards.Board, switches: Mapping[str, int]) -> Facts:
    """The virtual glass is its controller's usual one. A button is a switch, unless the libraries
    have a source for it."""
    glass = replace(entry.screen, rotation=0, inverted=None, bgr=None, x_offset=None, y_offset=None)
    found = facts(replace(entry, screen=glass, circuitpython=None))
    has_source = found.keys() & {"SHIFTPAD", "STICK", "TOUCH", "USB"}
    on_pins = entry.buttons.pins if has_source else switches
    return found | {
        "DISPLAY": glass.controller,
        "MADCTL": glass.madctl,
        "INVERT": int(glass.rests_inverted),
        "BUTTONS": " ".join(f"{name}=SW_{name}" for name in on_pins),
        "AUDIO": "AUDIO",
    }


def _switches(entry: boards.Board) -> dict[str, int]:
    buttons = entry.buttons
    names = [
        *(_USUAL_BUTTONS[:4] if entry.stick else ()),
        *(entry.shift_register.bits if entry.shift_register else ()),
        *(_USUAL_BUTTONS[:6] if entry.touch else ()),
        *(_USB_BUTTONS if entry.usb_host else ()),
        *buttons.pins,
    ]
    spare = {name: gpio for gpio, name in enumerate(names or _USUAL_BUTTONS, _SPARE_GPIO)}
    low = {
        name: gpio for name, gpio in buttons.pins.items() if name not in buttons.high_when_pressed
    }
    return spare | low | ({TOUCH: _SPARE_GPIO - 2} if entry.touch else {})


def _stick(entry: boards.Board) -> dict[int, tuple[str, str]]:
    stick = entry.stick
    if stick is None:
        return {}
    return {
        stick.x: ("RIGHT", "LEFT") if stick.invert_x else ("LEFT", "RIGHT"),
        stick.y: ("DOWN", "UP") if stick.invert_y else ("UP", "DOWN"),
    }


BOARDS = {name: find(name) for name in boards.NAMES}
