"""Makes lib/picogame_bitfont_art.py from the drawings in bitfont.txt."""

from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

ROOT = Path(__file__).parents[1]
OUTLINE, MID, INK = 1, 2, 3
NOTICE = "Made by fonts/make_bitfont.py from fonts/bitfont.txt."


def cell(drawing: list[str]) -> bytes:
    """Two bits a pixel, with the leftmost lowest."""
    marks = np.pad([list(row) for row in drawing], 1, constant_values=".")
    is_near = sliding_window_view(np.pad(marks != ".", 1), (3, 3)).any(axis=(2, 3))
    pixels = np.select([marks == "#", marks == "+", is_near], [INK, MID, OUTLINE])
    return bytes((pixels.reshape(-1, 4) @ (1, 4, 16, 64)).tolist())


def files() -> dict[Path, str]:
    cells = [bytes(16)] * 128
    for band in (ROOT / "fonts/bitfont.txt").read_text("utf-8").split("\n\n"):
        names, *rows = (line.split() for line in band.splitlines())
        if names[0] == ">":
            for name, *drawing in zip(names[1:], *rows, strict=True):
                cells[ord(name) if len(name) == 1 else int(name, 16)] = cell(drawing)
    lines = "".join('    b"' + "".join(f"\\x{byte:02x}" for byte in each) + '"\n' for each in cells)
    text = f'"""The cells of picogame_bitfont. {NOTICE}"""\n\nCELLS = (\n{lines})\n'
    return {ROOT / "lib/picogame_bitfont_art.py": text}


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, "utf-8")
