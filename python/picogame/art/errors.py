"""How the converter refuses input, and how it reports what it lost."""

import struct
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

Warn = Callable[[str], None]

_on_reading: ContextVar[Callable[[Path], None] | None] = ContextVar("on_reading", default=None)

# What decoders and lookups raise on a damaged file. XML errors are SyntaxErrors.
_DAMAGE = (
    ArithmeticError,
    AttributeError,
    EOFError,
    LookupError,
    RecursionError,
    SyntaxError,
    TypeError,
    ValueError,
    struct.error,
    zlib.error,
)


class ArtError(Exception):
    """Input that cannot be converted. The message is one line for the user."""


@contextmanager
def noting_inputs(note: Callable[[Path], None]) -> Iterator[None]:
    """Tell `note` of each file before it is read."""
    token = _on_reading.set(note)
    try:
        yield
    finally:
        _on_reading.reset(token)


def search(folder: Path, pattern: str) -> list[Path]:
    """The files that match. It counts as an input, so that one that comes later is noticed."""
    if note := _on_reading.get():
        note(folder / pattern)
    return sorted(folder.glob(pattern))


@contextmanager
def reading(path: Path, kind: str) -> Iterator[None]:
    """Turn a failure to read `path`, which should be a `kind`, into an ArtError."""
    try:
        if note := _on_reading.get():
            note(path)
        if path.exists() and not (path.is_file() or path.is_dir()):  # it might never end
            raise ArtError(f"cannot read {path}: it is not a file")
        yield
    except OSError as error:
        raise ArtError(f"cannot read {path}: {error.strerror or error}") from error
    except KeyError as error:
        raise ArtError(f"{path} is not a valid {kind}: {error} is missing") from error
    except _DAMAGE as error:
        raise ArtError(f"{path} is not a valid {kind}: {error}") from error
