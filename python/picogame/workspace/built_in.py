"""The modules that stock firmware has, and the imports that only the simulator would get past."""

import sys
from collections.abc import Collection

from picogame.workspace.bundle import Bundle
from picogame.workspace.errors import ProjectError
from picogame.workspace.folder import MODULE_SUFFIXES, module_name

# fmt: off
_BOTH = {
    "__main__", "array", "binascii", "builtins", "collections", "errno", "gc", "hashlib", "io",
    "json", "math", "micropython", "os", "picogame", "random", "re", "select", "ssl", "struct",
    "sys", "time",
}

_NOT_SIMULATED = {
    "aesio", "alarm", "analogbufio", "atexit", "audiobusio", "audioio", "audiomp3", "bitbangio",
    "bitmapfilter", "bitmaptools", "bitops", "codeop", "countio", "epaperdisplay", "floppyio",
    "framebufferio", "getpass", "gifio", "i2cdisplaybus", "ipaddress", "jpegio", "locale",
    "memorymap", "msgpack", "neopixel_write", "nvm", "paralleldisplaybus", "picodvi", "pulseio",
    "rainbowio", "rotaryio", "rp2pio", "rtc", "sdcardio", "socketpool", "storage",
    "touchio", "traceback", "ulab", "usb", "usb_cdc", "usb_hid", "usb_host", "usb_midi",
    "vectorio", "warnings", "watchdog", "wifi", "zlib",
}

_CIRCUITPYTHON = _BOTH | _NOT_SIMULATED | {
    "__future__", "analogio", "audiocore", "audiomixer", "audiopwmio", "board", "busdisplay",
    "busio", "digitalio", "displayio", "fontio", "fourwire", "keypad", "microcontroller", "pwmio",
    "supervisor", "synthio", "terminalio",
}

_MICROPYTHON = _BOTH | {
    "_thread", "asyncio", "bluetooth", "cmath", "deflate", "esp", "esp32", "framebuf", "heapq",
    "machine", "neopixel", "network", "platform", "rp2", "socket", "uasyncio", "uctypes", "vfs",
    "weakref", *(f"u{name}" for name in _BOTH),
}
# fmt: on

ANY_FIRMWARE = _CIRCUITPYTHON | _MICROPYTHON
_MODULES = {"CircuitPython": _CIRCUITPYTHON, "MicroPython": _MICROPYTHON}

# The firmware does not look for a file of these names.
_UNHIDEABLE = {
    "CircuitPython": {"gc", "math", "os", "random", "struct", "sys", "time", *_NOT_SIMULATED},
    "MicroPython": {"cmath", "deflate", "framebuf", "gc", "math", "network", "sys", "vfs"},
}
_DESKTOP = {*sys.stdlib_module_names, "PIL", "numpy", "pygame", "pytest"}
_NO_FIRMWARE_ADDS = (_DESKTOP | _CIRCUITPYTHON) - _MICROPYTHON - _NOT_SIMULATED


def check_imports(bundle: Bundle, interpreter: str, on_board: Collection[str]) -> list[str]:
    """Refuse imports that will fail. Returns a warning for each that may."""
    for place in bundle.own_modules:
        name = module_name(place).partition(".")[0]
        if name in _UNHIDEABLE[interpreter] and name in bundle.imported:
            raise ProjectError(f"{interpreter} would take its own {name} for {place}: rename it")
    known = _MODULES[interpreter] | {
        module_name(path).partition(".")[0] for path in on_board if path.endswith(MODULE_SUFFIXES)
    }
    warnings = []
    for name, line in bundle.needs.items():
        if name not in known:
            lack = f"{line} imports {name}, which is not in the game or on the board"
            if name in _NO_FIRMWARE_ADDS or name.startswith("picogame_"):
                raise ProjectError(f"{lack}, and not a part of {interpreter}")
            warnings.append(f"{lack}: the firmware must have it")
    return warnings
