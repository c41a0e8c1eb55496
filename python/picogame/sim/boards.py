"""The boards that the simulator can be."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

_DPAD = ("UP", "DOWN", "LEFT", "RIGHT")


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
    pins: Mapping[str, int] = field(default_factory=dict)  # the other names in `board`
    machine_switches: Mapping[int, tuple[str, bool]] = field(default_factory=dict)  # level if down
    stick: Mapping[int, tuple[str, str]] = field(default_factory=dict)  # ADC pin: low end, high end
    settings: Mapping[str, str] = field(default_factory=dict)
    has_machine: bool = False

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height


def _named_buttons(switches: Mapping[str, int]) -> str:
    return " ".join(f"{button}=SW_{button}" for button in switches)


_PICOPAD_SWITCHES = {"UP": 4, "DOWN": 5, "LEFT": 3, "RIGHT": 2, "A": 7, "B": 6, "X": 9, "Y": 8}
_PICOPAD_PINS = {f"GP{gpio}": gpio for gpio in (*range(23), 26, 27, 28)} | {
    "A0": 26,
    "A1": 27,
    "A2": 28,
    "LCD_BL": 16,
    "LED": 22,
}
_DESKTOP_SWITCHES = _PICOPAD_SWITCHES | {"START": 0, "SELECT": 1}
_SMALL_SWITCHES = dict(zip((*_DPAD, "A", "B", "START", "SELECT"), range(12, 20), strict=True))

_PICOPAD = Board(
    name="picopad",
    board_id="pajenicko_picopad",
    controller="st7789",
    width=320,
    height=240,
    cpu_hz=125_000_000,
    bus_hz=62_500_000,
    clocks_per_byte=8.75,
    dma=True,
    heap=190_000,
    largest_block=130 * 1024,
    switches=_PICOPAD_SWITCHES,
    audio=15,
    pins=_PICOPAD_PINS,
)

BOARDS = {
    board.name: board
    for board in (
        _PICOPAD,
        replace(_PICOPAD, name="picopad-31mhz", bus_hz=31_250_000),
        replace(
            _PICOPAD,
            name="desktop",
            board_id="picogame_desktop",
            cpu_hz=None,
            heap=None,
            largest_block=None,
            switches=_DESKTOP_SWITCHES,
            settings={"PICOGAME_BUTTONS": _named_buttons(_DESKTOP_SWITCHES)},
        ),
        Board(
            name="gamebuino",
            board_id="gamebuino_meta",
            controller="st7735",
            width=160,
            height=128,
            cpu_hz=48_000_000,
            bus_hz=24_000_000,
            clocks_per_byte=8,
            dma=True,
            heap=28 * 1024,
            largest_block=28 * 1024,
            switches=_SMALL_SWITCHES,
            audio=2,
            pins={"A0": 2},
            settings={"PICOGAME_BUTTONS": _named_buttons(_SMALL_SWITCHES), "PICOGAME_INVERT": "0"},
        ),
        Board(
            name="oled",
            board_id="esp32_oled",
            controller="ssd1306",
            width=128,
            height=64,
            cpu_hz=240_000_000,
            bus_hz=400_000,
            clocks_per_byte=9,
            dma=False,
            heap=110_000,
            largest_block=110_000,
            switches=_SMALL_SWITCHES,
            audio=25,
            machine_switches={
                32: ("A", True),
                33: ("B", True),
                34: ("SELECT", False),
                35: ("START", True),
            },
            stick={39: ("RIGHT", "LEFT"), 36: ("UP", "DOWN")},
            settings={"PICOGAME_BUTTONS": _named_buttons(_SMALL_SWITCHES), "PICOGAME_INVERT": "0"},
            has_machine=True,
        ),
    )
}
