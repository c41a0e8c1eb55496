"""Saves outlast a run, on the emulated PicoPad and on the desktop. tests/c has the algorithm."""

import io
import json
import subprocess
from pathlib import Path

import pytest
from PIL import Image

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
KB = 1024
OTHERS_DATA = b"\x5a" * (2048 * KB)


def build(folder, targets, *options):
    subprocess.run(["cmake", HERE / "runtime", "-B", folder, "-G", "Ninja", *options], check=True)
    subprocess.run(["cmake", "--build", folder, "--target", *targets], check=True)
    return folder


@pytest.fixture(scope="module")
def consoles(images, tmp_path_factory):
    toolchain = ROOT / "cmake/cortex-m0plus.cmake"
    targets = ["saves_picopad", "saves_meta", "large_saves.elf"]
    return build(tmp_path_factory.mktemp("consoles"), targets, "--toolchain", toolchain)


@pytest.fixture(scope="module")
def headless(tmp_path_factory):
    return build(tmp_path_factory.mktemp("desktop"), ["saves_headless"]) / "saves_headless"


def count_in(picture):
    red, green, blue = Image.open(picture).convert("RGB").getpixel((0, 0))
    assert (red, green) == (0, 0)
    return blue >> 3


def play(image, flash, script, *options):
    picture = flash.with_suffix(".png")
    command = ["node", HERE / "play.mjs", image, picture, "--flash", flash, *options]
    seen = json.loads(subprocess.check_output(command, input=script, text=True))
    assert seen["errors"] == []
    return picture


@pytest.fixture
def flash(tmp_path):
    (tmp_path / "flash").write_bytes(OTHERS_DATA)
    return tmp_path / "flash"


@pytest.mark.parametrize(("name", "limit"), [("saves_picopad", 640), ("large_saves", 1020)])
def test_the_picopad_saves_below_the_data_of_others(consoles, flash, name, limit):
    image = consoles / f"{name}.elf"
    play(image, flash, "1 -")
    before = flash.read_bytes()
    assert count_in(play(image, flash, "8 A 1 -")) == 8
    assert count_in(play(image, flash, "1 A 1 -")) == 9
    after, start, end = flash.read_bytes(), (limit - 16) * KB, limit * KB
    assert (after[:start], after[end:]) == (before[:start], before[end:])


def test_a_game_that_would_overwrite_its_saves_does_not_link(consoles):
    command = ["cmake", "--build", consoles, "--target", "overgrown.elf"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode != 0
    assert "would overwrite its saves" in done.stdout


# Two erases, 32 pages of the save, and the bank's first record.
@pytest.mark.parametrize("write", [1, 20, 34])
def test_a_cut_while_the_picopad_changes_banks_leaves_the_old_count(consoles, flash, write):
    image = consoles / "saves_picopad.elf"
    play(image, flash, "3 A 1 -")
    before = flash.read_bytes()
    play(image, flash, "1 A 1 -", "--cut", str(write))
    assert flash.read_bytes() != before
    assert count_in(play(image, flash, "1 A 1 -")) == 4


def test_only_a_game_that_saves_has_the_code(consoles, images):
    def symbols(image):
        return subprocess.check_output(["arm-none-eabi-nm", image], text=True)

    assert "pg_save_write" in symbols(consoles / "saves_meta.elf")
    assert "pg_save_write" not in symbols(images / "bench.elf")


def run(headless, script, folder=""):
    environment = {"PICOGAME_SAVES": folder}
    return subprocess.run(headless, input=script, env=environment, capture_output=True)


def test_the_desktop_keeps_a_file_only_where_it_is_told_to(headless, tmp_path):
    counts = [run(headless, b"5 A", folder).stdout for folder in (tmp_path, tmp_path, "", "")]
    assert [count_in(io.BytesIO(picture)) for picture in counts] == [5, 10, 5, 5]
    assert [path.name for path in tmp_path.iterdir()] == ["count.save"]


def test_the_desktop_says_why_it_cannot_save(headless, tmp_path):
    done = run(headless, b"1 A", tmp_path / "missing")
    assert done.returncode == 1
    assert b"missing/count.save: No such file" in done.stderr
