"""Turns the linked engine into the files that stock firmware loads.

A native .mpy file holds a list of names, an image whose first byte is called, and the words of that
image to which the loader adds an address. On Thumb most code is kept out of it, in a second file
that runs where it lies. Calls between the two go through the linker's veneers.
"""

import argparse
import re
import struct
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path

from elftools.elf.elffile import ELFFile
from elftools.elf.relocation import RelocationSection
from elftools.elf.sections import Section, SymbolTableSection

VERSION, SUBVERSION, SMALL_INT_BITS, VIPER = 6, 3, 31, 2
ARCHITECTURES = {"EM_X86_64": 2, "EM_ARM": 4}

# What the loader can add to a word.
IMAGE, ZEROED_BLOCK, NAME_NUMBERS, FUNCTION_TABLE = 0, 4, 6, 8
FILLED_IN = {"host_root": ZEROED_BLOCK, "host_qstrs": NAME_NUMBERS, "host_table": FUNCTION_TABLE}
HAS_RELOCATIONS, HAS_ZEROED_BLOCK = 0x10, 0x40  # CircuitPython has each one bit higher

# ELF relocations: a whole address, and those that hold wherever the section is put.
ABSOLUTE = {"EM_X86_64": 1, "EM_ARM": 2}
MOVABLE = {"EM_X86_64": {2, 4, 9, 41, 42}, "EM_ARM": {3, 10, 26, 102, 103}}

CODE_ADDRESS = 0x10000000  # in thumb.ld
RESERVED_OFFSETS = 12  # bytes at the start of the offset table

# A veneer is these instructions and then the address to go to. The second kind adds r9 to that.
VENEER = struct.pack("<6H", 0xB401, 0x4802, 0x4684, 0xBC01, 0x4760, 0xBF00)
VENEER_TO_IMAGE = struct.pack("<6H", 0xB401, 0x4802, 0x4448, 0x4684, 0xBC01, 0x4760)


def names_header(preprocessed: str) -> str:
    """The file's own name comes first."""
    names = dict.fromkeys(["picogame", *sorted(set(re.findall(r"\bNAME_(\w+)", preprocessed)))])
    return "enum {\n" + "".join(f"    NAME_{name},\n" for name in names) + "    NAMES\n};\n"


def number(value: int) -> bytes:
    """Seven bits a byte, the highest first; the top bit says that more follow."""
    groups = [value & 0x7F]
    while value := value >> 7:
        groups.insert(0, value & 0x7F | 0x80)
    return bytes(groups)


class Linked:
    def __init__(self, elf: ELFFile) -> None:
        self._elf = elf
        self.machine: str = elf["e_machine"]
        self.word = elf.elfclass // 8
        self.image = bytearray(self.section(".image").data())

    def section(self, name: str) -> Section:
        section = self._elf.get_section_by_name(name)
        assert section, name
        return section

    @property
    def _symbols(self) -> SymbolTableSection:
        table = self.section(".symtab")
        assert isinstance(table, SymbolTableSection)
        return table

    def symbol(self, name: str) -> int:
        address: int = (self._symbols.get_symbol_by_name(name) or [])[0]["st_value"]
        return address

    def veneers(self) -> list[int]:
        symbols = self._symbols.iter_symbols()
        return [each["st_value"] & ~1 for each in symbols if each.name.endswith("_veneer")]

    def pointers(self, name: str) -> Iterator[int]:
        """The places in a section that hold an address."""
        table = self.section((".rel" if self.machine == "EM_ARM" else ".rela") + name)
        assert isinstance(table, RelocationSection)
        for relocation in table.iter_relocations():
            kind, place = relocation["r_info_type"], relocation["r_offset"]
            if kind == ABSOLUTE[self.machine] and place % self.word == 0:
                yield place
            elif kind not in MOVABLE[self.machine]:
                raise SystemExit(f"{name} cannot be moved: relocation {kind} at {place:#x}")


def split_off_code(linked: Linked, pointers: set[int]) -> bytes:
    """The file of code. The pointers into it leave `pointers`, and are listed at its end."""
    if any(linked.pointers(".code")):
        raise SystemExit("the code holds an address, so it cannot run from flash")
    offsets = linked.symbol("host_offsets_start") + RESERVED_OFFSETS
    pointers.update(range(offsets, linked.symbol("host_offsets_end"), 4))
    code = bytearray(linked.section(".code").data())
    for address in linked.veneers():
        part, at = (
            (linked.image, address) if address < CODE_ADDRESS else (code, address - CODE_ADDRESS)
        )
        if not part.startswith(VENEER, at):
            raise SystemExit(f"the veneer at {address:#x} is of an unknown kind")
        if part is code:
            code[at : at + len(VENEER)] = VENEER_TO_IMAGE
        else:
            pointers.add(at + len(VENEER))
    fix_ups = []
    for place in sorted(pointers):
        (target,) = struct.unpack_from("<I", linked.image, place)
        if target >= CODE_ADDRESS:
            struct.pack_into("<I", linked.image, place, target - CODE_ADDRESS)
            pointers.remove(place)
            fix_ups.append(place)
    struct.pack_into("<I", code, 4, len(code))
    code += struct.pack(f"<{len(fix_ups) + 1}H", *fix_ups, 0)
    stamp = zlib.crc32(code + linked.image)
    struct.pack_into("<I", code, 0, stamp)
    struct.pack_into("<I", linked.image, linked.symbol("host_wanted_stamp"), stamp)
    return bytes(code)


def mpy_file(linked: Linked, pointers: set[int], names: list[str], circuitpython: bool) -> bytes:
    architecture = ARCHITECTURES[linked.machine] << 2 | SUBVERSION
    file = bytearray([ord("C" if circuitpython else "M"), VERSION, architecture, SMALL_INT_BITS])
    file += number(len(names)) + number(0)
    for name in names:
        file += number(len(name) << 1) + name.encode() + b"\0"
    file += number(len(linked.image) << 3 | VIPER) + linked.image
    file += number((HAS_RELOCATIONS | HAS_ZEROED_BLOCK) << circuitpython) + number(linked.word)
    addends = dict.fromkeys(pointers, IMAGE)
    addends |= {linked.symbol(name): addend for name, addend in FILLED_IN.items()}
    for place, addend in sorted(addends.items()):
        if place - linked.word in addends:
            file.append(addend << 1)
        else:
            file += bytes([addend << 1 | 1]) + number(place // linked.word << 1)
    return bytes(file + b"\xff")


def pack(folder: Path, circuitpython: bool) -> None:
    names = re.findall(r"NAME_(\w+)", (folder / "names.h").read_text())
    with (folder / "engine.elf").open("rb") as stream:
        linked = Linked(ELFFile(stream))
        pointers = set(linked.pointers(".image"))
        if linked.machine == "EM_ARM":
            (folder / "code.bin").write_bytes(split_off_code(linked, pointers))
        (folder / "module.mpy").write_bytes(mpy_file(linked, pointers, names, circuitpython))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["names", "pack"])
    parser.add_argument("folder", type=Path, help="where names.h and engine.elf are")
    parser.add_argument("--circuitpython", type=int, default=0)
    options = parser.parse_args()
    if options.step == "names":
        (options.folder / "names.h").write_text(names_header(sys.stdin.read()))
    else:
        pack(options.folder, bool(options.circuitpython))


if __name__ == "__main__":
    main()
