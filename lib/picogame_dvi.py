"""Displays that are a framebuffer in memory, for picogame_game."""

import picogame as pg
import picogame_settings
from picogame_board import FACTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_wrapped: "Any" = None  # a framebuffer, its mode, and the pg.Framebuffer over it
_has_mode = False  # whether this program has one chosen


def settled(display: "Any") -> "Any":
    """The display, in the mode of the board's facts unless a setting or the program chose one.

    The firmware's own is 640x480 or 720x400 in 256 colours, or whatever the last program left.
    """
    is_chosen = _has_mode or picogame_settings.text("CIRCUITPY_DISPLAY_WIDTH")
    if FACTS.get("DISPLAY") != "dvi" or (display and is_chosen):
        return display
    import supervisor

    width, height = map(int, str(FACTS["SIZE"]).split("x"))
    switch(width, height)
    return supervisor.runtime.display


def wrapper(memory: "Any") -> "pg.Framebuffer":
    global _wrapped
    mode = width, height, depth = _mode(memory)
    # picodvi has one object for all its framebuffers, so the mode must be compared too.
    if _wrapped is None or _wrapped[0] is not memory or _wrapped[1] != mode:
        _check_depth(depth)
        target = pg.Framebuffer(memory, width, height, native_rgb565=depth == 16, rgb332=depth == 8)
        _wrapped = memory, mode, target
    return _wrapped[2]  # type: ignore[no-any-return]


def switch(width: int, height: int, depth: "int | None" = None) -> None:
    """Change the mode of a DVI board. If that fails, the old one is back."""
    global _has_mode
    try:
        import board
        import picodvi  # noqa: F401
        import supervisor
    except ImportError:
        return
    if not hasattr(board, "CKP"):
        return
    depth = depth or (16 if width <= 320 else 8)
    _check_depth(depth)
    _has_mode = True
    memory = getattr(supervisor.runtime.display, "framebuffer", None)
    old = None if memory is None else _mode(memory)
    if old != (width, height, depth):
        try:
            _open(width, height, depth)
        except Exception:
            if old:
                _open(*old)
                supervisor.runtime.display.auto_refresh = True  # so that the error can be read
            raise


def _mode(memory: "Any") -> "tuple[int, int, int]":
    return memory.width, memory.height, getattr(memory, "color_depth", 16)


def _check_depth(depth: int) -> None:
    if depth not in (8, 16):
        raise ValueError("a framebuffer needs 8 or 16 bits a pixel, not %d" % depth)


def _open(width: int, height: int, depth: int) -> None:
    global _wrapped
    import board
    import displayio
    import framebufferio
    import picodvi
    import supervisor

    _wrapped = None
    displayio.release_displays()
    memory = picodvi.Framebuffer(
        width,
        height,
        clk_dp=board.CKP,
        clk_dn=board.CKN,
        red_dp=board.D0P,
        red_dn=board.D0N,
        green_dp=board.D1P,
        green_dn=board.D1N,
        blue_dp=board.D2P,
        blue_dn=board.D2N,
        color_depth=depth,
    )
    supervisor.runtime.display = framebufferio.FramebufferDisplay(memory, auto_refresh=False)
