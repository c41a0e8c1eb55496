"""Finds and compares files, and replaces them so that a failure leaves the old ones whole."""

import errno
import hashlib
import io
import os
import shutil
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import BinaryIO

Content = bytes | Path  # a file stays on disk, as it may be larger than memory

_CHUNK = 1 << 20


def bundled(name: str) -> Path:
    """The folder "lib" or "examples": inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    installed = package / name
    return (installed if installed.is_dir() else package.parents[1] / name).resolve()


def find_program(path: Path) -> Path:
    """The file itself, or the one in a folder that a board would start."""
    if path.is_dir():
        for program in path / "code.py", path / "main.py":
            if program.is_file():
                return program.resolve()
        raise FileNotFoundError(f"{path.resolve()} has no code.py or main.py")
    if not path.is_file():
        raise FileNotFoundError(f"{path} does not exist")
    return path.resolve()


def distinct(games: Iterable[Path]) -> list[Path]:
    """Each of these games once."""
    return list({find_program(game): game for game in games}.values())


def name_of(program: Path) -> str:
    """What a user calls the game."""
    return program.parent.name if program.stem in ("code", "main") else program.stem


def opened(content: Content) -> BinaryIO:
    return content.open("rb") if isinstance(content, Path) else io.BytesIO(content)


def read(content: Content) -> bytes:
    with opened(content) as file:
        return file.read()


def size(content: Content) -> int:
    return content.stat().st_size if isinstance(content, Path) else len(content)


def digest(content: Content) -> str:
    state = hashlib.sha256()
    with opened(content) as file:
        while chunk := file.read(_CHUNK):
            state.update(chunk)
    return state.hexdigest()


def folded(name: str) -> str:
    """The same for all the names that a FAT drive takes for one."""
    return unicodedata.normalize("NFC", name).lower()


def replace_files(files: Mapping[Path, Content]) -> None:
    """Write every file beside its place, and only then move them in, in order."""
    drafts = {}
    try:
        for path, data in files.items():
            if path.is_dir():
                raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
            if path.exists() and not path.is_file():  # a device or a pipe, such as /dev/null
                path.write_bytes(read(data))
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            drafts[path] = path.with_name(f".{path.name}.picogame-part")
            with opened(data) as source, drafts[path].open("wb") as draft:
                shutil.copyfileobj(source, draft, _CHUNK)
                draft.flush()
                os.fsync(draft.fileno())
        for path, draft_path in drafts.items():
            draft_path.replace(path)
    finally:
        for draft_path in drafts.values():
            draft_path.unlink(missing_ok=True)
