"""The screen that the board's facts and settings.toml describe, for firmware that starts none."""

import sys

from picogame_pairs import pairs
from picogame_settings import is_machine_pin, number, required_pin, text

del sys.modules["picogame_pairs"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MY, MX, MV, BGR = 0x80, 0x40, 0x20, 0x08
_PINS = "SCK", "MOSI", "DC", "CS", "RST", "BL", "MISO", "SCL", "SDA"
_SIZES = {  # unless PICOGAME_SIZE says otherwise
    "st7789": (320, 240),
    "ili9341": (320, 240),
    "st7735": (160, 128),
    "gc9107": (160, 128),
    "ssd1306": (128, 64),
    "sh1106": (128, 64),
}


class Wiring:
    def __init__(self) -> None:
        self.controller = (text("PICOGAME_DISPLAY", True) or "").lower()
        if not self.controller:
            raise RuntimeError(
                "this board has no display: deploy with --board, set PICOGAME_DISPLAY and "
                "PICOGAME_PINS in settings.toml, or make one and pass it to setup()"
            )
        if self.controller not in _SIZES:
            raise ValueError("setting PICOGAME_DISPLAY must be one of " + " ".join(_SIZES))
        self.memory = _SIZES[self.controller]
        self.mono = self.memory[1] == 64
        self.width, self.height = _two("PICOGAME_SIZE", "x", "320x240") or self.memory
        short, long = sorted((self.width, self.height))
        if not 0 < short <= self.memory[1] or long > self.memory[0]:
            raise ValueError("setting PICOGAME_SIZE can be at most %dx%d" % self.memory)
        self.offset = _two("PICOGAME_OFFSET", ",", "0,80")
        self.inverted = bool(number("PICOGAME_INVERT", True))
        madctl = number("PICOGAME_MADCTL", True)
        self.madctl = self._turn() if madctl is None else madctl

    def connect(self) -> None:
        """Find the pins, and the bus's speed."""
        wired = dict(pairs("PICOGAME_PINS", _PINS))
        self.on_i2c = self.mono and "SDA" in wired and "DC" not in wired
        for name in ("SCL", "SDA") if self.on_i2c else ("SCK", "MOSI", "DC"):
            if name not in wired:
                raise ValueError("setting PICOGAME_PINS lacks " + name)
        self.pins = {name: required_pin(wired[name], "PICOGAME_PINS") for name in wired}
        self.is_machine = any(map(is_machine_pin, self.pins.values()))
        usual = 400000 if self.on_i2c else 10000000 if self.mono else 24000000
        self.baud = number("PICOGAME_BAUD", True) or usual
        self.spi_mode = int("CS" not in wired)  # modules with no CS pin listen only in mode 3

    def panel_options(self) -> "dict[str, Any]":
        """The keywords of pg.Panel. Mirroring is not among them."""
        options = {"width": self.width, "height": self.height, "inverted": self.inverted}
        options["rotation"] = 90 * bool(self.madctl & MV) + 180 * (self.madctl >> 7 ^ self.mono)
        if self.offset:
            options["x_offset"], options["y_offset"] = self.offset
        return options

    def usual_offset(self) -> "tuple[int, int]":
        """As pg.Panel has it: a small glass is centred, and a square one starts at line 0."""
        columns, lines = sorted((self.width, self.height))
        spare = self.memory[0] - lines
        column = (self.memory[1] - columns + bool(self.madctl & MX)) // 2
        line = 0 if columns == lines else spare // 2
        if self.madctl & MY:
            line = spare - line
        return (line, column) if self.madctl & MV else (column, line)

    def _turn(self) -> int:
        flip = (text("PICOGAME_FLIP") or "").lower()
        if flip.strip("hv, "):
            raise ValueError('setting PICOGAME_FLIP must be "h", "v" or "hv"')
        madctl = MX * ("h" in flip) | MY * ("v" in flip) | BGR * bool(number("PICOGAME_BGR"))
        if self.mono:
            return madctl ^ (MX | MY) | MV * (self.width < self.height)
        return madctl | MV * (self.width > self.height)


def start() -> "Any":
    """The screen, running."""
    if text("PICOGAME_DISPLAY", True) == "dvi" and not text("PICOGAME_DISPLAY"):
        # The firmware saw no monitor as it started.
        import picogame_dvi

        return picogame_dvi.settled(None)
    wiring = Wiring()
    wiring.connect()
    if wiring.is_machine:
        import picogame_panel

        return picogame_panel.start(wiring)
    import picogame_displayio

    return picogame_displayio.start(wiring)


def borrow_oled(display: "Any") -> "Any":
    import picogame_displayio

    return picogame_displayio.borrow_oled(Wiring(), display)


def _two(name: str, between: str, example: str) -> "tuple[int, int] | None":
    value = text(name, True)
    if value is None:
        return None
    try:
        first, second = value.lower().split(between)
        return int(first), int(second)
    except ValueError:
        raise ValueError('setting %s must be like "%s", not %r' % (name, example, value))
