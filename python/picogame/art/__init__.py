"""Turns an artist's files into asset modules and C headers."""

from .conversion import Conversion
from .errors import ArtError
from .options import Options

__all__ = ["ArtError", "Conversion", "Options"]
