"""Only `picogame convert` writes pictures."""

PngInfo = putchunk = None
