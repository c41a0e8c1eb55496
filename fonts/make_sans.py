"""Makes lib/picogame_sans.py and src/raster/font_sans.c from the drawings in sans.txt."""

import unicodedata
from pathlib import Path

import numpy as np
from picogame.art.font import Font, Glyph, Ink, pack

ROOT = Path(__file__).parents[1]
ACCENT_ROWS, CAPITAL_ROWS, DESCENT = 3, 7, 2
SPACES = {" ": 3, "\xa0": 3, "\u202f": 2}
LATIN_LETTERS = range(0xC0, 0x17F)
BELOW, OGONEK = "\u0327\u0328", "\u0328"
DOTLESS = {"i": "\u0131", "j": "\u0237"}
NOTICE = "Made by fonts/make_sans.py from fonts/sans.txt."


def drawings() -> dict[str, Ink]:
    found = {}
    for band in (ROOT / "fonts/sans.txt").read_text("utf-8").split("\n\n"):
        names, *rows = (line.split() for line in band.splitlines())
        if names[0] == ">":
            for name, *drawing in zip(names[1:], *rows, strict=True):
                character = name if len(name) == 1 else chr(int(name, 16))
                found[character] = np.array([list(row) for row in drawing]) == "#"
    return found


def accented(letter: Ink, mark: str, accent: Ink) -> Ink:
    """An accent is centred, but for the ogonek, and comes down to meet a small letter."""
    width = max(letter.shape[1], accent.shape[1])
    ink = np.zeros((len(letter) + 1, width), np.bool_)
    ink[:-1, (width - letter.shape[1]) // 2 :][:, : letter.shape[1]] = letter
    spare = width - accent.shape[1]
    left = spare if mark == OGONEK else (spare + 1) // 2
    top = int(letter.any(1).argmax()) - ACCENT_ROWS
    top = ACCENT_ROWS + CAPITAL_ROWS if mark in BELOW else top
    ink[top : top + ACCENT_ROWS, left : left + accent.shape[1]] |= accent
    return ink[:-1]


def font() -> Font:
    drawn = drawings()
    letters = {
        character: np.pad(ink, ((ACCENT_ROWS, 0), (0, 0)))
        for character, ink in drawn.items()
        if not unicodedata.combining(character)
    }
    for character in map(chr, LATIN_LETTERS):
        base, *marks = list(unicodedata.normalize("NFD", character))
        if marks and character not in letters:
            base = base if marks[0] in BELOW else DOTLESS.get(base, base)
            letters[character] = accented(letters[base], marks[0], drawn[marks[0]])
    del letters[DOTLESS["j"]]
    ascent = ACCENT_ROWS + CAPITAL_ROWS
    glyphs = {name: Glyph(ink, 0, ascent, ink.shape[1] + 1) for name, ink in letters.items()}
    glyphs |= {name: Glyph(np.zeros((0, 0), np.bool_), 0, 0, wide) for name, wide in SPACES.items()}
    return Font(glyphs, ascent, DESCENT)


def files() -> dict[Path, str]:
    block = pack(font())
    rows = [block[at : at + 22] for at in range(0, len(block), 22)]
    escaped = "".join('    b"' + "".join(f"\\x{byte:02x}" for byte in row) + '"\n' for row in rows)
    listed = "".join("    " + "".join(f"{byte}," for byte in row) + "\n" for row in rows)
    width, height, overhang = block[4:7]
    count, pitch = int.from_bytes(block[7:9], "little"), int.from_bytes(block[9:12], "little")
    return {
        ROOT / "lib/picogame_sans.py": f'"""Our proportional font. {NOTICE}"""\n\n'
        f"FONT = (\n{escaped})\n",
        ROOT / "src/raster/font_sans.c": f'// {NOTICE}\n#include "picogame/text.h"\n\n'
        f"// clang-format off\nstatic const uint8_t bytes[] = {{\n{listed}}};\n\n"
        "const pg_packed_font pg_font_sans = "
        f"{{{{{width}, {height}, NULL}}, bytes, sizeof bytes, {pitch}, {count}, {overhang}}};\n",
    }


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, "utf-8")
