"""Take over the display and make a Scene on it."""

import gc
import sys

import picogame as pg

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

VERSION = "0.2.0"

_own: "Any" = None  # a display that the interpreter does not keep track of
_source: "Any" = None  # a display that must be drawn on through something else,
_route: "Any" = None  # which is this
_plain: "Any" = None  # the last display that was found to need nothing of the kind
_tuned = False


def keep_heap_tidy() -> "Any":
    """MicroPython collects only when its heap is full, so what lasts comes to lie all over it.

    Have it collect more often, unless the game has chosen. If that took effect, gives gc.threshold.
    """
    threshold = getattr(gc, "threshold", None)
    if threshold and threshold() < 0:
        threshold(12_000)
        return threshold
    return None


_threshold = keep_heap_tidy()  # while the game imports, up to setup()


def display() -> "Any":
    """The board's display, or the one that the program made and gave to setup()."""
    global _own
    found = _runtime_display() if _own is None else _own
    if found is None:
        import picogame_wiring

        found = picogame_wiring.start()
        del sys.modules["picogame_wiring"]  # needed once
        if _is(found, "Panel"):
            _own = found
    elif hasattr(found, "framebuffer"):
        import picogame_dvi

        found = picogame_dvi.settled(found)
    return found


_board_display = display  # the functions below have a parameter of that name


def screen() -> "tuple[int, int]":
    """The display's width and height."""
    return size(display())


def size(display: "Any") -> "tuple[int, int]":
    """The width and height of any display, scene.display included."""
    if not hasattr(display, "width"):
        display = _board_display()
    return display.width, display.height


def target(display: "Any") -> "Any":
    """What pg.render accepts for this display: itself, or what setup() draws on it with."""
    global _plain
    if display is _source:
        return _route
    memory = None if display is _plain else getattr(display, "framebuffer", None)
    if memory is None:
        _plain = display
        return display
    import picogame_dvi

    return picogame_dvi.wrapper(memory)


def resolve_display(display: "Any" = None) -> "tuple[Any, bool]":
    """target() of a display (the board's by default), and whether it is a framebuffer."""
    found = target(_board_display() if display is None else display)
    return found, _is(found, "Framebuffer")


def setup(
    display: "Any" = None,
    strip_h: "int | None" = None,
    background: int = 0,
    fast: bool = True,
    top: int = 0,
    bottom: int = 0,
    left: int = 0,
    right: int = 0,
    rgb444: "bool | str | None" = None,
    *,
    scroll: bool = False,
) -> "tuple[pg.Scene, Any, Any]":
    """Return a Scene on the display and its two strip buffers (None on a framebuffer)."""
    global _own, _threshold
    if display is None:
        display = _board_display()
    elif _is(display, "Panel") or (_runtime_display() is None and not _is(display, "Display")):
        _own = display
    if hasattr(display, "auto_refresh"):
        display.auto_refresh = False
        display.root_group = None
    output, is_framebuffer = resolve_display(display)
    buffer_a = buffer_b = None
    if not is_framebuffer:
        strip_bytes = size(display)[0] * (strip_h or pg.STRIP_H) * 2
        buffer_a, buffer_b = bytearray(strip_bytes), bytearray(strip_bytes)
        output = _take_panel(display, fast, rgb444, scroll)
    scene = pg.Scene(
        output,
        buffer_a,
        buffer_b,
        background=background,
        top=top,
        bottom=bottom,
        left=left,
        right=right,
    )
    if _threshold:
        _threshold = _threshold(-1)
    return scene, buffer_a, buffer_b


def overlay(
    scene: "pg.Scene",
    display: "Any",
    items: "Sequence[Any]",
    buffer: "Any",
    x0: int,
    y0: int,
    x1: int,
    y1: int,
    *,
    background: int = 0,
) -> None:
    """Paint layers over the scene at once; its next refresh paints everything again."""
    scene.invalidate()
    pg.render(target(display), items, buffer, x0, y0, x1, y1, background=background)


def open_framebuffer(width: int, height: int, color_depth: "int | None" = None) -> "Any":
    """Switch a DVI board to this mode and return the display. A panel stays as it is."""
    import picogame_dvi

    picogame_dvi.switch(width, height, color_depth)
    return display()


def _runtime_display() -> "Any":
    try:
        import supervisor
    except ImportError:
        return None
    return supervisor.runtime.display


def _is(thing: object, class_name: str) -> bool:
    """isinstance() for a class that a build of the module may lack."""
    return isinstance(thing, getattr(pg, class_name, ()))


def _take_panel(display: "Any", fast: bool, rgb444: "bool | str | None", scroll: bool) -> "Any":
    """What a Scene on this panel draws through."""
    global _source, _route, _tuned
    import picogame_takeover as takeover

    del sys.modules["picogame_takeover"]  # seldom needed, so its heap goes back to the game
    twelve_bits = takeover.twelve_bits(display, rgb444)
    is_boards = hasattr(display, "bus") and display is _runtime_display()
    output = display
    if hasattr(display, "follow_setup"):
        display.follow_setup(twelve_bits, bool(scroll))
    elif is_boards and takeover.HAS_OLED:
        output = _route if display is _source else takeover.borrow_oled(display)
    elif not (_is(display, "Display") or _is(display, "Panel")):
        takeover.turn(display, is_boards)
        if is_boards and not _tuned:
            _tuned = True
            takeover.tune(display.bus)
        if fast and hasattr(pg, "Display"):
            output = takeover.fast_display(display, twelve_bits, scroll)
    if _is(output, "Panel") or twelve_bits:
        _source, _route = display, output
    elif display is _source:
        _source = _route = None
    takeover.apply_settings(display, target(display))
    return output
