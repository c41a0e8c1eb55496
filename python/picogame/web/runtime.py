"""Packs the part of picogame that plays a game, for Pyodide."""

import io
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from picogame.files import bundled

BUILT = Path(__file__).with_name("built")  # by `make web`

_PACKAGE = Path(__file__).parents[1]
_NEEDED = (
    *("__init__.py", "files.py", "loadable/__init__.py", "dialect/facts/*.json"),
    *("assets/*.py", "boards/**/*.py", "boards/*.toml", "sim/**/*.py", "sim/**/*.json"),
    *(f"web/{name}.py" for name in ("__init__", "session", "window", "recall")),
)


def archive(
    more: Mapping[str, bytes] | None = None,
    libraries: Iterable[Path] | None = None,
    method: int = zipfile.ZIP_DEFLATED,
) -> bytes:
    """A zip file to unpack among Python's packages.

    `more` is by places such as "picogame/x.py". By default it has all of the libraries.
    """
    libraries = bundled("lib").glob("*.py") if libraries is None else libraries
    paths = (path for pattern in _NEEDED for path in _PACKAGE.glob(pattern))
    files = {f"picogame/{path.relative_to(_PACKAGE).as_posix()}": path for path in paths}
    files |= {f"picogame/lib/{path.name}": path for path in libraries}
    files["picogame/_engine.so"] = BUILT / "engine.wasm"
    return zipped(
        {place: path.read_bytes() for place, path in files.items()} | dict(more or {}), method
    )


def zipped(files: Mapping[str, bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    """The same files always give the same bytes."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as packed:
        for place in sorted(files):
            entry = zipfile.ZipInfo(place)
            entry.external_attr = 0o644 << 16
            packed.writestr(entry, files[place], method)
    return data.getvalue()
