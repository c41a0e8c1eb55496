"""Turns an artist's files into asset modules and C headers."""

from picogame.art.conversion import Conversion
from picogame.art.errors import ArtError
from picogame.art.options import Options

__all__ = ["ArtError", "Conversion", "Options"]
