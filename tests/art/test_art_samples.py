"""Every sample file, converted and drawn by the engine, against its expected picture."""

import runpy
from pathlib import Path

import numpy as np
import picogame as pg
import pytest
from numpy.testing import assert_array_equal

SAMPLES = Path(__file__).with_name("samples")
STORED = Path(__file__).with_name("stored")

SPECIAL = {
    "2_player_png": "2 player.png:--tile 8x8",
    "bmp_1bit_bmp": "bmp_1bit.bmp:--transparent-index 0",
    "bmp_4bit_bmp_ti15": "bmp_4bit.bmp:--transparent-index 15",
    "sheet_margin2_spacing1_png": "sheet_margin2_spacing1.png:--tile 8x8 --margin 2 --spacing 1",
    "sheet_ragged_png": "sheet_ragged.png:--tile 8x8",
    "tiles_300_png": "tiles_300.png:--tile 8x8",
}
WARNINGS = {
    "soft_alpha_png": "pixels were partly clear",
    "indexed_trns_many_png": "pixels were partly clear",
    "sheet_ragged_png": "5 columns and 3 rows",
    "tiles_300_png": "only 255 of these 300",
}
PICTURES = sorted(path.stem for path in SAMPLES.glob("expected/*") if path.stem != "level_tmx")
LAYOUT = [0, 1, 2, 3, 4, 5, 1, 0, 2, 2, 3, 5]


@pytest.mark.parametrize("name", PICTURES)
def test_sample_is_drawn_as_expected(name, convert, colors, tmp_path):
    source, flags = SPECIAL.get(name, ".".join(name.rsplit("_", 1)) + ":").split(":")
    result = convert(SAMPLES / source, *flags.split(), "--preview", tmp_path / "preview.png")
    expected = colors(SAMPLES / "expected" / f"{name}.png")
    assert_array_equal(result.picture(), expected)
    assert_array_equal(colors(tmp_path / "preview.png"), expected)
    assert [WARNINGS.get(name, "none") in line for line in result.warnings] == [True] * (
        name in WARNINGS
    )


@pytest.mark.parametrize(
    ("name", "format", "ram"),
    [("colours_256.png", pg.PAL8, "768"), ("colours_400.png", pg.RGB565, "800")],
)
def test_auto_takes_the_smaller_lossless_format(name, format, ram, convert):
    result = convert(SAMPLES / name)
    assert (format, None) == (result.module.FORMAT, result.module.TRANSPARENT)
    assert f"{ram} bytes of RAM, {ram} bytes of flash" in result.said


@pytest.mark.parametrize(("name", "format"), [("indexed_1bit", "mono"), ("indexed_4bit", "pal4")])
def test_auto_mentions_a_smaller_format_but_does_not_take_it(name, format, convert):
    result = convert(SAMPLES / f"{name}.png")
    assert result.module.FORMAT == pg.PAL8
    assert f"--format {format} would save" in result.said


def test_sheet_with_gaps_is_not_cut_silently(convert):
    (warning,) = convert(SAMPLES / "sheet_margin2_spacing1.png", "--tile", "8x8").warnings
    assert "--margin" in warning


@pytest.mark.parametrize("name", ["map_indexed.png", "map_grey.png", "map_rgb.png"])
@pytest.mark.parametrize("cols", [4, 6])
def test_map_fills_a_tilemap(name, cols, convert):
    result = convert(SAMPLES / name, "--map")
    tilemap = pg.Tilemap(pg.Bitmap(bytes(2), 1, 1), cols, 3)
    result.module.fill(tilemap)
    assert [tilemap.tile(x, y) for y in range(3) for x in range(4)] == LAYOUT
    assert ("#" in result.said and "= 5" in result.said) == (name == "map_rgb.png")


def test_gif_keeps_its_timing(convert):
    module = convert(SAMPLES / "walk.gif").module
    assert module.DURATIONS == (100, 100, 200, 100)
    assert module.ANIMS == {"all": ((0, 1, 2, 2, 3), 10, True)}


def test_stored_module_of_version_1_still_draws(draw, colors):
    module = runpy.run_path(str(STORED / "hero_v1.py"))
    frames = [draw([pg.Sprite(module["bitmap"](pg), frame=i)], 8, 8) for i in range(4)]
    assert module["VERSION"] == 1
    assert_array_equal(np.hstack(frames), colors(SAMPLES / "expected/hero_sheet_json.png"))
