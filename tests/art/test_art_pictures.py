"""Picture files that image libraries tend to misread."""

import struct
import zlib

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image

RED, GREEN, BLUE, WHITE, CLEAR = 0xF800, 0x07E0, 0x001F, 0xFFFF, -1


def png(width, depth, color_type, row, key, interlaced=0):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + zlib.crc32(kind + data).to_bytes(4, "big")
        )

    return b"\x89PNG\r\n\x1a\n" + b"".join(
        [
            chunk(b"IHDR", struct.pack(">2I5B", width, 1, depth, color_type, 0, 0, interlaced)),
            chunk(b"tRNS", struct.pack(f">{len(key)}H", *key)),
            chunk(b"IDAT", zlib.compress(b"\0" + row)),
            chunk(b"IEND", b""),
        ]
    )


@pytest.mark.parametrize(
    ("depth", "color_type", "row", "key", "expected"),
    [
        (1, 0, "40", [1], [0, CLEAR]),
        (4, 0, "3f", [3], [CLEAR, WHITE]),
        (16, 0, "ff00 ff01", [0xFF01], [WHITE, CLEAR]),
        (16, 2, "ff00 0000 0000 ff01 0000 0000", [0xFF01, 0, 0], [RED, CLEAR]),
    ],
)
def test_key_is_compared_at_the_files_depth(
    depth, color_type, row, key, expected, convert, tmp_path
):
    (tmp_path / "keyed.png").write_bytes(png(2, depth, color_type, bytes.fromhex(row), key))
    assert convert(tmp_path / "keyed.png").picture().tolist() == [expected]


@pytest.mark.parametrize(
    ("color_type", "passes", "key"),
    [
        (0, "ffff 00 ff01", [0xFF01]),
        (2, "ffff ffff ffff 00 ff01 ffff ffff", [0xFF01, WHITE, WHITE]),
    ],
)
def test_interlaced_at_16_bits(color_type, passes, key, convert, tmp_path):
    (tmp_path / "deep.png").write_bytes(png(2, 16, color_type, bytes.fromhex(passes), key, 1))
    assert convert(tmp_path / "deep.png").picture().tolist() == [[WHITE, CLEAR]]


@pytest.mark.parametrize(("bits", "row"), [(1, "40000000"), (4, "01000000"), (8, "00010000")])
def test_black_and_white_bmp_of_any_depth(bits, row, convert, tmp_path):
    header = struct.pack("<2s3I3I2H6I", b"BM", 66, 0, 62, 40, 2, 1, 1, bits, 0, 4, 0, 0, 2, 0)
    (tmp_path / "bw.bmp").write_bytes(header + bytes.fromhex("00000000 ffffff00" + row))
    assert convert(tmp_path / "bw.bmp").picture().tolist() == [[0, WHITE]]


def gif_frame(x, pixel, disposal, delay=10, palette=b""):
    """One pixel of the four in the palette, with no transparent index."""
    control = struct.pack("<4BH2B", 0x21, 0xF9, 4, disposal << 2, delay, 0, 0)
    descriptor = struct.pack("<B4HB", 0x2C, x, 0, 1, 1, 0x81 if palette else 0)
    codes = 4 | pixel << 3 | 5 << 6  # clear, the pixel, end
    return control + descriptor + palette + struct.pack("<2BHB", 2, 2, codes, 0)


def test_gif_is_played_as_a_browser_plays_it(convert, tmp_path):
    keep, to_clear, to_previous = 1, 2, 3
    screen = struct.pack("<6s2H3B", b"GIF89a", 3, 1, 0x81, 3, 0)
    frames = [
        gif_frame(0, 0, keep, delay=0),
        gif_frame(1, 1, to_clear),
        gif_frame(0, 0, to_previous, palette=b"\xff" * 12),
        gif_frame(2, 2, keep, delay=5),
    ]
    palette = bytes.fromhex("ff0000 00ff00 0000ff 808080")
    (tmp_path / "parts.gif").write_bytes(screen + palette + b"".join(frames) + b";")
    result = convert(tmp_path / "parts.gif")
    assert [frame[0].tolist() for frame in result.frames()] == [
        [RED, CLEAR, CLEAR],
        [RED, GREEN, CLEAR],
        [WHITE, CLEAR, CLEAR],
        [RED, CLEAR, BLUE],
    ]
    assert result.module.DURATIONS == (100, 100, 100, 50)
    assert result.module.ANIMS["all"] == ((0, 0, 1, 1, 2, 2, 3), 20, False)


def test_animated_png_keeps_every_frame(convert, tmp_path):
    red, blue = (Image.new("RGB", (1, 1), name) for name in ("red", "blue"))
    red.save(tmp_path / "blink.png", save_all=True, append_images=[blue], duration=[40, 80])
    result = convert(tmp_path / "blink.png")
    assert (result.picture().tolist(), result.module.DURATIONS) == ([[RED, BLUE]], (40, 80))


def test_transparent_index_spares_another_index_of_its_colour(convert, tmp_path):
    image = Image.fromarray(np.uint8([[0, 1, 2]]))
    image.putpalette([255, 0, 0, 255, 0, 0, 0, 0, 255])
    image.save(tmp_path / "twins.png")
    picture = convert(tmp_path / "twins.png", "--transparent-index", 1).picture()
    assert picture.tolist() == [[RED, CLEAR, BLUE]]


@pytest.mark.parametrize("name", ["ff00ff", "#FF00FF", "magenta"])
def test_clear_colour_is_matched_exactly(name, convert, save):
    result = convert(save([[[255, 0, 255], [254, 0, 255]]]), "--transparent-color", name)
    assert result.picture().tolist() == [[CLEAR, RED | BLUE]]


def test_clear_colour_that_is_absent_is_reported(convert, save):
    assert "no pixel" in convert(save([[[1, 2, 3]]]), "--transparent-color", "ff00ff").warnings[0]


def test_keep_palette_joins_the_clear_indices(convert, samples, colors):
    result = convert(samples / "indexed_trns_many.png", "--keep-palette")
    assert_array_equal(result.picture(), colors(samples / "expected/indexed_trns_many_png.png"))
    assert set(result.module.DATA) == {0, 1, 4, 5}


def test_empty_tile_adds_an_entry_to_an_opaque_palette(convert, samples):
    result = convert(samples / "indexed_2bit.png", "--keep-palette", "--empty-tile")
    assert result.module.TRANSPARENT == 4
    assert [np.unique(frame < 0).tolist() for frame in result.frames()] == [[True], [False]]
