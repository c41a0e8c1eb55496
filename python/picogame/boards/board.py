"""What a board's file says. Each class is a table of that file, and each field a key."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

# fmt: off
BUTTONS = (
    "UP", "DOWN", "LEFT", "RIGHT", "A", "B", "X", "Y", "L1", "L2", "R1", "R2", "START", "SELECT",
)
# fmt: on
SCREEN_PINS = ("sck", "mosi", "dc", "cs", "reset", "backlight", "scl", "sda")
SHIFT_PINS = ("latch", "clock", "data")

_MY, _MX, _MV, _BGR = 0x80, 0x40, 0x20, 0x08
_TURNS = (0, _MV | _MX, _MX | _MY, _MV | _MY)


class Controller(NamedTuple):
    """A model of src/panels/models.c, at rotation 0."""

    width: int
    height: int
    madctl: int = 0
    inverted: bool = False
    rgb444: bool = False
    mono: bool = False


CONTROLLERS = {
    "st7789": Controller(240, 320, inverted=True, rgb444=True),
    "st7735": Controller(128, 160, rgb444=True),
    "gc9107": Controller(128, 160),
    "ili9341": Controller(240, 320, _MX | _BGR),
    "ssd1306": Controller(128, 64, _MX | _MY, mono=True),
    "sh1106": Controller(128, 64, _MX | _MY, mono=True),
}
DVI = "dvi"  # in place of a controller: CircuitPython's picodvi, in its largest mode of 16 bits
MODELS = CONTROLLERS | {DVI: Controller(320, 240)}


@dataclass(frozen=True)
class Screen:
    """The arguments of pg.Panel, the bus's speed, and the pins."""

    controller: str
    width: int
    height: int
    hz: int = 24_000_000
    rotation: Literal[0, 90, 180, 270] = 0
    inverted: bool | None = None
    bgr: bool | None = None
    x_offset: int | None = None
    y_offset: int | None = None
    sck: int | None = None
    mosi: int | None = None
    dc: int | None = None
    cs: int | None = None
    reset: int | None = None
    backlight: int | None = None
    scl: int | None = None
    sda: int | None = None
    firmware_only: bool = False  # how to start it is not known, so its registers are left alone

    @property
    def model(self) -> Controller:
        return MODELS[self.controller]

    @property
    def pins(self) -> dict[str, int]:
        """Those that are wired. There are none where settings.toml gives the wiring."""
        return {name: gpio for name in SCREEN_PINS if (gpio := getattr(self, name)) is not None}

    @property
    def rests_inverted(self) -> bool:
        return self.model.inverted if self.inverted is None else self.inverted

    @property
    def madctl(self) -> int:
        """The orientation and colour order that pg.Panel gives the controller."""
        model = self.model
        lies_across = (self.width - self.height) * (model.width - model.height) < 0
        madctl = model.madctl ^ _TURNS[self.rotation // 90 | lies_across]
        return madctl if self.bgr is None else madctl & ~_BGR | _BGR * self.bgr


@dataclass(frozen=True)
class Buttons:
    pins: dict[str, int] = field(default_factory=dict)  # by the button's name
    high_when_pressed: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class ShiftRegister:
    """Read through `latch`, `clock` and `data`; or by the C ports, on the screen's bus."""

    bits: dict[str, int]  # by the button's name
    latch: int | None = None
    clock: int | None = None
    data: int | None = None
    low_when_pressed: bool = False
    cs: int | None = None
    miso: int | None = None

    @property
    def pins(self) -> dict[str, int]:
        """Those of the three that are wired."""
        return {n: gpio for n in SHIFT_PINS if (gpio := getattr(self, n)) is not None}


@dataclass(frozen=True)
class Touch:
    """An XPT2046."""

    sck: int
    mosi: int
    miso: int
    cs: int
    irq: int
    left: int = 200  # its readings at the screen's edges
    right: int = 3700
    top: int = 240
    bottom: int = 3800

    @property
    def pins(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in ("sck", "mosi", "miso", "cs", "irq")}


@dataclass(frozen=True)
class Tilt:
    """An LIS3DH on the board's I2C bus."""

    address: int


@dataclass(frozen=True)
class Stick:
    x: int
    y: int
    invert_x: bool = False
    invert_y: bool = False


@dataclass(frozen=True)
class Sound:
    pin: int | None = None
    enable: int | None = None  # high switches the amplifier on
    output: Literal["pwm", "dac", "i2s", "tlv320"] = "pwm"  # the last two go by their pins' names

    @property
    def pins(self) -> dict[str, int]:
        return {n: gpio for n in ("pin", "enable") if (gpio := getattr(self, n)) is not None}


@dataclass(frozen=True)
class Heap:
    free: int | None = None  # when a program starts
    largest_block: int | None = None
    micropython: int | None = None  # free under that, in one block; by default as above


@dataclass(frozen=True)
class CircuitPython:
    id: str  # board.board_id
    display_hz: int | None = None  # what the firmware asks for, if that gives less than screen.hz

    @property
    def download(self) -> str:
        return f"https://circuitpython.org/board/{self.id}/"


@dataclass(frozen=True)
class MicroPython:
    id: str  # of the stock firmware that suits the board

    @property
    def download(self) -> str:
        return f"https://micropython.org/download/{self.id}/"


@dataclass(frozen=True)
class Board:
    name: str  # what finds it again: a name in the table, or the absolute path of a user's file
    screen: Screen
    title: str = ""
    chip: Literal[
        "rp2040", "rp2350", "samd21", "samd51", "esp32", "esp32s3", "other", "desktop"
    ] = "rp2040"
    cpu_hz: int = 125_000_000
    buttons: Buttons = field(default_factory=Buttons)
    shift_register: ShiftRegister | None = None
    stick: Stick | None = None
    touch: Touch | None = None
    tilt: Tilt | None = None
    usb_host: bool = False
    sound: Sound = Sound()
    heap: Heap = Heap()
    circuitpython: CircuitPython | None = None
    micropython: MicroPython | None = None
    pins: dict[str, int] = field(default_factory=dict)  # the names in the module `board`

    def pin_name(self, gpio: int) -> str:
        """Its first name in the module `board`, or else one that the libraries understand."""
        return next((name for name, pin in self.pins.items() if pin == gpio), f"GP{gpio}")
