"""The engine as files that stock firmware loads. `make loadable` builds those in images/."""

import zlib
from pathlib import Path

HEAP_FROM_FLASH = 10_000  # bytes, measured on the emulated PicoPad

_HERE = Path(__file__).parent


def _images(interpreter: str) -> tuple[bytes, bytes]:
    stem = _HERE / "images" / interpreter.lower()
    return stem.with_suffix(".bin").read_bytes(), stem.with_suffix(".mpy").read_bytes()


def heap_from_ram(interpreter: str) -> int:
    """The bytes that it takes where its code cannot run from flash."""
    return HEAP_FROM_FLASH + len(_images(interpreter)[0])


def code_file(interpreter: str) -> str:
    """Its name holds its checksum, as a running game may be executing an older one in place."""
    return f"picogame-{zlib.crc32(_images(interpreter)[0]):08x}.bin"


def files(interpreter: str) -> dict[str, bytes]:
    """What "CircuitPython" or "MicroPython" needs on an RP2040 or RP2350, by place on the board."""
    code, module = _images(interpreter)
    name = code_file(interpreter)
    checks = [(len(data), zlib.crc32(data)) for data in (code, module)]
    call = f"\n\nload({interpreter.lower()!r}, {name!r}, {checks[0]}, {checks[1]})\n"
    return {
        name: code,
        "lib/_picogame.mpy": module,
        "lib/picogame_engine.py": (_HERE / "board/picogame_engine.py").read_bytes() + call.encode(),
        "lib/picogame.py": (_HERE / "board/picogame.py").read_bytes(),
    }
