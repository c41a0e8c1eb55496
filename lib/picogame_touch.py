"""A resistive touch screen with an XPT2046: where the finger is, and zones that act as buttons."""

import picogame_lines
import picogame_recipe
import picogame_settings
from picogame_board import FACTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from picogame_recipe import Recipe

_PINS = "sck", "mosi", "miso", "cs", "irq"
_DEFAULTS = dict(
    dict.fromkeys(_PINS, ""),
    size="320x240",
    x="200,3700",
    y="240,3800",
    swap=0,
    zones="UP+LEFT,UP,UP+RIGHT/LEFT,B,A,RIGHT/DOWN+LEFT,DOWN,DOWN+RIGHT",
)
# Each axis is measured twice, as the first is noisy. The last command lets IRQ work again.
_COMMANDS = b"\x91\x00\x91\x00\xd1\x00\xd0\x00\x00"
_HZ = 1000000

_own: "Touch | None" = None


class Touch:
    """`position` is the finger's (x, y) on the screen at the last read(), or None."""

    def __init__(self, recipe: "str | Recipe") -> None:
        recipe = picogame_recipe.parse(recipe, {}, _DEFAULTS)
        self.position: "tuple[int, int] | None" = None
        self._width, self._height = _two(recipe, "size", "x")
        self._x, self._y, self._swap = (
            _two(recipe, "x", ","),
            _two(recipe, "y", ","),
            recipe["swap"],
        )
        self._zones = [[_mask(z) for z in row.split(",")] for row in recipe["zones"].split("/")]
        self.mapped = _mask(recipe["zones"].replace(",", "+").replace("/", "+"))
        self._answer = bytearray(len(_COMMANDS))
        if not all(recipe[key] != "" for key in _PINS):
            raise ValueError("the recipe needs a pin for each of " + " ".join(_PINS))
        sck, mosi, miso, cs, irq = (picogame_settings.required_pin(recipe[key]) for key in _PINS)
        self._cs, self._irq = picogame_lines.output(cs, True), picogame_lines.sense(irq)
        self._spi = _spi(sck, mosi, miso)
        self._measure()  # an earlier program may have left IRQ switched off

    def read(self) -> int:
        self.position = None
        if self._irq.value:
            return 0
        x, y = self._measure()
        if self._irq.value:  # the finger left meanwhile, so those are anywhere
            return 0
        x, y = self.position = _scaled(x, self._x, self._width), _scaled(y, self._y, self._height)
        row = self._zones[y * len(self._zones) // self._height]
        return row[x * len(row) // self._width]

    def _measure(self) -> "tuple[int, int]":
        answer = self._answer
        self._cs.value = False
        self._spi.write_readinto(_COMMANDS, answer)
        self._cs.value = True
        x, y = answer[3] << 5 | answer[4] >> 3, answer[7] << 5 | answer[8] >> 3
        return (y, x) if self._swap else (x, y)


def screen() -> "Touch | None":
    """The board's own, which Buttons() reads. The keys of PICOGAME_TOUCH change its recipe."""
    global _own
    if _own is None:
        parts = FACTS.get("TOUCH"), picogame_settings.text("PICOGAME_TOUCH")
        if any(parts):
            _own = Touch(" ".join(str(part) for part in parts if part))
    return _own


def _spi(sck: "Any", mosi: "Any", miso: "Any") -> "Any":
    if picogame_settings.is_machine_pin(sck):
        import machine

        return machine.SoftSPI(baudrate=_HZ, sck=sck, mosi=mosi, miso=miso)
    import busio  # type: ignore[import-not-found]

    spi = busio.SPI(sck, mosi, miso)  # bitbangio's write_readinto fails in 10.4
    spi.try_lock()
    spi.configure(baudrate=_HZ)
    return spi


def _scaled(reading: int, ends: "tuple[int, int]", pixels: int) -> int:
    return min(max((reading - ends[0]) * pixels // (ends[1] - ends[0]), 0), pixels - 1)


def _two(recipe: "Recipe", key: str, between: str) -> "tuple[int, int]":
    parts = [picogame_recipe.number(part) for part in recipe[key].lower().split(between)]
    if len(parts) != 2 or (0 in parts if key == "size" else parts[0] == parts[1]):
        raise ValueError("%s must be like %s" % (key, _DEFAULTS[key]))
    return parts[0], parts[1]


def _mask(zone: str) -> int:
    mask = 0
    for name in filter(None, zone.upper().split("+")):
        if name not in picogame_recipe.NAMES:
            raise ValueError("zones has %s, which is no button" % name)
        mask |= picogame_recipe.NAMES[name]
    return mask
