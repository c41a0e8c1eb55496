"""Importing this lets the desktop's converter and its count of RAM work in the browser."""

import importlib
import sys
import zipfile
from pathlib import Path

from picogame.workspace import compiler

from playground import conversions
from playground.mpy_cross import WasmCompiler

_HERE = Path(__file__).parent
_SOUND = "recordings"
_LACKING = {
    "freetype": "font files",
    "miniaudio": _SOUND,
    "soundfile": _SOUND,
    "soxr": _SOUND,
    "zstandard": "maps that are compressed with Zstandard",
}


class _OnNeed:
    """Sees each import first. Most games never need NumPy, which takes a while to unpack."""

    def find_spec(self, name: str, *where: object) -> None:
        if name == "numpy" and not (_HERE.parent / name).exists():
            with zipfile.ZipFile(_HERE / "numpy.zip") as archive:
                archive.extractall(_HERE.parent)
            importlib.invalidate_caches()
        elif name in _LACKING:
            from PIL import on_the_desktop_only

            raise on_the_desktop_only(f"convert {_LACKING[name]}")


sys.meta_path.insert(0, _OnNeed())
conversions.keep_in(_HERE / "converted")
compiler.in_browser = WasmCompiler("mpy-cross")
