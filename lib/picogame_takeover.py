"""For picogame_game: the steps by which setup() takes over a panel."""

import sys

import picogame as pg
from picogame_board import FACTS
from picogame_settings import number, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

HAS_OLED = FACTS.get("DISPLAY") in ("ssd1306", "sh1106")


def twelve_bits(display: object, rgb444: "bool | str | None") -> bool:
    """Never on a controller that is known to lack them, and "auto" only where it has them."""
    if rgb444 is None and (text("PICOGAME_RGB444") or "0").lower() not in "0 false no off".split():  # noqa: SIM905
        rgb444 = "auto"
    if not rgb444 or (rgb444 == "auto" and not pg.RGB444_SUPPORTED):
        return False
    controller = type(display).__name__.lower()  # drivers are named after theirs
    if controller in ("busdisplay", "screen"):
        controller = (text("PICOGAME_DISPLAY", True) or "").lower()
    if controller[:6] in ("st7789", "st7735"):
        return True
    return rgb444 != "auto" and controller[:2] not in ("il", "gc", "ss", "sh")


def fast_display(display: "Any", rgb444: bool, scroll: bool) -> "pg.Display":
    if not scroll:
        return pg.Display(display, rgb444=rgb444)
    madctl = number("PICOGAME_MADCTL", True)
    if text("PICOGAME_DISPLAY"):
        import picogame_wiring

        madctl = picogame_wiring.Wiring().madctl
    return pg.Display(display, rgb444=rgb444, scroll=True, madctl=madctl)


def borrow_oled(display: "Any") -> "Any":
    import picogame_wiring

    return picogame_wiring.borrow_oled(display)


def turn(display: "Any", is_boards: bool) -> None:
    """A user's board file overrules the firmware, as a setting does."""
    madctl = number("PICOGAME_MADCTL", is_boards and "RETUNE" in FACTS)
    if madctl is not None and hasattr(display, "bus"):
        display.bus.send(0x36, bytes((madctl,)))


def tune(bus: "Any") -> None:
    """Full speed, and the usual inversion, which the last program may have left in mid-flash."""
    if "INVERT" in FACTS and text("PICOGAME_INVERT") is None:
        bus.send(0x20 + int(FACTS["INVERT"]), b"")
    if "FIRMWARE_BAUD" in FACTS:
        import picogame_fourwire

        wanted = number("PICOGAME_BAUD", True) or 0
        picogame_fourwire.speed_up(bus, int(FACTS["FIRMWARE_BAUD"]), wanted)
        del sys.modules["picogame_fourwire"]


def apply_settings(display: "Any", target: "Any") -> None:
    inverted = number("PICOGAME_INVERT")
    if inverted is not None:
        pg.invert(target, inverted)
    percent = number("PICOGAME_BRIGHTNESS")
    if percent is not None:
        try:
            display.brightness = min(max(percent, 0), 100) / 100
        except (AttributeError, RuntimeError):
            pass  # no adjustable backlight
