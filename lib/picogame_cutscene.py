"""Full-screen pictures read from a file a few rows at a time."""

import time
from array import array

import picogame
import picogame_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from picogame_clock import Clock
    from picogame_input import Buttons

CAP_BG = picogame.rgb565(6, 6, 10)
CAP_FG = picogame.rgb565(235, 238, 248)


def palette(pg: "Any", rgb: "Any") -> "Any":
    """A palette from a module with RGB, from (r, g, b) triples, or from colours."""
    if isinstance(rgb, (array, bytes, bytearray, memoryview)):
        return rgb
    entries = getattr(rgb, "RGB", rgb)
    return array("H", [c if isinstance(c, int) else pg.rgb565(c[0], c[1], c[2]) for c in entries])


def show(
    pg: "Any",
    display: "Any",
    buffer: "Any",
    path: str,
    pal: "Any" = None,
    w: int = 320,
    h: int = 240,
    scale: "int | None" = None,
    band: int = 24,
    bg: int = 0,
) -> int:
    """Paint a file of raw rows (PAL8 with `pal`, else RGB565) at 0, 0. Returns the scale."""
    if scale is None:
        screen_w, screen_h = picogame_game.size(display)
        scale = screen_w // w
        if (w * scale, h * scale) != (screen_w, screen_h):
            raise ValueError("no whole scale makes %dx%d fill the screen: give one" % (w, h))
    band = min(band, h)
    row_bytes = w * 2 if pal is None else w
    with open(path, "rb") as file:
        if file.seek(0, 2) < row_bytes * h:
            raise OSError("%s is too short for a %dx%d picture" % (path, w, h))
        file.seek(0)
        pixels = bytearray(row_bytes * band)
        if pal is None:
            bitmap = pg.Bitmap(pixels, w, band)
        else:
            bitmap = pg.Bitmap(pixels, w, band, format=pg.PAL8, palette=palette(pg, pal))
        sprite = pg.Sprite(bitmap)
        sprite.scale = scale
        target = picogame_game.target(display)
        for y in range(0, h, band):
            file.readinto(pixels)
            top = sprite.y = y * scale
            bottom = min(y + band, h) * scale
            pg.render(target, (sprite,), buffer, 0, top, w * scale, bottom, background=bg)
    return scale


def play(
    pg: "Any",
    display: "Any",
    buffer: "Any",
    btn: "Buttons | None",
    path: str,
    pal: "Any" = None,
    w: int = 320,
    h: int = 240,
    scale: "int | None" = None,
    band: int = 24,
    caption: "str | None" = None,
    caption_lines: "Sequence[str] | None" = None,
    auto_hold: int = 0,
    clock: "Clock | None" = None,
    bg: int = 0,
) -> "int | None":
    """show(), a caption, then a wait. Returns btn.A or btn.B, or None when auto_hold runs out."""
    if btn is None and auto_hold <= 0:
        raise ValueError("without buttons, auto_hold must end the cutscene")
    show(pg, display, buffer, path, pal, w, h, scale, band, bg)
    lines = caption_lines or caption
    if lines:
        _caption(pg, display, buffer, lines.split("\n") if isinstance(lines, str) else lines)
    if btn is not None:
        btn.poll()  # what is held already must not end the wait
    waits = 0
    while auto_hold <= 0 or waits < auto_hold:
        if btn is not None:
            btn.poll()
            if btn.just_pressed(btn.A):
                return btn.A
            if btn.just_pressed(btn.B):
                return btn.B
        if clock is None:
            time.sleep(0.03)
        else:
            clock.tick()
        waits += 1
    return None


def _caption(pg: "Any", display: "Any", buffer: "Any", lines: "Sequence[str]") -> None:
    from picogame_font import default_font
    from picogame_ui import LINE_H, HudBar

    screen_w, screen_h = picogame_game.size(display)
    top = screen_h - LINE_H * len(lines) - 8
    bar = HudBar(pg, display, buffer, 0, top, screen_w, screen_h - top, CAP_BG)
    for i, line in enumerate(lines):
        bar.label(default_font(), 8, top + 5 + LINE_H * i, CAP_FG, line)
    bar.draw()
