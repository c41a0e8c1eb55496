"""Display and the bare display, on the virtual panel."""

from array import array

import picogame as pg
import pytest
from picogame._engine import VirtualDisplay

RED = pg.rgb565(255, 0, 0)


def pixels(glass):
    return array("H", glass.picture())


def strips(glass):
    return bytearray(glass.width * 16), bytearray(glass.width * 16)


def scrolled_scene(glass):
    scene = pg.Scene(pg.Display(glass, scroll=True, madctl=0x60), *strips(glass))
    art = pg.Bitmap(bytes(range(1, 99)), 7, 7)
    scene.add(pg.Tilemap(art, 1, 1, repeat_x=True, repeat_y=True))
    scene.refresh()
    before = glass.bytes_sent
    scene.set_view(-5, 0)
    scene.refresh()
    assert glass.bytes_sent - before < 5000
    return scene


def test_the_bare_display_stays_right_beside_one_that_scrolls():
    glass = VirtualDisplay()
    scrolled_scene(glass)
    pg.render(glass, [], strips(glass)[0], 310, 0, 320, 1, background=RED)
    assert [x for x, pixel in enumerate(pixels(glass)) if pixel == 0xF800] == list(range(310, 320))


def test_a_new_display_ends_the_scrolling_and_the_old_scene_recovers():
    glass = VirtualDisplay()
    scene = scrolled_scene(glass)
    picture = glass.picture()
    pg.Display(glass).render([], *strips(glass), 0, 0, 1, 1, background=RED)
    assert pixels(glass)[0] == 0xF800
    scene.refresh()
    assert glass.picture() == picture


def test_the_bare_display_has_the_depth_of_the_display_last_in_use():
    glass = VirtualDisplay()

    def shade(display):
        pg.render(display, [], strips(glass)[0], 0, 0, 1, 1, background=0x2108)
        return pixels(glass)[0]

    deep, shallow = pg.Display(glass), pg.Display(glass, rgb444=True)
    shades = [shade(display) for display in (glass, deep, glass, shallow, glass)]
    assert shades == [0, 0x0821, 0x0821, 0, 0]


def test_invert_sends_one_command():
    glass = VirtualDisplay()
    before = glass.bytes_sent
    pg.invert(pg.Display(glass), False)
    assert pixels(glass)[0] == 0xFFFF
    pg.invert(glass, True)
    assert (pixels(glass)[0], glass.windows) == (0, 0)
    assert glass.bytes_sent - before == 4  # the constructor sets the depth with two


def test_a_subclass_hears_of_each_frame_once_it_is_over():
    class Watched(VirtualDisplay):
        def frame_done(self, refreshed):
            heard.append(refreshed)
            if len(heard) == 1:
                pg.invert(self, True)

    heard, glass = [], Watched("st7735", 160, 128)
    scene = pg.Scene(pg.Display(glass), *strips(glass))
    assert (scene.refresh(), scene.refresh()) == ([0, 0, 160, 128], None)
    pg.render(glass, [], strips(glass)[0], 0, 0, 0, 0)
    assert heard == [True, False, True, False]


def test_what_cannot_be_driven_is_refused():
    with pytest.raises(ValueError, match="16-bit"):
        pg.Scene(VirtualDisplay("ssd1306", 128, 64), bytearray(256))
    with pytest.raises(ValueError, match="spi_mode"):
        pg.Display(VirtualDisplay(), spi_mode=1)
