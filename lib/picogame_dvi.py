"""Displays that are a framebuffer in memory, for picogame_game."""

import picogame as pg

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_wrapped: "Any" = None  # a framebuffer, its mode, and the pg.Framebuffer over it


def wrapper(memory: "Any") -> "pg.Framebuffer":
    global _wrapped
    mode = width, height, depth = _mode(memory)
    # picodvi has one object for all its framebuffers, so the mode must be compared too.
    if _wrapped is None or _wrapped[0] is not memory or _wrapped[1] != mode:
        _check_depth(depth)
        target = pg.Framebuffer(memory, width, height, native_rgb565=depth == 16, rgb332=depth == 8)
        _wrapped = memory, mode, target
    return _wrapped[2]  # type: ignore[no-any-return]


def switch(width: int, height: int, depth: int) -> None:
    """Change the mode of a DVI board. If that fails, the old one is back."""
    try:
        import board
        import picodvi  # noqa: F401
        import supervisor
    except ImportError:
        return
    if not hasattr(board, "CKP"):
        return
    _check_depth(depth)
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
