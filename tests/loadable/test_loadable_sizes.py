"""The module keeps to its flash, and the simulator knows the sizes of its objects on a board."""

import re
import runpy
import struct
import subprocess
from pathlib import Path

import picogame as pg
import pytest
from elftools.elf.elffile import ELFFile
from picogame.sim.memory import sizes

ROOT = Path(__file__).parents[2]
SIZE_AT = 24  # in a HOST_RECORD: after a dict and two pointers


def struct_sizes(elf_path):
    """By class, from the `size` in the py_traits of each NAME_class."""
    with elf_path.open("rb") as file:
        elf = ELFFile(file)
        found = {}
        for symbol in elf.get_section_by_name(".symtab").iter_symbols():
            if symbol.name.endswith("_class") and symbol["st_size"] > SIZE_AT:
                section = elf.get_section(symbol["st_shndx"])
                start = symbol["st_value"] - section["sh_addr"]
                (found[symbol.name[:-6]],) = struct.unpack_from(
                    "<H", section.data(), start + SIZE_AT
                )
        return found


def test_each_class_takes_the_blocks_of_its_struct(images):
    structs = struct_sizes(images / "micropython-whole/engine.elf")  # which alone has Mixer
    structs |= struct_sizes(images / "circuitpython-whole/engine.elf")
    real = {kind: sizes.blocks(structs[kind.__name__.lower()]) for kind in sizes.ENGINE}
    real[pg.StripDraw] += real[pg.Canvas]  # the view that its callback gets
    real[pg.Scene] += 2 * sizes.BLOCK  # the list that refresh() returns
    assert real == sizes.ENGINE


def test_the_parts_of_a_scene():
    source = (
        '#include "picogame/scene.h"\n'
        f'_Static_assert(sizeof(pg_entry) == {sizes.SCENE_ENTRY}, "SCENE_ENTRY");'
        f'_Static_assert(sizeof(pg_order) == {sizes.SCENE_ORDER}, "SCENE_ORDER");'
        f'_Static_assert(sizeof(pg_memo) == {sizes.SCENE_MEMO}, "SCENE_MEMO");'
    )
    command = ["arm-none-eabi-gcc", "-mcpu=cortex-m0plus", "-Iinclude", "-fsyntax-only", "-xc", "-"]
    done = subprocess.run(command, input=source, cwd=ROOT, text=True, capture_output=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(("build", "limit"), [("CircuitPython", 64 * 1024), ("lean", 40 * 1024)])
def test_the_module_fits_its_flash(build, limit):
    assert runpy.run_path(str(ROOT / "bench/size.py"))["total"](build) <= limit, "see `make size`"


def test_little_code_runs_from_ram(images):
    link_map = (images / "circuitpython-whole/engine.map").read_text().partition("memory map")[2]
    parts = re.findall(r"^ \.time_critical\S*\s+0x\w+\s+0x(\w+)", link_map, re.M)
    assert 0 < sum(int(size, 16) for size in parts) <= 1700
