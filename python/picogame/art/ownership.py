"""Tells whether a file is an untouched conversion of a source, and so may be replaced.

A banner names the source, and ends in a seal of checksums: of the way from the file to the source,
which moving a whole project keeps; of the file's contents; and of a module's .bin file, if any.
"""

import os
import re
import zlib
from collections.abc import Mapping
from io import BytesIO
from itertools import count
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import putchunk

from picogame.art.errors import ArtError
from picogame.art.picture_module import is_split_into
from picogame.art.source_text import banner, plain_banner
from picogame.files import folded

_LONGEST_BANNER = 200
_SEALED = re.compile(r"(.*) \[([0-9a-f ]+)\]")


def sealed(files: Mapping[Path, bytes], source: Path) -> dict[Path, bytes]:
    """A conversion's files, with a seal on each banner."""
    pixels = {path: data for path, data in files.items() if _is_bare(path)}
    result = dict(files)
    for path in files.keys() - pixels.keys():
        seal = [_way(path, source), _checksum(path, files[path])]
        if path.suffix == ".py":
            seal += map(_checksum, pixels, pixels.values())
        texts = banner(source), f"{banner(source)} [{' '.join(seal)}]"
        old, new = (_as_stored(path, text) for text in texts)
        result[path] = files[path].replace(old, new, 1)
    return result


def make_way(files: Mapping[Path, bytes], source: Path, module: Path) -> dict[Path, bytes]:
    """Raise ArtError unless each file may be replaced. Returns the backups to write first.

    Those are of files from before there were seals, which may have been edited or not.
    """
    backups = {}
    for path in filter(Path.is_file, files):
        voucher = module if _is_bare(path) else path
        if not path.stat().st_size or _holds(path, files[path], source):
            continue
        if objection := _objection(path, voucher, source):
            raise ArtError(
                f"{path} {objection}: choose another name with -o, or replace it with --force"
            )
        if not _banner_of(voucher)[1]:
            names = (Path(f"{path}.{n}.bak" if n else f"{path}.bak") for n in count())
            backups[next(name for name in names if not os.path.lexists(name))] = path.read_bytes()
    return backups


def is_made_from(path: Path, source: Path) -> bool:
    """Whether this module, header or preview has the name of `source` in its banner."""
    found = _banner_of(path)[0]
    if found == banner(source):
        return True
    # Older banners have no checksum, so they tell the source only if no neighbour gives the same.
    alike = (other for other in source.parent.iterdir() if plain_banner(other) == found)
    return found == plain_banner(source) and len(list(alike)) == 1


def _objection(path: Path, voucher: Path, source: Path) -> str | None:
    seal = _banner_of(voucher)[1]
    if not is_made_from(voucher, source) or (
        path != voucher
        and (path.suffix == ".bin" or not seal)
        and not is_split_into(voucher.read_text("ascii", "replace"), path.name, path.stat().st_size)
    ):
        return f"was not made from {source.name}"
    if seal and seal[0] != _way(voucher, source):
        return f"was made from a {source.name} in another folder"
    if seal and _checksum(path, path.read_bytes()) not in seal:
        return "has been edited since it was made"
    return None


def _holds(path: Path, data: bytes, source: Path) -> bool:
    """Whether the file says what `data` does, so that replacing it loses nothing."""
    is_ours = _is_bare(path) or is_made_from(path, source)
    if not is_ours or path.stat().st_size > 2 * len(data):
        return False
    return _contents(path, path.read_bytes()) == _contents(path, data)


def _way(path: Path, source: Path) -> str:
    try:
        way = Path(os.path.relpath(source.parent, path.parent))
    except ValueError:  # they are on two of Windows' drives
        way = source.parent.absolute()
    return f"{zlib.crc32(os.fsencode(folded(way.as_posix()))):08x}"


def _checksum(path: Path, data: bytes) -> str:
    return f"{zlib.crc32(_contents(path, data)):08x}"


def _contents(path: Path, data: bytes) -> bytes:
    """All after the banner, but for the white space that git and editors change."""
    if _is_bare(path):
        return data
    if _is_preview(path):
        return data.partition(b"IDAT")[2]
    return data.partition(b"\n")[2].translate(None, b" \t\r\n")


def _as_stored(path: Path, text: str) -> bytes:
    if not _is_preview(path):
        return text.encode()
    chunk = BytesIO()
    putchunk(chunk, b"tEXt", b"Comment\0" + text.encode())
    return chunk.getvalue()


def _banner_of(path: Path) -> tuple[str, list[str]]:
    """Its text and its seal."""
    try:
        if _is_preview(path):
            with Image.open(path) as image:
                line = str(image.info.get("Comment"))
        else:
            with path.open(encoding="utf-8-sig", errors="replace") as file:
                line = file.readline(_LONGEST_BANNER).strip().lstrip("#/ ")
    except (OSError, Image.DecompressionBombError):
        line = ""
    found = _SEALED.fullmatch(line)
    return (found[1], found[2].split()) if found else (line, [])


def _is_preview(path: Path) -> bool:
    return path.suffix.lower() == ".png"


def _is_bare(path: Path) -> bool:
    """Data beside a module has no banner."""
    return path.suffix.lower() not in (".h", ".png", ".py")
