"""Generated headers, compiled with the engine's C and drawn by it."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
from numpy.testing import assert_array_equal
from picogame.art import Conversion

ROOT = Path(__file__).parents[2]
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror", f"-I{ROOT}/include"]

PROGRAM = """
#include <picogame/draw.h>
#include <stdio.h>

static void show(const pg_bitmap *bitmap, pg_color background) {
    static pg_color pixels[4096 * 32];
    const int32_t width = bitmap->width * bitmap->frames;
    pg_surface surface = {pixels, width, bitmap->height, width, NULL};
    for (int32_t i = 0; i < width * bitmap->height; i++) pixels[i] = background;
    for (int32_t frame = 0; frame < bitmap->frames; frame++)
        pg_blit(&surface, bitmap, (pg_point){frame * bitmap->width, 0}, frame, 0);
    fwrite(pixels, sizeof *pixels, (size_t)(width * bitmap->height), stdout);
}

int main(void) {
    const pg_bitmap *bitmaps[] = {BITMAPS};
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < sizeof bitmaps / sizeof *bitmaps; i++)
            show(bitmaps[i], pass ? 0xFFFF : 0);
    return level_cells[LEVEL_WIDTH * LEVEL_HEIGHT - 1] != 5 || turned_remap[1][0] != 1;
}
"""

CASES = {
    "float": "key_clash.png",
    "pal8": "hero_sheet.json",
    "pal4": "indexed_trns_one.png --format pal4",
    "mono": "bmp_1bit.bmp --format mono --transparent-index 0",
    "turned": "sheet_ragged.png --tile 8x8 --dedup",
    "paged": "tiles_300.png --tile 8x8",
}


def test_headers_compile_cleanly_and_draw_as_the_modules_do(convert, samples, tmp_path):
    expected, bitmaps = [], []
    for name, arguments in CASES.items():
        source, *flags = arguments.split()
        assert "0 bytes of RAM" in convert(samples / source, *flags, output=f"{name}.h").said
        frames = convert(samples / source, *flags).frames()
        for page, first in enumerate(range(0, len(frames), 255)):
            expected.append(np.hstack(frames[first : first + 255]).ravel())
            bitmaps.append(f"&{name}_bitmap" + (f"_{page}" if page else ""))
    convert(samples / "map_grey.png", "--map", output="level.h")
    includes = "".join(f'#include "{name}.h"\n' for name in [*CASES, "level"])
    (tmp_path / "main.c").write_text(includes + PROGRAM.replace("BITMAPS", ", ".join(bitmaps)))

    subprocess.run(["cc", "-std=c11", *STRICT, "-c", "main.c"], cwd=tmp_path, check=True)
    engine = ROOT.glob("src/raster/*.c")
    subprocess.run(["cc", f"-I{ROOT}/include", "main.o", *engine], cwd=tmp_path, check=True)
    output = subprocess.run([tmp_path / "a.out"], capture_output=True, check=True).stdout

    on_black, on_white = np.frombuffer(output, ">u2").astype(int).reshape(2, -1)
    assert_array_equal(np.where(on_black == on_white, on_black, -1), np.concatenate(expected))


def test_names_cannot_become_c(convert, samples, tmp_path):
    shutil.copy(samples / "hero_sheet.png", tmp_path)
    document = json.loads((samples / "hero_sheet.json").read_text())
    names = ["*/\n#error tag", "walk left", "Walk-left", "歩く", "走る", ""]
    document["meta"]["frameTags"] = [{"name": name, "from": 0, "to": 1} for name in names]
    source = tmp_path / "a\n#error name\\.json"
    source.write_text(json.dumps(document))
    convert(source, output="2 héros.h")
    (tmp_path / "use.c").write_text(
        '#include "2 héros.h"\nint step = ART_2_HEROS_WALK_LEFT_STEP_MS;\n'
    )
    assert subprocess.run(["cc", *STRICT, "-c", "use.c"], cwd=tmp_path).returncode == 0


def test_a_smaller_format_is_advised(tmp_path):
    source = Path(__file__).with_name("samples") / "indexed_4bit.png"
    assert Conversion(source, tmp_path / "hero.h").advice.endswith("bytes without loss")
