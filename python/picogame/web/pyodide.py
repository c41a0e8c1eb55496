"""Gets the files of the one Pyodide that the engine was built for."""

import base64
import hashlib
import http.client
import json
import urllib.request
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from picogame.assets import cache
from picogame.files import replace_files
from picogame.workspace.errors import ProjectError

_PINNED = json.loads(Path(__file__).with_name("pyodide.json").read_bytes())
VERSION: str = _PINNED["version"]
ADDRESS: str = _PINNED["address"]
CREDIT = """\
Pyodide is under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/). Its source is at
https://github.com/pyodide/pyodide. It includes CPython, which is under the Python Software
Foundation License (https://docs.python.org/3/license.html).
"""

_TIMEOUT = 30  # seconds of silence


def files(local: Path | None = None, say: Callable[[str], None] = print) -> dict[str, bytes]:
    """From that folder, or else from the cache, which is filled from its makers' address."""
    folder = local or cache.folder() / f"pyodide-{VERSION}"
    found = {}
    for name in _PINNED["files"]:
        path = folder / name
        found[name] = path.read_bytes() if path.is_file() else b""
        if _is_pinned(name, found[name]):
            continue
        if local:
            raise ProjectError(f"{folder} does not hold the {name} of Pyodide {VERSION}")
        say(f"Fetching {ADDRESS}{name}")
        found[name] = _download(name)
        with suppress(OSError):  # it is then fetched again next time
            replace_files({path: found[name]})
    return found


def _is_pinned(name: str, data: bytes) -> bool:
    wanted: str = _PINNED["files"][name]["sha256"]
    return base64.b64decode(wanted) == hashlib.sha256(data).digest()


def _download(name: str) -> bytes:
    advice = f"name a copy of Pyodide {VERSION} with --pyodide"
    try:
        with urllib.request.urlopen(ADDRESS + name, timeout=_TIMEOUT) as response:
            data: bytes = response.read(_PINNED["files"][name]["size"] + 1)
    except (OSError, http.client.HTTPException) as error:
        raise ProjectError(f"cannot fetch {ADDRESS}{name} ({error}): {advice}") from error
    if not _is_pinned(name, data):
        raise ProjectError(f"{ADDRESS}{name} is not the expected file: {advice}")
    return data
