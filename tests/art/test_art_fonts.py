"""Font files and pictures of glyphs, as the engine draws them."""

import io
import subprocess
from pathlib import Path

import numpy as np
import picogame as pg
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from picogame.art.conversion import Conversion
from picogame.art.errors import ArtError
from picogame.sim import Game
from PIL import Image, ImageFont

SHAPES = {
    "A": [".#.", "#.#", "###", "#.#"],
    "I": ["#", "#", "#", "#"],
    "č": ["##", "..", "##", "#."],
}


def converted(source, **options):
    output = source.with_name("made.py")
    result = Conversion(source, output, options)
    module = {}
    exec(result.files[output], module)
    return module["FONT"], result.warnings


def drawn(font, text):
    box = pg.Text(font, text)
    pixels = bytearray(box.width * box.height)
    pg.draw_text8(pixels, box.width, text, font)
    rows = np.array(list(".#"))[np.array(pixels).reshape(box.height, box.width)]
    return ["".join(row) for row in rows if "#" in row]


def spelt(text, times=1):
    rows = ["".join(SHAPES[letter][y] + "." for letter in text) for y in range(4)]
    return ["".join(pixel * times for pixel in row) for row in rows for _ in range(times)]


def bdf(path, registry="ISO10646", encoding="1", code=ord, left=0):
    text = (
        "STARTFONT 2.1\nFONT t\nSIZE 6 72 72\nFONTBOUNDINGBOX 3 6 0 -1\nSTARTPROPERTIES 5\n"
        f'CHARSET_REGISTRY "{registry}"\nCHARSET_ENCODING "{encoding}"\nPIXEL_SIZE 6\n'
        "FONT_ASCENT 5\nFONT_DESCENT 1\nENDPROPERTIES\nCHARS 3\n"
    )
    for letter, rows in SHAPES.items():
        bits = (int(row.replace("#", "1").replace(".", "0").ljust(8, "0"), 2) for row in rows)
        text += (
            f"STARTCHAR c{code(letter)}\nENCODING {code(letter)}\nSWIDTH 500 0\n"
            f"DWIDTH {len(rows[0]) + 1} 0\n"
            f"BBX {len(rows[0])} 4 {left * (letter == 'A')} 0\nBITMAP\n"
            + "".join(f"{row:02X}\n" for row in bits)
            + "ENDCHAR\n"
        )
    path.write_text(text + "ENDFONT\n", newline="\r\n")
    return path


def ttf(path, em, unit, offset=0, thickness=1):
    """Its pixels are squares of `unit`, or with a thickness below 1 upright bars."""
    names = {ord(letter): f"u{ord(letter):04X}" for letter in SHAPES}
    glyphs, metrics = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": (0, 0)}
    for letter, rows in SHAPES.items():
        pen = TTGlyphPen(None)
        for y, x in np.argwhere(np.array([list(row) for row in rows]) == "#"):
            corners = (x, 3 - y), (x, 4 - y), (x + thickness, 4 - y), (x + thickness, 3 - y)
            first, *rest = (tuple(round((v + offset) * unit) for v in corner) for corner in corners)
            pen.moveTo(first)
            for corner in rest:
                pen.lineTo(corner)
            pen.closePath()
        glyphs[names[ord(letter)]] = pen.glyph()
        metrics[names[ord(letter)]] = round((len(rows[0]) + 1) * unit), round(offset * unit)
    builder = FontBuilder(em)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=round(5 * unit), descent=-round(unit))
    builder.setupNameTable({"familyName": "Test", "styleName": "Regular"})
    builder.setupPost()
    builder.save(path)
    return path


@pytest.fixture
def smooth(tmp_path):
    """Pillow's own outline font."""
    path = tmp_path / "smooth.ttf"
    path.write_bytes(ImageFont.load_default(10).font_bytes)
    return path


def test_a_bitmap_font_at_its_size_and_at_twice_that(tmp_path):
    source = bdf(tmp_path / "f.bdf")
    assert drawn(converted(source, also="č")[0], "AIč") == spelt("AIč")
    assert drawn(converted(source, size=12)[0], "AI") == spelt("AI", 2)
    with pytest.raises(ArtError, match="has size 6"):
        converted(source, size=8)


@pytest.mark.parametrize("name, codec", [("ISO8859-2", "latin2"), ("microsoft-cp1250", "cp1250")])
def test_an_older_character_set(tmp_path, name, codec):
    source = bdf(tmp_path / "f.bdf", *name.split("-"), lambda letter: letter.encode(codec)[0])
    font, warnings = converted(source, characters="Ač")
    assert drawn(font, "čA") == spelt("čA") and not warnings


def test_an_unknown_character_set_is_named(tmp_path):
    assert "odd-7" in converted(bdf(tmp_path / "f.bdf", "odd", "7"), characters="A")[1][0]


def test_ink_left_of_the_pen_is_kept(tmp_path):
    font, _ = converted(bdf(tmp_path / "f.bdf", left=-2))
    assert [row.rstrip(".") for row in drawn(font, "AI")] == [
        ".#....#",
        "#.#...#",
        "###...#",
        "#.#...#",
    ]


@pytest.mark.parametrize(
    "em, unit, offset", [(1024, 128, 0), (1000, 1000 / 12, 0), (1024, 64, 0.5), (1000, 128, 0)]
)
def test_a_pixel_font_is_crisp_at_its_own_size(tmp_path, em, unit, offset):
    source = ttf(tmp_path / "f.ttf", em, unit, offset)
    font, warnings = converted(source, characters="AIč")
    assert drawn(font, "AIč") == spelt("AIč") and not warnings
    assert drawn(converted(source, size=3 * round(em / unit))[0], "AI") == spelt("AI", 3)
    assert "crisp only at" in converted(source, size=19, characters="A")[1][0]


def test_a_thin_stroke_of_an_unhinted_font_stays(tmp_path):
    font, _ = converted(ttf(tmp_path / "f.ttf", 1000, 131, thickness=0.18), characters="A")
    assert sum("#" in column for column in zip(*drawn(font, "A"), strict=True)) == 3


def test_an_outline_font_is_as_freetype_draws_it(smooth):
    font, warnings = converted(smooth, size=20)
    mask = ImageFont.truetype(io.BytesIO(smooth.read_bytes()), 20).getmask("H", "1")
    wanted = np.array(mask).reshape(mask.size[::-1]) > 0
    ours = np.array([list(row) for row in drawn(font, "H")]) == "#"
    assert (ours[:, ours.any(0)] == wanted[wanted.any(1)][:, wanted.any(0)]).all() and not warnings


def test_only_the_named_characters_are_kept(smooth):
    font, warnings = converted(smooth, characters="Aж")
    assert len(font) < 100 and drawn(font, "B") == drawn(font, "ж") != drawn(font, "A")
    assert warnings == ["a box stands in for 1 character that it lacks: ж"]


def test_one_case_shows_for_both(tmp_path):
    assert drawn(converted(bdf(tmp_path / "f.bdf"))[0], "ai") == spelt("AI")


def test_a_game_gets_the_characters_that_it_spells(tmp_path):
    bdf(tmp_path / "tiny.bdf")
    program = tmp_path / "main.py"
    program.write_text("import time, tiny\nWORD = 'Č'\nwhile True: time.sleep(1)\n", "utf-8")
    with Game(program) as game:
        game.wait(0.1)
        assert drawn(game.globals["tiny"].FONT, "čI") == spelt("čI")


@pytest.mark.parametrize("data", [b"", b"STARTFONT 2.1\n", b"\0\1\0\0" * 40])
def test_a_damaged_file_is_refused(tmp_path, data):
    (tmp_path / "f.ttf").write_bytes(data)
    with pytest.raises(ArtError, match="f.ttf is not a valid font"):
        converted(tmp_path / "f.ttf")


def test_too_large_a_font_is_refused(smooth):
    with pytest.raises(ArtError, match="the most is 255"):
        converted(smooth, size=255)


def picture(path, rows, paper=(0, 0, 0, 0), ink=(255, 255, 255, 255)):
    colors = {".": paper, "#": ink, "|": (255, 0, 255, 255), "o": (10, 10, 10, 255)}
    Image.fromarray(np.array([[colors[pixel] for pixel in row] for row in rows], np.uint8)).save(
        path
    )
    return path


GRID = [a + "." + i + "..." for a, i in zip(SHAPES["A"], SHAPES["I"], strict=True)]
GRID += [row + "......" for row in SHAPES["č"]]


@pytest.mark.parametrize(
    "colors", [{}, {"paper": (255,) * 4, "ink": (0, 0, 0, 255)}, {"ink": (0, 0, 0, 255)}]
)
@pytest.mark.parametrize(
    "rows, options",
    [
        (GRID, {"glyphs": "AI\nč", "proportional": True}),
        (GRID, {"glyphs": "AIč", "tile": "4x4", "proportional": True}),
        ([row + "." for row in spelt("AIč")], {"glyphs": "AIč"}),
        (["|" + ".|".join(SHAPES[c][y] for c in "AIč") + "." for y in range(4)], {"glyphs": "AIč"}),
    ],
)
def test_a_picture_of_glyphs(tmp_path, rows, options, colors):
    font, warnings = converted(
        picture(tmp_path / "f.png", rows, **colors), characters="AIč", **options
    )
    assert drawn(font, "čIA") == spelt("čIA") and not warnings


def test_a_grid_keeps_its_cells(tmp_path):
    font, _ = converted(picture(tmp_path / "f.png", GRID), glyphs="AI\nč")
    assert drawn(font, "I I") == ["#.......#..."] * 4


def test_a_dark_edge_is_left_out_with_a_warning(tmp_path):
    source = picture(tmp_path / "f.png", ["ooo.", "o#o.", "ooo."])
    font, warnings = converted(source, glyphs="A", characters="A")
    assert drawn(font, "A") == [".#.."] and "one colour" in warnings[0]
    assert drawn(converted(source, glyphs="A", ink="0a0a0a")[0], "A") == ["###.", "#.#.", "###."]


@pytest.mark.parametrize("options", [{"glyphs": "ABC"}, {"glyphs": "ABCDE", "tile": "4x4"}])
def test_a_picture_that_does_not_fit_its_characters_is_refused(tmp_path, options):
    with pytest.raises(ArtError, match="--glyphs"):
        converted(picture(tmp_path / "f.png", GRID), **options)


def test_a_header_and_a_preview(tmp_path):
    source = bdf(tmp_path / "tiny.bdf")
    Conversion(source, tmp_path / "tiny.h", preview=tmp_path / "tiny.png").save()
    assert Image.open(tmp_path / "tiny.png").height == 6
    (tmp_path / "main.c").write_text(
        '#include "tiny.h"\n'
        'int main(void) { return pg_text_width(&tiny_font.font, "AI", 2) * 10 + TINY_HEIGHT; }\n'
    )
    root = Path(__file__).parents[2]
    sources = [root / "src/raster" / name for name in ("font.c", "font_glyphs.c")]
    command = ["cc", "-Wall", "-Wextra", "-Werror", f"-I{root}/include", "main.c", *sources]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert subprocess.run([tmp_path / "a.out"]).returncode == 66
