"""Aseprite's own files, which these tests write by its specification."""

import random
import struct
import zlib

import numpy as np
import picogame as pg
import pytest
from picogame.art import ArtError, Conversion
from picogame.art.blending import MODES, paint
from picogame.art.image_file import read_image
from picogame.sim import Game

R, G, B, W, CLEAR = 0xF800, 0x07E0, 0x001F, 0xFFFF, -1
RGBA = {"r": "ff0000ff", "g": "00ff00ff", "b": "0000ffff", "w": "ffffffff", ".": "00000000"}
HIDDEN, BACKGROUND, REFERENCE = 0, 9, 65


def rgba(letters):
    return bytes.fromhex("".join(RGBA[letter] for letter in letters))


def chunk(kind, layout, *values, tail=b""):
    data = struct.pack("<" + layout, *values) + tail
    return struct.pack("<IH", 6 + len(data), kind) + data


def text(name):
    return struct.pack("<H", len(name.encode())) + name.encode()


def layer(name="a", flags=1, kind=0, depth=0, mode=0, opacity=255):
    return chunk(0x2004, "3H4xHB3x", flags, kind, depth, mode, opacity, tail=text(name) + bytes(4))


def cel(number, data, width=1, height=1, x=0, opacity=255, z=0, raw=False):
    head = number, x, 0, opacity, 0 if raw else 2, z, width, height
    return chunk(0x2005, "H2hBHh5x2H", *head, tail=data if raw else zlib.compress(data))


def link(number, frame):
    return chunk(0x2005, "H2hBHh5xH", number, 0, 0, 255, 1, 0, frame)


def palette(letters):
    entries = b"".join(bytes(2) + rgba(letter) for letter in letters)
    return chunk(0x2019, "3I8x", len(letters), 0, len(letters) - 1, tail=entries)


def tags(*spans):
    packed = (struct.pack("<2HBH10x", *span[1:]) + text(span[0]) for span in spans)
    return chunk(0x2018, "H8x", len(spans), tail=b"".join(packed))


def part(name, flags, *keys):
    packed = b"".join(struct.pack(f"<{len(key)}i", *key) for key in keys)
    return chunk(0x2022, "2I4x", len(keys), flags, tail=text(name) + packed)


@pytest.fixture
def sprite(tmp_path):
    def write(*frames, size=(1, 1), bits=32, flags=1, clear=0):
        body = b""
        for number, chunks in enumerate(frames):
            data = b"".join(chunks)
            head = 16 + len(data), 0xF1FA, len(chunks), 100 + 50 * number, len(chunks)
            body += struct.pack("<I3H2xI", *head) + data
        head = 128 + len(body), 0xA5E0, len(frames), *size, bits, flags, 100, clear
        path = tmp_path / "hero.aseprite"
        path.write_bytes(struct.pack("<I5HIH8xB", *head).ljust(128, b"\0") + body)
        return path

    return write


@pytest.fixture
def dressed(sprite):
    layers = [
        layer("body"),
        layer("gear", kind=1),
        layer("hat", depth=1),
        layer("sword", HIDDEN, depth=1),
        layer("notes", HIDDEN, kind=1),
        layer("hat", depth=1),
        layer("photo", REFERENCE),
    ]
    drawn = {0: "rrr", 2: "g..", 3: ".b.", 5: "..w", 6: "www"}
    return sprite([*layers, *(cel(n, rgba(row), 3) for n, row in drawn.items())], size=(3, 1))


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ([], [G, R, R]),
        (["gear"], [G, CLEAR, CLEAR]),
        (["sword", "body"], [R, B, R]),
        (["hat"], [G, CLEAR, W]),
        (["notes/hat"], [CLEAR, CLEAR, W]),
    ],
)
def test_layers_that_show(names, expected, dressed, convert):
    result = convert(dressed, *(f"--layer={name}" for name in names))
    assert result.picture().tolist() == [expected] and not result.warnings


@pytest.mark.parametrize("flag", ["--layer", "--tag", "--slice"])
def test_unknown_name_is_refused_with_the_choices(flag, dressed, refused):
    assert ("'gear/hat'" if flag == "--layer" else "none") in refused(dressed, flag, "cape")


def test_links_offsets_and_z_index(sprite, convert):
    first = [layer(), layer(), cel(0, rgba("rr"), 2, raw=True), cel(1, rgba("wg"), 2, x=-1)]
    second = [link(0, 0), cel(1, rgba("bb"), 2, x=1, z=-1)]
    frames = convert(sprite(first, second, [], size=(3, 1))).frames()
    assert [frame[0].tolist() for frame in frames] == [[G, R, CLEAR], [R, R, B], [CLEAR] * 3]


@pytest.mark.parametrize(("flags", "level"), [(0, 128), (1, 64), (3, 32)])
def test_opacity_of_cel_layer_and_group(flags, level, sprite):
    layers = [layer(), layer(kind=1, opacity=128), layer(depth=1, opacity=128)]
    cels = [cel(0, bytes([0, 255])), cel(2, bytes([255, 255]), opacity=128)]
    picture = read_image(sprite(layers + cels, bits=16, flags=flags))
    assert picture.rgba.ravel().tolist() == [level, level, level, 255]


# By the formulas of "Compositing and Blending Level 1", for 51 153 204 under 204 102 0.
BLENDED = {
    "normal": (204, 102, 0),
    "multiply": (41, 61, 0),
    "screen": (214, 194, 204),
    "overlay": (82, 133, 153),
    "darken": (51, 102, 0),
    "lighten": (204, 153, 204),
    "color_dodge": (255, 255, 204),
    "color_burn": (0, 0, 0),
    "hard_light": (173, 122, 0),
    "soft_light": (89, 141, 163),
    "difference": (153, 51, 204),
    "exclusion": (173, 133, 204),
    "hsl_hue": (190, 113, 37),
    "hsl_saturation": (25, 161, 229),
    "hsl_color": (211, 109, 7),
    "hsl_luminosity": (44, 146, 197),
    "addition": (255, 255, 204),
    "subtract": (0, 51, 204),
    "divide": (64, 255, 255),
}


@pytest.mark.parametrize(("number", "mode"), list(enumerate(BLENDED)))
def test_blend_modes(number, mode, sprite):
    under, over = bytes([51, 153, 204, 255]), bytes([204, 102, 0, 255])
    chunks = [layer(), layer(mode=number), cel(0, under), cel(1, over * 2, 2)]
    mixed, alone = read_image(sprite(chunks, size=(2, 1))).rgba[0, 0]
    assert mixed[:3].tolist() == pytest.approx(BLENDED[mode], abs=1)
    assert bytes(alone) == over


@pytest.mark.parametrize("mode", MODES)
def test_a_layer_of_no_opacity_changes_nothing(mode):
    under, over = np.random.default_rng(1).integers(1, 256, (2, 70, 9, 4), np.uint8)
    canvas = under.copy()
    paint(canvas, over, 0, mode)
    assert np.array_equal(canvas, under)


@pytest.mark.parametrize(("flags", "first"), [(1, CLEAR), (BACKGROUND, G)])
def test_indexed_keeps_its_palette(flags, first, sprite, convert):
    chunks = [palette("rgb"), layer(flags=flags), layer(), cel(0, b"\1\0\0", 3)]
    path = sprite([*chunks, cel(1, b"\1\1\2", 3)], size=(3, 1), bits=8, clear=1)
    result = convert(path, "--keep-palette")
    assert result.picture().tolist() == [[first, R, B]]
    assert bytes(result.module.DATA) == b"\1\0\2"


def test_old_palette_that_changes_between_frames(sprite, convert, refused):
    red, blue = (chunk(4, "H2B", 1, 1, 1, tail=rgba(letter)[:3]) for letter in "rb")
    path = sprite([red, layer(), cel(0, b"\1")], [blue, link(0, 0)], bits=8)
    assert convert(path).picture().tolist() == [[R, B]]
    assert "one indexed palette" in refused(path, "--keep-palette")


def test_tilemap_with_flips(sprite, convert):
    packed = zlib.compress(rgba("....rgbw"))
    tail = text("set") + struct.pack("<I", len(packed)) + packed
    tileset = chunk(0x2023, "3I2H16x", 0, 6, 2, 2, 2, tail=tail)
    x, y, diagonal = 1 << 31, 1 << 30, 1 << 29
    cells = zlib.compress(struct.pack("<5I", 1, 0, 1 | x, 1 | y, 1 | diagonal | x))
    head = 0, 0, 0, 255, 3, 0, 5, 1, 32, diagonal - 1, x, y, diagonal
    tiles = chunk(0x2005, "H2hBHh5x3H4I10x", *head, tail=cells)
    assert convert(sprite([tileset, layer(kind=2), tiles], size=(10, 2))).picture().tolist() == [
        [R, G, CLEAR, CLEAR, G, R, B, W, B, R],
        [B, W, CLEAR, CLEAR, W, B, R, G, W, G],
    ]


@pytest.fixture
def animated(sprite):
    spans = tags(("idle", 0, 0, 0, 0), ("walk", 1, 3, 2, 0), ("walk", 2, 3, 1, 1))
    hit = part("hit", 2, (1, 1, 0, 1, 1, 0, 1), (2, 0, 0, 1, 1, 1, 1), (3, 0, 0, 0, 0, 0, 0))
    panel = part("panel", 1, (0, 0, 0, 2, 1, 1, 0, 1, 1))
    frames = [[cel(0, rgba(row), 2)] for row in ("rr", "rg", "bw", "ww")]
    return sprite([layer(), spans, hit, panel, *frames[0]], *frames[1:], size=(2, 1))


def test_tags_and_durations(animated, convert):
    result = convert(animated)
    assert result.module.DURATIONS == (100, 150, 200, 250)
    assert result.module.TAGS == {"idle": (0,), "walk": (1, 3, 2, 3), "walk 2": (3, 2)}
    assert result.module.ANIMS["walk 2"] == ((3,) * 5 + (2,) * 4, 20, False)
    assert "'walk 2'" in result.warnings[0]


def test_chosen_tags_are_renumbered(animated, convert):
    result = convert(animated, "--tag", "walk 2", "--tag", "idle")
    assert result.picture().tolist() == [[R, R, B, W, W, W]]
    assert result.module.TAGS == {"walk 2": (2, 1), "idle": (0,)}
    assert result.module.DURATIONS == (100, 200, 250)


def test_slices_hold_from_key_to_key(animated, convert):
    module = convert(animated).module
    assert module.SLICES["hit"] == (None, (1, 0, 1, 1), (0, 0, 1, 1), None)
    assert module.PIVOTS == {"hit": (None, (0, 1), (1, 1), None)}
    assert module.CENTERS == {"panel": ((1, 0, 1, 1),) * 4}
    module = convert(animated, "--tag", "walk", "--region", "1,0,1,1").module
    assert module.SLICES == {"hit": ((0, 0, 1, 1), None, None), "panel": ((-1, 0, 2, 1),) * 3}


PLAY_A_TAG = """
import hero, picogame as pg, picogame_anim, picogame_clock, picogame_game

scene, _, _ = picogame_game.setup()
sprite = scene.add(pg.Sprite(hero.bitmap(pg), 100, 100))
animation = picogame_anim.AnimatedSprite(sprite, hero.ANIMS)
animation.play("walk")
clock = picogame_clock.Clock(30)
while True:
    animation.tick(clock.tick())
    scene.refresh()
"""


def test_a_game_plays_a_tag(animated):
    animated.with_name("main.py").write_text(PLAY_A_TAG)
    with Game(animated.with_name("main.py")) as game:
        seen = {game.wait(0.1) or game.pixel(100, 100) for _ in range(15)}
    assert seen >= {pg.rgb565(255, 0, 0), pg.rgb565(0, 0, 255), pg.rgb565(255, 255, 255)}


def test_a_moving_slice_is_cut_out(animated, convert):
    assert convert(animated, "--slice", "hit").picture().tolist() == [[CLEAR, G, B, CLEAR]]


def test_one_frame_can_be_cut_into_tiles(sprite, convert):
    path = sprite([layer(), cel(0, rgba("rgbw"), 4)], size=(4, 1))
    frames = convert(path, "--region", "1,0,2,1", "--tile", "1x1").frames()
    assert [frame.item() for frame in frames] == [G, B]


def test_user_data_is_reported(sprite, convert):
    (warning,) = convert(sprite([layer(), chunk(0x2020, "I", 1, tail=text("hp=3"))])).warnings
    assert "left out: user data" in warning


def test_too_much_is_refused_before_it_is_unpacked(sprite, refused):
    assert "too large" in refused(sprite([layer(), cel(0, b"", 65535, 65535)]))
    assert "too large" in refused(sprite([layer(), cel(0, b"", 8000, 8000)], *[[link(0, 0)]] * 20))
    assert "too large" in refused(sprite(*[[]] * 20, size=(4000, 4000)))


def test_damage_gives_a_picture_or_an_error(animated):
    whole, chance = animated.read_bytes(), random.Random(1)
    for size in range(0, len(whole), 7):
        animated.write_bytes(whole[:size])
        with pytest.raises(ArtError, match="hero.aseprite"):
            Conversion(animated)
    for _ in range(200):
        data = bytearray(whole)
        data[chance.randrange(12, len(data))] = chance.randrange(256)
        animated.write_bytes(data)
        try:
            assert Conversion(animated).summary.startswith("2x1")
        except ArtError as error:
            assert "\n" not in str(error)
