"""A picture as the .pal8 file that a game.json reads."""

import runpy

from picogame.art.bitmap import Bitmap
from picogame.files import bundled


def encode(bitmap: Bitmap, keeps_indices: bool) -> bytes:
    """Index 0 is left for clear pixels even if there are none, as a game.json expects that."""
    data, palette = bitmap.data, bitmap.palette
    if bitmap.transparent is None and not keeps_indices:
        data, palette = data.translate(bytes([*range(1, 256), 0])), [0, *palette]
    key = bitmap.transparent if keeps_indices else 0
    library = runpy.run_path(str(bundled("lib") / "picogame_pal8.py"))
    return bytes(library["encode"](data, bitmap.width, bitmap.height, bitmap.frames, palette, key))
