"""The C build converts what its sources include, and follows every change."""

import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PROJECT = f"""
cmake_minimum_required(VERSION 3.21)
project(game C)
include({ROOT}/cmake/games.cmake)
picogame_add_assets(art ${{CMAKE_CURRENT_SOURCE_DIR}} main.c)
add_executable(game main.c)
target_include_directories(game PRIVATE {ROOT}/include)
target_link_libraries(game art)
"""
MAIN = '#include "mine.h"\nint main(void) { return HERO_WIDTH; }\n'


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_a_build_follows_the_art(game, tmp_path, generator):
    def built():
        subprocess.run(["cmake", "--build", build], check=True)
        return subprocess.run(build / "game").returncode

    build = tmp_path / "build"
    game.write("CMakeLists.txt", PROJECT)
    game.write("main.c", MAIN)
    game.write("mine.h", '#include "hero.h"\n')
    game.write("mine.png", "no picture, and not needed")
    game.picture("art/hero.png", width=12)
    subprocess.run(["cmake", "-G", generator, "-S", game.root, "-B", build], check=True)
    assert built() == 12
    linked = (build / "game").stat().st_mtime_ns
    assert built() == 12 and (build / "game").stat().st_mtime_ns == linked
    game.picture("art/hero.png", width=14)
    assert built() == 14
    game.write("assets.toml", "[hero]\nframes = 2")
    assert built() == 7
    game.picture("hero.bmp", width=6)
    assert built() == 3
    game.write("hero.h", "enum { HERO_WIDTH = 99 };\n")
    assert built() == 99
