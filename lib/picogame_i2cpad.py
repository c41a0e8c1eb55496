"""Buttons behind an I2C port expander, as a source for picogame_input."""

import time

import picogame_i2c
import picogame_recipe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from picogame_recipe import Recipe

_DEFAULTS = dict(picogame_recipe.ANY_BUTTON, addr=None, init="", read="", inv=0, wait=0, stick="")
_QWSTPAD = (
    "addr=0x21 init=063ff9,043ff8,02c006 read=00:2 "
    "UP=1 LEFT=2 RIGHT=3 DOWN=4 SELECT=5 START=11 B=12 Y=13 A=14 X=15"
)
_GAMEPAD_QT = (  # Adafruit's Mini I2C Gamepad, whose four bytes come high one first
    "addr=0x50 init=010300010067,010b00010067,010500010067 read=0104:4 inv=1 wait=1 "
    "stick=0915,0916 START=8 SELECT=24 B=25 Y=26 A=29 X=30"
)
PRESETS = {
    "qwstpad": dict(
        picogame_recipe.parse(_QWSTPAD, {}, _DEFAULTS),
        addresses=(0x21, 0x23, 0x25, 0x27),
        leds=(6, 7, 9, 10),  # bits of register 2, low when lit
    ),
    "gamepadqt": dict(
        picogame_recipe.parse(_GAMEPAD_QT, {}, _DEFAULTS), addresses=(0x50, 0x51, 0x52, 0x53)
    ),
}
_STICK = (8, 4), (1, 2)  # the masks of each axis at its low and its high end


def parse_recipe(text: "str | Recipe") -> "Recipe":
    if isinstance(text, str):
        text = text.replace("@", " addr=")
    recipe = picogame_recipe.parse(text, PRESETS, _DEFAULTS)
    if not 0 < recipe.get("addr", 0) < 128:
        raise ValueError("the recipe needs an address below 0x80, such as addr=0x20")
    _writes(recipe["init"] + "," + recipe["stick"])
    picogame_recipe.wires(recipe, 8 * _reading(recipe)[1])
    return recipe


class I2CPad(picogame_i2c.Chip):
    def __init__(self, recipe: "str | Recipe", i2c: "Any" = None, address: "int | None" = None):
        recipe = parse_recipe(recipe)
        super().__init__(picogame_i2c.bus() if i2c is None else i2c, address or recipe["addr"])
        self._init, self._axes = _writes(recipe["init"]), _writes(recipe["stick"])
        self._register, length = _reading(recipe)
        self._report, self._level = bytearray(length), bytearray(2)
        self._inverted = 255 if recipe["inv"] else 0
        self._wait = recipe["wait"] / 1000
        wires = picogame_recipe.wires(recipe, 8 * length)
        self._wires = [(bit >> 3, 1 << (bit & 7), mask) for bit, mask in wires]
        self.mapped = sum(mask for _, mask in wires) | (15 if self._axes else 0)
        self._leds, self._lit = recipe.get("leds", ()), 0
        try:
            self._start()
            if not self._init:
                self._sample()
        except OSError as error:
            raise OSError("no pad answers at I2C address 0x%02x (%s)" % (self.address, error))

    def led(self, n: int, on: bool) -> None:
        """Switch LED n, counting from 1, if the pad has it."""
        if 0 < n <= len(self._leds):
            bit = 1 << self._leds[n - 1]
            self._lit = self._lit | bit if on else self._lit & ~bit
            try:
                self._show_leds()
            except OSError:
                pass  # it is unplugged, and gets them when it is back

    def _show_leds(self) -> None:
        dark = sum(1 << bit for bit in self._leds) & ~self._lit
        self._transfer(bytes((2, dark & 255, dark >> 8)))

    def _start(self) -> None:
        for data in self._init:
            self._transfer(data)
        if self._lit:
            self._show_leds()

    def _sample(self) -> int:
        report, inverted, state = self._report, self._inverted, 0
        self._ask(self._register, report)
        for index, bit, mask in self._wires:
            if (report[index] ^ inverted) & bit:
                state |= mask
        for register, (low, high) in zip(self._axes, _STICK):
            self._ask(register, self._level)
            quarter = self._level[0]  # of ten bits
            state |= low if quarter == 0 else high if quarter == 3 else 0
        return state

    def _ask(self, register: bytes, into: bytearray) -> None:
        if self._wait:
            self._transfer(register)
            time.sleep(self._wait)
            register = b""
        self._transfer(register, into)


def attach(spec: str, i2c: "Any" = None) -> "list[I2CPad]":
    """The pads of recipes, `preset` or `preset@0x23`, joined by semicolons."""
    recipes = [parse_recipe(part) for part in spec.split(";") if part.strip()]
    return _numbered(picogame_i2c.persist(lambda bus: [I2CPad(r, bus) for r in recipes], i2c))


def find_pads(preset: str = "qwstpad", i2c: "Any" = None) -> "list[I2CPad]":
    """Those that answer at the preset's addresses: one for each player."""
    recipe, pads = parse_recipe(preset), []
    for address in recipe.get("addresses", (recipe["addr"],)):
        try:
            pads.append(I2CPad(recipe, i2c, address))
        except (OSError, RuntimeError):
            pass
    return _numbered(pads)


def _numbered(pads: "list[I2CPad]") -> "list[I2CPad]":
    for n, pad in enumerate(pads, 1):
        pad.led(n, True)
    return pads


def _writes(text: str) -> "list[bytes]":
    return [_hex(part) for part in text.split(",") if part]


def _reading(recipe: "Recipe") -> "tuple[bytes, int]":
    """The register, if any, and the number of bytes."""
    *register, length = (recipe["read"] or "1").split(":")
    if len(register) > 1 or not length.isdigit() or not 0 < int(length) <= 8:
        raise ValueError("read must be REGISTER:LENGTH, such as 00:2, with at most 8 bytes")
    return _hex("".join(register)), int(length)


def _hex(text: str) -> bytes:
    digits = text.lower().replace("0x", "")
    digits = "0" * (len(digits) == 1) + digits
    if len(digits) % 2 or digits.strip("0123456789abcdef"):
        raise ValueError("%r is not pairs of hexadecimal digits" % text)
    return bytes(int(digits[at : at + 2], 16) for at in range(0, len(digits), 2))
