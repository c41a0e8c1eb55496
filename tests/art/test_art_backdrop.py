import numpy as np
import picogame as pg
import pytest


def landscape(width, height):
    """A dithered sky with a few blots, some of them clear."""
    rng = np.random.default_rng(1)
    pixels = np.full((height, width, 4), 255, np.uint8)
    pixels[::2, ::2, :3] = 40, 80, 200
    for _ in range(12):
        x, y = rng.integers(width), rng.integers(height)
        pixels[y : y + 5, x : x + 9] = *rng.integers(256, size=3), rng.choice([0, 255])
    return pixels


def noise(width, height):
    pixels = np.random.default_rng(2).integers(256, size=(height, width, 4), dtype=np.uint8)
    return pixels | np.array([0, 0, 0, 255], np.uint8)


@pytest.mark.parametrize(
    ("pixels", "format", "share"),
    [
        (landscape(320, 240), "pal4", 0.2),
        (landscape(119, 64), "pal4", 0.7),
        (landscape(320, 96), "rgb565", 0.2),
        (landscape(7, 3), "auto", 1),
        (noise(320, 240), "auto", 1),
    ],
)
def test_a_backdrop_has_the_same_pixels_in_less_memory(
    pixels, format, share, save, convert, colors, draw
):
    whole = convert(save(pixels), "--format", format).module
    tiled = convert(save(pixels), "--format", format, "--backdrop").module
    layer = pg.Tilemap(tiled.bitmap(pg), tiled.COLS, tiled.ROWS)
    layer.load(tiled.CELLS)
    assert (draw([layer], whole.WIDTH, whole.HEIGHT) == colors(pixels)).all()
    assert len(tiled.DATA) <= share * len(whole.DATA)


@pytest.mark.parametrize("flags", [("--frames", 2), ("--tile", "8x8"), ("--rle",), ("--map",)])
def test_options_that_cut_otherwise_are_refused(flags, save, refused):
    assert "does not go with" in refused(save(landscape(32, 32)), "--backdrop", *flags)


def test_a_header_is_refused(save, refused):
    assert "C header" in refused(save(landscape(32, 32)), "--backdrop", output="asset.h")
