"""TTF, OTF, BDF and PCF files, and pictures of glyphs."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from string import ascii_letters, digits

import numpy as np

import picogame as pg
from picogame.art import font_picture
from picogame.art.c_header import Header
from picogame.art.errors import ArtError
from picogame.art.font import FORMAT, MOST_PIXELS, REPLACEMENT, Font, Glyph, cell_width, pack
from picogame.art.job import Job
from picogame.art.model import Asset, counted
from picogame.art.options import Options, color, option, switch, text, whole
from picogame.art.picture import Bytes
from picogame.art.python_module import Module

_ASCII = frozenset(map(chr, range(32, 127)))
_LOOKALIKES = dict(zip("\xa0\u2013\u2014\u2018\u2019\u201c\u201d", " --''\"\"", strict=True))
_TO_WIDE = 0xFEE0
_MOST_NAMED = 20
_PREVIEW_COLUMNS = 32


@dataclass(frozen=True)
class FontOptions:
    size: int | None = option(None, whole(4, MOST_PIXELS), "A font's size in pixels.", "N")
    characters: str | None = option(None, text, "Keep only these of a font.", "TEXT")
    also: str = option("", text, "Keep these characters too.", "TEXT")
    glyphs: str | None = option(None, text, "The characters in a font's picture.", "TEXT")
    proportional: bool = option(False, switch, "Cut each glyph's cell to its ink.")
    ink: tuple[int, int, int] | None = option(None, color, "The glyphs' colour.", "RRGGBB")


SUBJECT = "a font"
OPTIONS = (FontOptions, Options)

_FONT_FILES = (".ttf", ".otf", ".bdf", ".pcf")
_SHARED = {"characters", "also"}
_OF_PICTURES = {"glyphs", "proportional", "ink"}
_OF_SHEETS = {"tile", "margin", "spacing", "transparent_color", "transparent_index"}


@dataclass
class FontAsset(Asset):
    block: bytes
    characters: str
    summary: str

    def write_python(self, module: Module) -> None:
        module.constants(FONT_FORMAT=FORMAT, HEIGHT=self.block[5], FONT=self.block)

    def write_c(self, header: Header) -> None:
        block = self.block
        header.include("picogame/text.h")
        header.enum(height=block[5])
        header.struct(
            "pg_packed_font",
            "font",
            font=f"{{{block[4]}, {block[5]}, NULL}}",
            bytes=header.block("data", block),
            size=len(block),
            pitch=int.from_bytes(block[9:12], "little"),
            count=int.from_bytes(block[7:9], "little"),
            overhang=block[6],
        )

    def preview(self) -> Bytes:
        starts = range(0, len(self.characters), _PREVIEW_COLUMNS)
        lines = [self.characters[at : at + _PREVIEW_COLUMNS] for at in starts]
        width = max(pg.Text(self.block, line).width for line in lines)
        ink = np.zeros((len(lines) * self.block[5], width), np.uint8)
        pg.draw_text8(ink.data, width, "\n".join(lines), self.block)
        return np.array([(0, 0, 0, 255), (255, 255, 255, 255)], np.uint8)[ink]


def read(job: Job) -> Asset:
    is_picture = job.source.suffix.lower() not in _FONT_FILES
    options = job.options(FontOptions, _SHARED | (_OF_PICTURES if is_picture else {"size"}))
    spelt = job.characters() if options.characters is None else options.characters
    used = {character for character in spelt + options.also if character >= " "}
    wanted = {*used, " ", REPLACEMENT}
    if options.characters is None:
        # A game also makes text as it runs, from numbers and with upper().
        wanted |= _ASCII | set("".join(used).swapcase()) | set(options.glyphs or "")
        used |= set(digits if is_picture else ascii_letters + digits)
    font, size = _from_picture(job, options) if is_picture else _from_file(job, options, wanted)

    glyphs = _chosen(font.glyphs, wanted)
    if not any(glyph.ink.any() for name, glyph in glyphs.items() if name != REPLACEMENT):
        raise ArtError(f"{job.source.name} has none of the characters: name some with --characters")
    space = cell_width(font) or max((font.ascent + font.descent) // 3, 2)
    glyphs.setdefault(" ", Glyph(np.zeros((0, 0), np.bool_), 0, 0, space))
    if missing := sorted(used - glyphs.keys()):
        listed = "".join(missing[:_MOST_NAMED]) + "..." * (len(missing) > _MOST_NAMED)
        job.warn(
            f"a box stands in for {counted(len(missing), 'character')} that it lacks: {listed}"
        )
    try:
        block = pack(replace(font, glyphs=glyphs))
    except ArtError as error:
        raise ArtError(f"{job.source.name} is too large: {error}") from error
    summary = f"{size}{block[5]} pixels high, {counted(len(glyphs), 'glyph')}"
    return FontAsset(block, "".join(sorted(glyphs)), summary)


def _from_picture(job: Job, options: FontOptions) -> tuple[Font, str]:
    sheet = job.options(Options, _OF_SHEETS)
    rgba = job.image(job.source, sheet).rgba[0]
    glyphs = options.glyphs or ""
    return font_picture.read(rgba, glyphs, sheet, options.ink, options.proportional, job.warn), ""


def _from_file(job: Job, options: FontOptions, wanted: set[str]) -> tuple[Font, str]:
    from picogame.art import font_file  # FreeType is slow to load

    alike = {other for character in wanted for other in _stand_ins(character)}
    font, size = font_file.read(job.source, alike, options.size, job.warn)
    return font, f"size {size}, "


def _stand_ins(character: str) -> list[str]:
    """A font with one case, no curly quotes or only the wide Latin of Asia shows the next best."""
    wide = chr(ord(character) + _TO_WIDE) if "!" <= character <= "~" else character
    return [character, _LOOKALIKES.get(character, wide), character.swapcase()]


def _chosen(glyphs: Mapping[str, Glyph], wanted: Collection[str]) -> dict[str, Glyph]:
    found = {name: [glyphs[each] for each in _stand_ins(name) if each in glyphs] for name in wanted}
    return {name: choices[0] for name, choices in found.items() if choices}
