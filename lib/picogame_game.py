"""Take over the display and make a Scene on it."""

import picogame as pg
import picogame_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_own: "Any" = None  # a display given to setup() that the interpreter does not keep track of
_wrapped: "Any" = None  # a framebuffer display and its pg.Framebuffer


def display() -> "Any":
    """The board's display, or the one that the program made and gave to setup()."""
    found = _runtime_display() if _own is None else _own
    if found is None:
        raise RuntimeError("this board has no display: make one and pass it to setup()")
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
    """What pg.render accepts for this display: itself, or a pg.Framebuffer over its memory."""
    global _wrapped
    memory = getattr(display, "framebuffer", None)
    if memory is None:
        return display
    if _wrapped is None or _wrapped[0] is not memory:
        depth = getattr(memory, "color_depth", 16)
        if depth not in (8, 16):
            raise ValueError("a framebuffer needs 8 or 16 bits a pixel, not %d" % depth)
        wrapper = pg.Framebuffer(
            memory, memory.width, memory.height, native_rgb565=depth == 16, rgb332=depth == 8
        )
        _wrapped = memory, wrapper
    return _wrapped[1]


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
    rgb444: "bool | str" = False,
    *,
    scroll: bool = False,
) -> "tuple[pg.Scene, Any, Any]":
    """Return a Scene on the display and its two strip buffers (None on a framebuffer)."""
    global _own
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
        madctl = _apply_settings(display)
        is_native = _is(display, "Display") or _is(display, "Panel")
        if fast and hasattr(pg, "Display") and not is_native:
            output = _fast_display(display, rgb444, scroll, madctl)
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
    try:
        import board
        import displayio
        import framebufferio
        import picodvi
        import supervisor

        clock_pins = board.CKP, board.CKN
    except (ImportError, AttributeError):
        return display()
    depth = color_depth or (16 if width <= 320 else 8)
    memory = getattr(supervisor.runtime.display, "framebuffer", None)
    wanted = width, height, depth
    if memory is None or (memory.width, memory.height, memory.color_depth) != wanted:
        displayio.release_displays()
        memory = picodvi.Framebuffer(
            width,
            height,
            clk_dp=clock_pins[0],
            clk_dn=clock_pins[1],
            red_dp=board.D0P,
            red_dn=board.D0N,
            green_dp=board.D1P,
            green_dn=board.D1N,
            blue_dp=board.D2P,
            blue_dn=board.D2N,
            color_depth=depth,
        )
        supervisor.runtime.display = framebufferio.FramebufferDisplay(memory, auto_refresh=False)
    return supervisor.runtime.display


def _runtime_display() -> "Any":
    try:
        import supervisor
    except ImportError:
        return None
    return supervisor.runtime.display


def _is(thing: object, class_name: str) -> bool:
    """isinstance() for a class that a build of the module may lack."""
    return isinstance(thing, getattr(pg, class_name, ()))


def _apply_settings(display: "Any") -> "int | None":
    """Set the panel up as settings.toml says. Returns the MADCTL byte, if one is given."""
    madctl = picogame_settings.number("PICOGAME_MADCTL")
    if madctl is not None and hasattr(display, "bus"):
        display.bus.send(0x36, bytes((madctl,)))
    inverted = picogame_settings.number("PICOGAME_INVERT")
    if inverted is not None:
        pg.invert(display, inverted)
    percent = picogame_settings.number("PICOGAME_BRIGHTNESS")
    if percent is not None:
        try:
            display.brightness = min(max(percent, 0), 100) / 100
        except (AttributeError, RuntimeError):
            pass  # no adjustable backlight
    return madctl


def _fast_display(
    display: "Any", rgb444: "bool | str", scroll: bool, madctl: "int | None"
) -> "Any":
    twelve_bits = bool(pg.RGB444_SUPPORTED if rgb444 == "auto" else rgb444)
    if not scroll:
        return pg.Display(display, rgb444=twelve_bits)
    if madctl is None:
        import board

        if getattr(board, "board_id", None) == "pajenicko_picopad":
            madctl = 0x60
    return pg.Display(display, rgb444=twelve_bits, scroll=True, madctl=madctl)
