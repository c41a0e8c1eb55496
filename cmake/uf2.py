"""Packs a raw RP2040 flash image as a UF2 file: uf2.py IMAGE.bin IMAGE.uf2"""

import struct
import sys
from pathlib import Path

FLASH = 0x10000000
PAGE = 256
MAGIC_START = (0x0A324655, 0x9E5D5157)
MAGIC_END = 0x0AB16F30
HAS_FAMILY = 0x2000
RP2040 = 0xE48BFF56


def boot_checksum(code: bytes) -> int:
    """CRC-32/MPEG-2, which the boot ROM demands of the second stage."""
    crc = 0xFFFFFFFF
    for byte in code:
        crc ^= byte << 24
        for _ in range(8):
            crc = crc << 1 ^ (0x104C11DB7 if crc >> 31 else 0)
    return crc


def pack(image: bytes) -> bytes:
    checksum = boot_checksum(image[:252])
    if image[252:256] != checksum.to_bytes(4, "little"):
        raise SystemExit(f"the image would not boot: boot2.S must end with 0x{checksum:08X}")
    pages = [image[at : at + PAGE] for at in range(0, len(image), PAGE)]
    return b"".join(
        struct.pack("<5I", *MAGIC_START, HAS_FAMILY, FLASH + index * PAGE, PAGE)
        + struct.pack("<3I476sI", index, len(pages), RP2040, page, MAGIC_END)
        for index, page in enumerate(pages)
    )


if __name__ == "__main__":
    source, destination = map(Path, sys.argv[1:])
    destination.write_bytes(pack(source.read_bytes()))
