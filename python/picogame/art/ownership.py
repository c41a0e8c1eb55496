"""Tells whether a file is an earlier conversion of a source, and so may be replaced."""

from pathlib import Path

from PIL import Image

from picogame.art.source_text import banner, plain_banner

_LONGEST_BANNER = 200


def is_made_from(path: Path, source: Path) -> bool:
    """Whether this module, header or preview names `source` in its banner."""
    found = _banner_of(path)
    if found == banner(source):
        return True
    # Older banners have no checksum, so they tell the source only if no neighbour gives the same.
    alike = (other for other in source.parent.iterdir() if plain_banner(other) == found)
    return found == plain_banner(source) and len(list(alike)) == 1


def _banner_of(path: Path) -> str:
    try:
        if path.suffix.lower() == ".png":
            with Image.open(path) as image:
                return str(image.info.get("Comment"))
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return file.readline(_LONGEST_BANNER).strip().lstrip("#/ ")
    except (OSError, Image.DecompressionBombError):
        return ""
