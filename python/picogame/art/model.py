"""What readers give and writers take.

An asset describes itself to a writer in plain data: numbers, text, tuples, lists, dictionaries,
arrays, bytes and Later and File. The writer decides where the bytes are kept, so a game
may get any read-only buffer in place of `bytes`.
"""

from abc import ABC, abstractmethod

from picogame.art.blocks import File, Later
from picogame.art.c_header import Header
from picogame.art.errors import ArtError
from picogame.art.picture import Bytes
from picogame.art.python_module import Module

__all__ = ["Asset", "File", "Later", "counted"]


class Asset(ABC):
    summary: str  # such as "16x16, 4 frames"
    advice: str | None = None

    @abstractmethod
    def write_python(self, module: Module) -> None: ...

    def write_c(self, header: Header) -> None:
        raise ArtError(f"{header.source.name} becomes a Python module: the output must end in .py")

    def as_file(self) -> bytes:
        """For a program that opens it by name, as it does a sound."""
        raise ArtError("a program cannot open this kind of asset: import it")

    def preview(self) -> Bytes:
        """As the engine draws it, in RGBA."""
        raise ArtError("--preview does not go with this source, which has nothing to draw")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
