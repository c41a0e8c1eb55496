"""One C source: the marble game on the desktop, on the emulated PicoPad and linked for the META."""

import io
import json
import os
import struct
import subprocess
from array import array
from pathlib import Path

import pytest
from PIL import Image

ROOT = Path(__file__).parents[2]
FRAMES = 44
SCRIPT = "2 - 10 RD 32 R"  # takes the first gem
WIN = Path(__file__).with_name("marble_win.txt").read_text()  # plays the labyrinth to its end
TASK = (0, 0, 130, 13)


@pytest.fixture(scope="module")
def headless():
    build = ROOT / "build/host"
    subprocess.run(["cmake", "-S", ROOT, "-B", build, "-G", "Ninja"], check=True)
    subprocess.run(["cmake", "--build", build, "--target", "marble_headless"], check=True)

    def play(script, board="picopad", **environment):
        return subprocess.run(
            build / "examples/marble/marble_headless",
            input=script.encode(),
            capture_output=True,
            env={**os.environ, "PICOGAME_BOARD": board, "PICOGAME_SAVES": "", **environment},
        )

    return play


def picture(run):
    assert run.returncode == 0
    return Image.open(io.BytesIO(run.stdout))


@pytest.fixture(scope="module")
def played(images, tmp_path_factory):
    path = tmp_path_factory.mktemp("marble") / "last.png"
    uf2 = images / "examples/marble/marble_picopad.uf2"
    command = ["node", Path(__file__).with_name("play.mjs"), uf2, path]
    return json.loads(subprocess.check_output(command, input=SCRIPT, text=True)), Image.open(path)


def test_the_uf2_boots_and_keeps_time(played):
    seen = played[0]
    assert (seen["frames"], seen["backlight"], seen["errors"]) == (FRAMES, True, [])
    assert seen["frame_ms"] == pytest.approx(25, abs=0.05)


def test_the_picopad_shows_what_the_desktop_shows(played, headless):
    assert played[1].tobytes() == picture(headless(SCRIPT)).tobytes()


def test_the_bar_counts_gems_and_menu_starts_again(headless):
    start, later = picture(headless("1 -", "meta")), picture(headless(SCRIPT, "meta"))
    assert start.size == (160, 128)
    count = (70, 0, 76, 12)
    assert start.crop(count).tobytes() != later.crop(count).tobytes()
    assert picture(headless(SCRIPT + " 1 M", "meta")).tobytes() == start.tobytes()


@pytest.mark.parametrize("script", ["R 5", "5 Q", "5", "0 R"])
def test_a_bad_script_is_refused(headless, script):
    run = headless(script)
    assert run.returncode == 1
    assert b"is not a count of frames" in run.stderr


def test_the_meta_image_needs_under_13_kb_of_ram(images, played):
    elf = images / "examples/marble/marble_meta.elf"
    sizes = subprocess.check_output(["arm-none-eabi-size", elf], text=True).splitlines()[1].split()
    # The same code runs on the same core, so the PicoPad's stack stands for the META's.
    assert 5120 < int(sizes[1]) + int(sizes[2]) + played[0]["stack"] < 13 * 1024
    stack_top, entry = struct.unpack_from("<2I", elf.with_suffix(".bin").read_bytes())
    assert stack_top == 0x20000000 + 32 * 1024
    assert 0x4000 < entry < 0x40000


def test_the_best_time_is_saved_and_only_a_better_one_replaces_it(headless, tmp_path):
    def bar(script):
        return picture(headless(script, PICOGAME_SAVES=tmp_path)).crop(TASK).tobytes()

    slow_win = "1 LR 400 - " + WIN
    at_first, record, slow_best = bar("1 -"), bar(slow_win), bar("1 -")
    assert len({at_first, record, slow_best}) == 3
    assert bar(WIN) == record
    quick_best = bar("1 -")
    assert quick_best != slow_best
    assert bar(slow_win) != record
    assert bar("1 -") == quick_best


def test_the_picopad_reads_the_best_time_that_the_desktop_saved(images, headless, tmp_path):
    wanted = picture(headless(WIN + " 2 M", PICOGAME_SAVES=tmp_path))
    flash, shown = tmp_path / "flash", tmp_path / "last.png"
    flash.write_bytes(bytes(624 * 1024) + (tmp_path / "marble.save").read_bytes())
    uf2 = images / "examples/marble/marble_picopad.uf2"
    command = ["node", Path(__file__).with_name("play.mjs"), uf2, shown, "--flash", flash]
    subprocess.run(command, input=b"2 -", check=True)
    assert Image.open(shown).tobytes() == wanted.tobytes()


def test_it_is_silent_at_rest_and_a_gem_is_louder_than_rolling(headless, tmp_path):
    def loudest(script):
        headless(script, PICOGAME_SOUND=tmp_path / "sound")
        return max(array("h", (tmp_path / "sound").read_bytes()))

    assert 0 == loudest("20 -") < loudest("10 R") < loudest(SCRIPT) / 2
