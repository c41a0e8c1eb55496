"""Display and BusDisplay on a CircuitPython board whose board.DISPLAY is an SPI panel.

Import it beside kit.py. It ends by releasing the display.
"""

import board
import displayio
import picogame as pg
import terminalio
from kit import BLUE, RED, Screen, raises, run, same, square

panel = board.DISPLAY
panel.auto_refresh = False
strips = [bytearray(panel.width * 16) for _ in range(2)]
WHOLE = [0, 0, panel.width, panel.height]


def scenes(callback):
    """A scene with the callback on each kind of display."""
    for display in (panel, pg.Display(panel), pg.Display(panel, rgb444=True)):
        scene = pg.Scene(display, *strips, background=BLUE)
        scene.add(pg.StripDraw(callback, 0, 20, 9, 1, always_dirty=False))
        yield scene


def test_displays_come_and_go():
    layers = [pg.Sprite(square())]
    for i in range(100):
        pg.Display(panel, rgb444=i & 1).render(layers, strips[0], strips[1], 0, 0, 9, 9)
    same(pg.Scene(pg.Display(panel), strips[0]).refresh(), WHOLE)


def test_an_interrupted_frame_frees_the_bus():
    errors = []

    def callback(*piece):
        if errors:
            raise errors.pop()

    for scene in scenes(callback):
        errors.append(KeyboardInterrupt())
        raises(KeyboardInterrupt, scene.refresh)
        pg.render(panel, [], strips[0], 0, 0, 1, 1)
        same(scene.refresh(), WHOLE)


def test_a_rotated_display_is_refused():
    scene = pg.Scene(pg.Display(panel), *strips)
    panel.rotation = 180
    try:
        raises(ValueError, pg.Display, panel)
        raises(ValueError, pg.Scene, panel, *strips)
        raises(ValueError, scene.refresh)
    finally:
        panel.rotation = 0
    same(scene.refresh(), WHOLE)


def test_terminalio_draws_the_glyphs_that_it_reports():
    font = terminalio.FONT
    width, height = font.get_bounding_box()
    canvas = pg.Canvas(width, height)
    canvas.text(0, 0, "g", RED, font)
    screen, glyph = Screen(canvas).show(), font.get_glyph(ord("g"))
    for x in range(width):
        for y in range(height):
            same(screen.pixel(x, y), RED * glyph.bitmap[glyph.tile_index * width + x, y])


def test_the_display_may_be_released_during_a_frame():
    scene = next(scenes(lambda *piece: displayio.release_displays()))
    raises(RuntimeError, scene.refresh)
    raises(TypeError, scene.refresh)


last = test_the_display_may_be_released_during_a_frame
del test_the_display_may_be_released_during_a_frame
print(run(globals()) + run({"test_release": last}), "failed")
