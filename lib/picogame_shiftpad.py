"""Buttons behind a shift register such as the 74HC165, as a source for picogame_input."""

import picogame_lines
import picogame_recipe
import picogame_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from picogame_recipe import Recipe

_PINS = "latch", "clock", "data"
_DEFAULTS = dict(picogame_recipe.ANY_BUTTON, latch="", clock="", data="", bits=8, msb=1, inv=0)
_ADAFRUIT = picogame_recipe.parse(
    "latch=BUTTON_LATCH clock=BUTTON_CLOCK data=BUTTON_OUT msb=0 "
    "B=0 A=1 START=2 SELECT=3 RIGHT=4 DOWN=5 UP=6 LEFT=7",
    {},
    _DEFAULTS,
)
PRESETS = {"pybadge": _ADAFRUIT, "pygamer": _ADAFRUIT}


def parse_recipe(text: "str | Recipe") -> "Recipe":
    recipe = picogame_recipe.parse(text, PRESETS, _DEFAULTS)
    for key in _PINS:
        if recipe[key] == "":
            raise ValueError("the recipe needs a pin for " + key)
    if not 0 < recipe["bits"] <= 64:
        raise ValueError("bits must be 1 to 64")
    picogame_recipe.wires(recipe, recipe["bits"])
    return recipe


class ShiftPad:
    def __init__(self, recipe: "str | Recipe") -> None:
        recipe = parse_recipe(recipe)
        count = recipe["bits"]
        self._weights = [1 << (count - 1 - at if recipe["msb"] else at) for at in range(count)]
        self._inverted = (1 << count) - 1 if recipe["inv"] else 0
        self._wires = picogame_recipe.wires(recipe, count)
        self.mapped = sum(mask for _, mask in self._wires)
        latch, clock, data = (picogame_settings.required_pin(recipe[key]) for key in _PINS)
        self._lines: "list[Any]" = []
        try:
            self._lines.append(picogame_lines.output(latch, True))
            self._lines.append(picogame_lines.output(clock, False))
            self._lines.append(picogame_lines.sense(data, bool(recipe["inv"])))
        except Exception:
            self.deinit()
            raise

    def raw(self) -> int:
        """The levels of the register's inputs, to find out which bit a button has."""
        latch, clock, data = self._lines
        latch.value = False
        latch.value = True
        levels = 0
        for weight in self._weights:
            if data.value:
                levels |= weight
            clock.value = True
            clock.value = False
        return levels

    def read(self) -> int:
        pressed, state = self.raw() ^ self._inverted, 0
        if pressed:
            for bit, mask in self._wires:
                if pressed >> bit & 1:
                    state |= mask
        return state

    def deinit(self) -> None:
        while self._lines:
            self._lines.pop().deinit()


def attach(spec: str) -> "list[ShiftPad]":
    """The pads of recipes or presets that are joined by semicolons."""
    return [ShiftPad(part) for part in spec.split(";") if part.strip()]
