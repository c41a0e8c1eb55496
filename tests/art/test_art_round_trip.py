"""Seeded random pictures through every format and option, and back out of the engine."""

import tracemalloc

import numpy as np
import picogame as pg
import pytest
from numpy.testing import assert_array_equal
from picogame.art.conversion import Conversion
from picogame.art.options import Options
from PIL import Image

CAPACITY = {"auto": 400, "rgb565": 400, "pal8": 256, "pal4": 16, "mono": 2}


def random_tiles(rng, count, width, height, color_count):
    """Tiles as indices, some of them turned copies, and a palette whose first may be clear."""
    palette = rng.integers(0, 256, (color_count, 4), np.uint8)
    palette[:, 3] = 255
    palette[0, 3] = rng.choice([0, 255])
    tiles = rng.integers(0, color_count, (count, height, width))
    for number in range(1, count, 2):
        copy = tiles[rng.integers(number)][:: rng.choice([1, -1]), :: rng.choice([1, -1])]
        tiles[number] = copy.T if width == height and rng.integers(2) else copy
    return tiles, palette


def sheet_of(tiles, cols, margin, spacing):
    padded = np.pad(tiles, ((0, 0), (0, spacing), (0, spacing), (0, 0)))
    sheet = np.vstack([np.hstack(row) for row in padded.reshape(-1, cols, *padded.shape[1:])])
    sheet = sheet[: sheet.shape[0] - spacing, : sheet.shape[1] - spacing]
    return np.pad(sheet, ((margin, margin), (margin, margin), (0, 0)))


def remapped(result, draw):
    """The source tiles, drawn by a Tilemap from REMAP."""
    (bitmap,), remap = result.bitmaps(), result.module.REMAP
    tilemap = pg.Tilemap(bitmap, len(remap), 1)
    for x, (tile, flip_x, flip_y, transpose) in enumerate(remap):
        tilemap.tile(x, 0, tile, flip_x=flip_x, flip_y=flip_y, transpose=transpose)
    return draw([tilemap], bitmap.width * len(remap), bitmap.height)


@pytest.mark.parametrize("format", CAPACITY)
@pytest.mark.parametrize("seed", range(24))
def test_random_sheet_comes_back_unchanged(format, seed, convert, save, colors, draw):
    rng = np.random.default_rng([seed, CAPACITY[format]])
    cols, rows, width, height = rng.integers(1, [5, 4, 12, 12]).tolist()
    height = width if seed % 2 else height
    margin, spacing = rng.integers(0, 3, 2).tolist()
    margin = min(margin, width - 1, height - 1)  # Tiled's count finds tiles in a wider one
    dedup, split, empty, dither = rng.integers(0, 2, 4).tolist()
    color_count = rng.integers(1, CAPACITY[format] + 1 - empty)
    indices, palette = random_tiles(rng, cols * rows, width, height, color_count)
    tiles = palette[indices]
    hidden = tiles[..., 3] == 0
    tiles[hidden, :3] = rng.integers(0, 256, (hidden.sum(), 3))

    cut = ["--frames", cols] if rows == 1 and not dedup else ["--tile", f"{width}x{height}"]
    flags = ["--format", format, *cut, "--margin", margin, "--spacing", spacing]
    flags += ["--dedup"] * dedup + ["--split"] * split + ["--empty-tile"] * empty
    flags += ["--dither"] * (dither and CAPACITY[format] <= 256)
    result = convert(save(sheet_of(tiles, cols, margin, spacing)), *flags)

    expected = np.hstack([np.full((height, width), -1)] * empty + list(colors(tiles)))
    assert_array_equal(remapped(result, draw) if dedup else result.picture(), expected)
    assert result.warnings == []
    if dedup:
        assert (cols * rows + 1) // 2 + empty >= result.module.FRAMES
    if result.module.PALETTE:
        assert len(set(result.module.PALETTE)) == len(result.module.PALETTE)


@pytest.mark.parametrize("format", ["pal8", "pal4", "mono"])
@pytest.mark.parametrize("seed", range(4))
def test_keep_palette_keeps_every_index(format, seed, convert, colors, tmp_path):
    rng = np.random.default_rng(seed)
    (indices,), palette = random_tiles(rng, 1, 13, 9, CAPACITY[format])
    palette = np.roll(palette, seed, axis=0)
    image = Image.fromarray(indices.astype(np.uint8))
    image.putpalette(palette.tobytes(), "RGBA")
    image.save(tmp_path / "cycle.png")
    result = convert(tmp_path / "cycle.png", "--keep-palette", "--format", format)
    assert_array_equal(result.picture(), colors(palette[indices]))
    assert list(result.module.PALETTE) == [pg.rgb565(*rgb) for rgb in palette[:, :3].tolist()]


@pytest.mark.parametrize("width", [1, 254, 255, 256, 511, 700])
def test_runs_come_back_and_stay_in_their_rows(width, convert, save, colors):
    rng = np.random.default_rng(width)
    palette = rng.integers(0, 256, (3, 4), np.uint8) | np.uint8([0, 0, 0, 255])
    picture = palette[(rng.random((6, width)) < 0.004).cumsum(axis=1) % 3]
    result = convert(save(picture), "--rle")
    assert_array_equal(result.picture(), colors(picture))
    assert set(range(width, 6 * width + 1, width)) <= set(np.cumsum(list(result.module.RLE[::2])))
    assert "saves no RAM" in result.said
    assert bool(result.warnings) == (width == 1)


@pytest.mark.parametrize("format", ["rgb565", "pal8", "pal4", "mono"])
def test_more_frames_than_a_bitmap_takes_come_in_pages(format, convert, save, colors):
    indices, palette = random_tiles(np.random.default_rng(1), 520, 3, 2, 2)
    sheet = np.hstack(palette[indices])
    result = convert(save(sheet), "--frames", 520, "--format", format, "--split")
    assert_array_equal(result.picture(), colors(sheet))


@pytest.fixture
def gradient():
    x, y = np.meshgrid(np.arange(64) * 4, np.arange(32) * 8)
    return np.dstack([x, y, 255 - x, np.where(x + y < 60, 0, 255)]).astype(np.uint8)


@pytest.mark.parametrize("dither", [[], ["--dither"]])
@pytest.mark.parametrize(
    ("flags", "most", "error"),
    [("--format pal8", 255, 1.5), ("--format pal4", 15, 4), ("--colors 32", 32, 3)],
)
def test_reducing_is_reported_and_close(
    flags, most, error, dither, gradient, convert, save, colors
):
    result = convert(save(gradient), *flags.split(), *dither)
    drawn, wanted = result.picture(), colors(gradient)
    assert "colours were reduced" in result.warnings[0]
    assert_array_equal(drawn < 0, wanted < 0)
    assert most / 2 < len(np.unique(drawn[drawn >= 0])) <= most
    assert np.abs((drawn >> 11) - (wanted >> 11)).mean() < error


def test_a_sheet_needs_little_more_memory_than_its_pixels(save, tmp_path):
    rng = np.random.default_rng(0)
    colors = rng.integers(0, 256, (40, 4), np.uint8) | np.array([0, 0, 0, 255], np.uint8)
    source = save(colors[rng.integers(0, 40, (1024, 1024))])
    tracemalloc.start()
    try:
        Conversion(source, tmp_path / "sheet.py", Options(tile=(32, 32), dedup=True))
        assert tracemalloc.get_traced_memory()[1] < 17 * 1024 * 1024
    finally:
        tracemalloc.stop()


def test_reducing_keeps_a_small_detail(gradient, convert, save):
    gradient[20, 40] = 0, 255, 0, 255
    assert convert(save(gradient), "--colors", 16).picture()[20, 40] == 0x07E0


def test_preview_of_a_wide_picture_has_no_seams(convert, save, colors, tmp_path):
    source = save(np.random.default_rng(0).integers(0, 2, (3, 2100, 4)) * 255)
    convert(source, "--preview", tmp_path / "preview.png")
    assert_array_equal(colors(tmp_path / "preview.png"), colors(source))


def test_dither_keeps_the_brightness_in_black_and_white(convert, save):
    ramp = np.tile(np.arange(0, 256, 4), (64, 1))
    white = convert(save(ramp), "--format", "mono", "--dither").picture() == 0xFFFF
    assert_array_equal(white.reshape(64, 4, 16).mean(axis=(0, 2)).round(1), [0.1, 0.4, 0.6, 0.9])


def test_a_dark_sprite_stays_visible_in_one_bit(convert, save, colors):
    dark = np.array([[(0, 0, 0, 0), (200, 0, 0, 255), (0, 0, 200, 255)]], np.uint8)
    white = np.where(dark[..., 3:], 255, dark).astype(np.uint8)
    assert_array_equal(convert(save(dark), "--format", "mono").picture(), colors(white))


def test_colours_under_clear_pixels_change_nothing(gradient, convert, save):
    clean = convert(save(gradient), "--colors", 8, "--dither").path.read_text()
    gradient[gradient[..., 3] == 0, :3] = 200, 10, 90
    assert convert(save(gradient), "--colors", 8, "--dither").path.read_text() == clean


def test_colours_are_counted_as_the_panel_has_them(convert, save):
    picture = np.random.default_rng(0).integers(0, 16, (40, 40, 3))
    assert len(convert(save(picture)).module.PALETTE) == 2 * 4 * 2


def test_picture_with_every_colour_still_gets_a_key(convert, save, colors):
    value = np.arange(257 * 256).reshape(257, 256)
    picture = np.dstack([value >> 11 << 3, value >> 5 << 2, value << 3, (value < 65536) * 255])
    result = convert(save(picture & 255))
    assert np.count_nonzero(result.picture() != colors(picture & 255)) == 1
    assert np.count_nonzero(result.picture() < 0) == 256
    assert "magenta" in result.warnings[0]
