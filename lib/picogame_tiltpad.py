"""Tilting the board as the D-pad, through an LIS3DH accelerometer."""

import struct
import time

import picogame_i2c
import picogame_recipe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from picogame_recipe import Recipe

_DEFAULTS = {"addr": None, "on": 4000, "off": 2500, "swap": 0, "invx": 0, "invy": 0, "calib": 1}
_LIS3DH = picogame_recipe.parse("", {}, _DEFAULTS)
PRESETS = {"lis3dh": _LIS3DH, "pybadge": _LIS3DH, "pygamer": _LIS3DH}

_ADDRESSES = 0x19, 0x18
_WHO_AM_I, _IDENTITY = b"\x0f", 0x33
_START = b"\x20\x77", b"\x23\x88"  # 400 Hz on all axes; whole samples of 12 bits, to 2 g
_FIRST_SAMPLE_SECONDS = 0.02
_OUTPUT = b"\xa8"  # register 0x28 and onwards
UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8  # as in picogame_input


def parse_recipe(text: "str | Recipe") -> "Recipe":
    recipe = picogame_recipe.parse(text, PRESETS, _DEFAULTS)
    if recipe["off"] == _DEFAULTS["off"]:
        recipe["off"] = min(recipe["off"], recipe["on"])
    if not 0 <= recipe["off"] <= recipe["on"]:
        raise ValueError("off must be from 0 to the value of on")
    return recipe


class TiltPad(picogame_i2c.Chip):
    mapped = UP | DOWN | LEFT | RIGHT

    def __init__(self, recipe: "str | Recipe", i2c: "Any", addr: "int | None" = None) -> None:
        recipe = parse_recipe(recipe)
        addr = addr or recipe.get("addr")
        super().__init__(i2c, 0)
        self._find((addr,) if addr else _ADDRESSES)
        self._on, self._off, self._swap = recipe["on"], recipe["off"], recipe["swap"]
        self._signs = -1 if recipe["invx"] else 1, -1 if recipe["invy"] else 1
        self._report = bytearray(6)
        self._level = 0, 0
        self._start()
        if recipe["calib"]:
            self._level = self.axes()

    def axes(self) -> "tuple[int, int]":
        """The tilt to the right and downwards, where 16384 is 1 g."""
        self._transfer(_OUTPUT, self._report)
        x, y = struct.unpack_from("<hh", self._report)
        if self._swap:
            x, y = y, x
        return x * self._signs[0] - self._level[0], y * self._signs[1] - self._level[1]

    def _find(self, addresses: "tuple[int, ...]") -> None:
        answer = bytearray(1)
        for self.address in addresses:  # noqa: B020
            try:
                self._transfer(_WHO_AM_I, answer)
            except OSError:
                continue
            if answer[0] == _IDENTITY:
                return
        raise OSError("no LIS3DH answers at I2C address " + " or ".join(map(hex, addresses)))

    def _start(self) -> None:
        for data in _START:
            self._transfer(data)
        time.sleep(_FIRST_SAMPLE_SECONDS)

    def _sample(self) -> int:
        x, y = self.axes()
        return self._direction(x, LEFT, RIGHT) | self._direction(y, UP, DOWN)

    def _direction(self, tilt: int, negative: int, positive: int) -> int:
        button, tilt = (negative, -tilt) if tilt < 0 else (positive, tilt)
        return button if tilt > self._on or (button & self._state and tilt >= self._off) else 0


def attach(spec: str, i2c: "Any" = None) -> "list[TiltPad]":
    """The sensor of a preset, which keys may follow."""
    recipe = parse_recipe(spec)
    return picogame_i2c.persist(lambda bus: [TiltPad(recipe, bus)], i2c)
