"""A scene leaves out plain pixels that the panel shows already, and never one that it does not."""

from array import array

import picogame as pg
import pytest
from picogame._engine import VirtualDisplay

RED, GREEN, BLUE = pg.rgb565(255, 0, 0), pg.rgb565(0, 255, 0), pg.rgb565(0, 0, 255)


class Stage:
    def __init__(self):
        self.glass = VirtualDisplay()
        self.strips = bytearray(5120), bytearray(5120)
        self.scene = pg.Scene(pg.Display(self.glass), *self.strips)

    def refresh(self):
        """Returns the bytes that were sent."""
        before = self.glass.bytes_sent
        self.scene.refresh()
        return self.glass.bytes_sent - before

    def is_right(self):
        self.refresh()
        shown = self.glass.picture()
        self.scene.invalidate()
        self.refresh()
        return shown == self.glass.picture()


@pytest.fixture
def stage():
    return Stage()


def flat(color, width=60, height=60):
    pixels = array("H", [color]) * (width * height)
    return pixels, pg.Bitmap(pixels, width, height)


def hollow():
    pixels = array("H", [RED]) * 3600
    for y in range(2, 58):
        pixels[60 * y + 2 : 60 * y + 58] = array("H", [0]) * 56
    return pixels, pg.Bitmap(pixels, 60, 60, transparent=0)


def recolor(pixels, color):
    pixels[:] = array("H", [color]) * len(pixels)


def one_line(view, x, y, width, height):
    view.line(-x, -y, 100 - x, 100 - y, RED)


@pytest.mark.parametrize("art", [flat(RED), hollow()], ids=["flat", "hollow"])
def test_a_large_sprite_sends_its_edges(stage, art):
    sprite = stage.scene.add(pg.Sprite(art[1], 50, 50))
    stage.refresh()
    sprite.x += 2
    assert stage.refresh() < 1800
    assert stage.is_right()


@pytest.mark.parametrize("make", [lambda: flat(RED), hollow], ids=["flat", "hollow"])
def test_a_sprite_that_moves_shows_an_unannounced_edit(stage, make):
    pixels, bitmap = make()
    sprite = stage.scene.add(pg.Sprite(bitmap, 50, 50))
    stage.refresh()
    pixels[60 * 30 + 31] = GREEN
    sprite.x += 2
    assert stage.is_right()


def test_sorted_sprites_pass_each_other(stage):
    first = stage.scene.add(pg.Sprite(flat(RED)[1], 50, 50), y_sort=True)
    stage.scene.add(pg.Sprite(flat(BLUE)[1], 60, 52), y_sort=True)
    stage.refresh()
    first.y += 4
    assert stage.is_right()


def test_a_callback_may_edit_a_sprite_and_undo_that(stage):
    pixels, bitmap = hollow()
    middle = 60 * 30 + 30
    edits = []
    stage.scene.add(pg.StripDraw(lambda *_: edits and edits.pop()(), 0, 0, 8, 8))
    sprite = stage.scene.add(pg.Sprite(bitmap, 50, 50))
    edits.append(lambda: pixels.__setitem__(middle, GREEN))
    stage.refresh()
    pixels[middle] = 0
    sprite.x += 2
    assert stage.is_right()


def test_a_callback_sends_little_more_than_it_draws(stage):
    stage.scene.add(pg.StripDraw(one_line, 0, 0, 320, 240))
    assert [stage.refresh() for _ in range(3)][-1] < 10_000
    assert stage.is_right()


def test_callbacks_side_by_side_keep_their_own_grounds(stage):
    colors = [RED, BLUE]
    for half in 0, 1:
        paint = lambda view, *_, half=half: view.clear(colors[half])  # noqa: E731
        stage.scene.add(pg.StripDraw(paint, 180 * half, 0, 120, 240))
    stage.refresh()
    stage.refresh()
    colors[0] = BLUE
    stage.refresh()
    colors[:] = BLUE, RED
    assert stage.is_right()


def by_render(stage):
    pg.render(stage.glass, [], stage.strips[0], 200, 20, 260, 60, background=GREEN)


def by_another_scene(stage):
    pg.Scene(stage.glass, *stage.strips, background=GREEN).refresh()


@pytest.mark.parametrize("overdraw", [by_render, by_another_scene])
def test_a_callback_paints_over_what_others_drew(stage, overdraw):
    stage.scene.add(pg.StripDraw(one_line, 0, 0, 320, 240))
    stage.refresh()
    overdraw(stage)
    assert stage.is_right()


def specked_map():
    pixels, _ = flat(GREEN, 32, 16)
    pixels[32 * 5 + 20] = RED
    tiles = pg.Tilemap(pg.Bitmap(pixels, 16, 16, frames=2), 30, 20)
    tiles.fill(1)
    return pixels, tiles


def test_a_map_sends_the_detail_of_its_tiles(stage):
    stage.scene.add(specked_map()[1])
    stage.refresh()
    stage.scene.set_view(-2, -1)
    assert stage.refresh() < 40_000
    assert stage.is_right()


def test_each_scene_that_moves_a_map_shows_an_unannounced_edit(stage):
    pixels, tiles = specked_map()
    stages = stage, Stage()
    for one in stages:
        one.scene.add(tiles)
        one.refresh()
    recolor(pixels, BLUE)
    for one in stages:
        one.scene.set_view(-2, -1)
        assert one.is_right()
