"""Whether the screen can do what setup()'s `rgb444` and `scroll` ask for."""

import picogame as pg
import picogame_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def twelve_bits(display: object, rgb444: "bool | str") -> bool:
    """Never on a controller that is known to lack them, and "auto" only where it has them."""
    if not rgb444 or (rgb444 == "auto" and not pg.RGB444_SUPPORTED):
        return False
    controller = type(display).__name__.lower()  # drivers are named after theirs
    if controller in ("busdisplay", "screen"):
        controller = (picogame_settings.text("PICOGAME_DISPLAY", True) or "").lower()
    if controller[:6] in ("st7789", "st7735"):
        return True
    return rgb444 != "auto" and controller[:2] not in ("il", "gc", "ss", "sh")


def fast_display(display: "Any", rgb444: bool, scroll: bool) -> "pg.Display":
    if not scroll:
        return pg.Display(display, rgb444=rgb444)
    madctl = picogame_settings.number("PICOGAME_MADCTL", True)
    if picogame_settings.text("PICOGAME_DISPLAY"):
        import picogame_wiring

        madctl = picogame_wiring.Wiring().madctl
    return pg.Display(display, rgb444=rgb444, scroll=True, madctl=madctl)
