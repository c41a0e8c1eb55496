"""Packs the Python that the playground runs: picogame, and what its converter and `deploy` need."""

import json
import re
from importlib.metadata import distribution
from pathlib import Path

from picogame.web import pyodide, runtime
from picogame.web.runtime import zipped
from PIL import ImageColor

_HERE = Path(__file__).resolve().parent
_ROOT = _HERE.parents[1]
_NODE_MODULES = _HERE.parent / "node_modules"
_PACKAGES = _ROOT / "build/playground-packages"  # from requirements.txt, by the Makefile
_PARTS = "*.py*", "art/**/*", "cli/*", "dialect/**/*", "loadable/**/*", "workspace/*"
_UNUSED_OF_NUMPY = re.compile(
    r"/(tests|testing|f2py|fft|polynomial|include|_pyinstaller|_examples)/|random/|\.(pyi|a)$"
)


def standins() -> dict[str, bytes]:
    """With the one module of Pillow's that needs no C."""
    colors = {"PIL/ImageColor.py": Path(ImageColor.__file__).read_bytes()}
    return _files(_HERE / "python/standins") | colors | _files(_PACKAGES, "png.py")


def archive(mpy_cross_script: Path, converted: Path) -> bytes:
    numpy = _files(_PACKAGES, "numpy/**/*")
    mpy_cross = _NODE_MODULES / "@pybricks/mpy-cross-v6/build/mpy-cross-v6"
    files = standins() | _files(_PACKAGES, "click/*.py") | _files(_HERE / "python", "playground/*")
    for part in _PARTS:
        files |= _files(_ROOT / "python", f"picogame/{part}")
    files |= {f"playground/converted/{name}": data for name, data in _files(converted).items()}
    files |= {
        "playground/mpy_cross.js": b";\n".join(
            map(Path.read_bytes, [mpy_cross.with_suffix(".js"), mpy_cross_script])
        ),
        "playground/mpy_cross.wasm": mpy_cross.with_suffix(".wasm").read_bytes(),
        "playground/numpy.zip": zipped(
            {n: numpy[n] for n in numpy if not _UNUSED_OF_NUMPY.search(n)}
        ),
    }
    return runtime.archive(files)


def _files(folder: Path, pattern: str = "**/*") -> dict[str, bytes]:
    paths = (path for path in folder.glob(pattern) if "__pycache__" not in path.parts)
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in paths if p.is_file()}


def licenses() -> bytes:
    """Of all that the site carries."""
    texts = {
        "picogame": (_ROOT / "LICENSE").read_bytes(),
        "Pyodide": pyodide.CREDIT.encode(),
        "Pillow": (distribution("pillow").read_text("licenses/LICENSE") or "").encode(),
    }
    texts |= _files(_PACKAGES, "*.dist-info/**/LICEN[CS]E*")
    packages = ["@codemirror/lang-python", "@codemirror/legacy-modes", "@codemirror/commands"]
    packages += "@codemirror/search", "@pybricks/mpy-cross-v6"
    packages += "fflate", "idb", "marked", "valibot"
    for package in packages:
        facts = json.loads((_NODE_MODULES / package / "package.json").read_bytes())
        packages += (name for name in facts.get("dependencies", ()) if name not in packages)
        texts[package] = b"".join(_files(_NODE_MODULES / package, "LICENSE*").values())
    return b"".join(b"==== %b\n\n%b\n\n" % (name.encode(), text) for name, text in texts.items())
