"""What a program may expect around `main`: constructors, the C library and interrupts."""

import io
import json
import subprocess
from pathlib import Path

import picogame as pg
import pytest
from PIL import Image

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


def build(folder, *options):
    subprocess.run(["cmake", HERE / "runtime", "-B", folder, "-G", "Ninja", *options], check=True)
    subprocess.run(["cmake", "--build", folder], check=True)
    return folder


@pytest.fixture(scope="module")
def consoles(images, tmp_path_factory):
    toolchain = ROOT / "cmake/cortex-m0plus.cmake"
    return build(tmp_path_factory.mktemp("consoles"), "--toolchain", toolchain)


def assert_shows_the_line(picture):
    ink = bytearray(128 * 12)
    pg.draw_text8(ink, 128, "sine 0.4794 7", pg.FONT)
    assert picture.crop((0, 0, 128, 12)).convert("L").tobytes() == ink.replace(b"\1", b"\xff")


def test_cpp_runs_on_the_picopad(consoles, tmp_path):
    command = ["node", HERE / "play.mjs", consoles / "runtime_picopad.uf2", tmp_path / "last.png"]
    assert json.loads(subprocess.check_output(command, input="2 -", text=True))["errors"] == []
    assert_shows_the_line(Image.open(tmp_path / "last.png"))


def test_cpp_links_for_the_meta(consoles):
    symbols = subprocess.check_output(
        ["arm-none-eabi-nm", consoles / "runtime_meta.elf"], text=True
    )
    places = {line.split()[-1]: line.split()[0] for line in symbols.splitlines()}
    assert places["pg_constructors_start"] < places["pg_constructors_end"]
    assert {"snprintf", "sinf"} <= places.keys()


def test_cpp_and_libm_work_on_the_desktop(tmp_path):
    built = build(tmp_path)
    picture = subprocess.check_output(built / "runtime_headless", input=b"2 -")
    assert_shows_the_line(Image.open(io.BytesIO(picture)))
    assert subprocess.run(built / "waves_headless").returncode == 0


def test_a_handler_may_divide_and_the_heap_has_an_end(consoles):
    command = ["node", ROOT / "bench/referee/referee.js", consoles / "interrupts_picopad.elf"]
    done = subprocess.run([*command, "--seconds", "1"], capture_output=True, text=True, check=True)
    assert done.stderr == "ok\n"
