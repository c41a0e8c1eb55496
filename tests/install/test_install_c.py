"""C and C++ programs outside the checkout, built against picogame in each supported way."""

import os
import runpy
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from picogame.art import Conversion

ROOT = Path(__file__).parents[2]
PROGRAM = Path(__file__).with_name("outsider.c")
PICTURE = "........\n.####...\n.#..#...\n.####...\n........\n"
CROSS = f"-DCMAKE_TOOLCHAIN_FILE={ROOT}/cmake/cortex-m0plus.cmake"
manual_blocks = runpy.run_path(str(ROOT / "docs/manual.py"))["blocks"]
# tests/test_docs.py compiles the one for the ESP32.
C_BLOCKS = [block for block in manual_blocks("c") if "esp32.h" not in block.text]


def run(*command, **options):
    return subprocess.check_output(command, text=True, **options)


def build(source, folder, *options):
    run("cmake", "-S", source, "-B", folder, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Debug", *options)
    run("cmake", "--build", folder)
    return folder


def install(folder, *options):
    """Installs, then moves the tree and removes the build, so that no path to either can count."""
    run("cmake", "--install", build(ROOT, folder / "build", *options), "--prefix", folder / "first")
    shutil.rmtree(folder / "build")
    return (folder / "first").rename(folder / "moved here")


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    return install(tmp_path_factory.mktemp("host"))


def project(folder, source, *lines):
    language = "CXX" if source.endswith(".cpp") else "C"
    shutil.copy(PROGRAM, folder / source)
    head = ["cmake_minimum_required(VERSION 3.21)", f"project(outsider {language})"]
    tail = [
        f"add_executable(outsider {source})",
        "target_link_libraries(outsider picogame::virtual)",
    ]
    (folder / "CMakeLists.txt").write_text("\n".join([*head, *lines, *tail]))
    return folder


@pytest.mark.parametrize("source", ["main.c", "main.cpp"])
def test_find_package(tmp_path, prefix, source):
    project(tmp_path, source, "find_package(picogame 0.1 REQUIRED)")
    built = build(tmp_path, tmp_path / "build", f"-DCMAKE_PREFIX_PATH={prefix}")
    assert run(built / "outsider") == PICTURE


def test_add_subdirectory_without_pseudo_3d(tmp_path):
    project(tmp_path, "main.c", f'add_subdirectory("{ROOT}" picogame)')
    built = build(tmp_path, tmp_path / "build", "-DPICOGAME_PSEUDO_3D=OFF")
    assert run(built / "outsider") == PICTURE
    assert "pg_mode7" not in run("nm", built / "picogame/libpicogame.a", stderr=subprocess.DEVNULL)
    assert not list(built.rglob("marble*"))


@pytest.mark.parametrize(("is_rp2350", "dma_abort"), [(0, "50000444"), (1, "50000464")])
def test_the_bus_is_built_for_the_chip_that_the_pico_sdk_names(tmp_path, is_rp2350, dma_abort):
    lines = ["cmake_minimum_required(VERSION 3.21)", "project(outsider C)"]
    (tmp_path / "CMakeLists.txt").write_text("\n".join([*lines, f'add_subdirectory("{ROOT}" pg)']))
    run("cmake", tmp_path, "-B", tmp_path / "build", CROSS, f"-DPICO_RP2350={is_rp2350}")
    run("cmake", "--build", tmp_path / "build", "--target", "picogame_rp2040/fast")
    code = run("arm-none-eabi-objdump", "-d", tmp_path / "build/pg/ports/libpicogame_rp2040.a")
    assert dma_abort in code


@pytest.mark.parametrize("build_type", ["-DNDEBUG", "-UNDEBUG"])
@pytest.mark.parametrize(
    ("statement", "options", "warns"),
    [
        ("pg_scene_refresh(scene)", [], True),
        ("pg_scene_refresh(scene)", ["-DPG_MUST_USE="], False),
        ("PG_CHECK(pg_scene_refresh(scene))", [], False),
    ],
)
def test_a_dropped_result_is_a_warning(build_type, statement, options, warns):
    source = f"#include <picogame/scene.h>\nvoid show(pg_scene *scene) {{ {statement}; }}"
    command = [
        "cc",
        "-Wall",
        "-Wextra",
        build_type,
        *options,
        f"-I{ROOT}/include",
        "-S",
        "-xc",
        "-",
    ]
    done = subprocess.run([*command, "-o-"], input=source, capture_output=True, text=True)
    assert ("unused-result" in done.stderr) == warns
    assert "pg_scene_refresh" in done.stdout


def test_a_release_has_no_assertions(tmp_path, prefix):
    run("cmake", ROOT, "-B", tmp_path, "-G", "Ninja")
    run("cmake", "--build", tmp_path, "--target", "picogame")
    assert "__assert" not in run("nm", tmp_path / "libpicogame.a")
    assert "__assert" in run("nm", *prefix.rglob("libpicogame.a"))


def compile_with_pkg_config(prefix, compiler, source, program, *libraries):
    (found,) = prefix.rglob("picogame.pc")
    environment = {**os.environ, "PKG_CONFIG_PATH": str(found.parent)}
    flags = shlex.split(run("pkg-config", "--cflags", "--libs", "picogame", env=environment))
    strict = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]
    run(*compiler, *strict, source, "-o", program, *libraries, *flags)


@pytest.mark.parametrize("compiler", [("cc", "-std=c11"), ("c++", "-std=c++11", "-x", "c++")])
def test_pkg_config(tmp_path, prefix, compiler):
    compile_with_pkg_config(prefix, compiler, PROGRAM, tmp_path / "outsider")
    assert run(tmp_path / "outsider") == PICTURE


def test_the_manuals_cmake_project_builds(tmp_path):
    (cmake,) = manual_blocks("cmake")
    (tmp_path / "CMakeLists.txt").write_text(cmake.text)
    (tmp_path / "main.c").write_text(next(c.text for c in C_BLOCKS if c.page == cmake.page))
    (tmp_path / "picogame").symlink_to(ROOT)
    run("cmake", tmp_path, "-B", tmp_path / "build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Debug")
    run("cmake", "--build", tmp_path / "build", "--target", "smile_headless")
    picture = subprocess.check_output(tmp_path / "build/smile_headless", input=b"20 R 5 UA")
    assert picture.startswith(b"P6 320 240")


@pytest.mark.parametrize("block", C_BLOCKS, ids=str)
def test_a_c_program_in_the_docs_runs(tmp_path, prefix, block):
    source, program = tmp_path / "main.c", tmp_path / "main"
    source.write_text(block.text)
    Conversion(ROOT / "docs/maps/rooms.world", tmp_path / "rooms.h").save()
    compile_with_pkg_config(prefix, ["cc", "-std=c11"], source, program, "-lpicogame_headless")
    subprocess.run(program, input=b"3 RA", stdout=subprocess.DEVNULL, check=True, timeout=20)


def build_marble(folder, prefix, *options):
    source = shutil.copytree(ROOT / "examples/marble", folder / "marble")
    return build(source, folder / "marble-build", f"-DCMAKE_PREFIX_PATH={prefix}", *options)


def test_a_copied_game_builds_for_the_desktop(tmp_path, prefix):
    built = build_marble(tmp_path, prefix)
    assert subprocess.check_output(built / "marble_headless", input=b"1 -").startswith(
        b"P6 320 240"
    )
    # With no window to close, the game is still running when its time is up.
    with pytest.raises(subprocess.TimeoutExpired):
        run(built / "marble", env={**os.environ, "SDL_VIDEODRIVER": "dummy"}, timeout=1)


def test_a_copied_game_builds_for_the_consoles(tmp_path):
    built = build_marble(tmp_path, install(tmp_path, CROSS), CROSS)
    assert (built / "marble_picopad.uf2").read_bytes().startswith(b"UF2\n")
    assert (built / "marble_meta.bin").read_bytes().startswith(b"\x00\x80\x00\x20")
